"""Turns a player's choices into tags, and decides where each goes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine import Marble
from rendering.canvas import Point
from rendering.last_move import CARD_SIZE, card_point
from rendering.layout import View
from rendering.lettering import text_width
from rendering.placing import HIDING_MARBLE, HIDING_MARK, HIDING_OTHER, Obstacle, Request, place_tags
from rendering.scene import Mark, Scene

TEXT_SIZE = 42
MARBLE_SIZE = 40
MARBLE_SPACING = 46
_HEIGHT = 54
_MOST_TEXTS = 4
_MOST_LETTERS_IN_A_HOLE = 2


class Tag(NamedTuple):
    """Says that any of these cards takes any of these marbles to this hole."""

    hole: Point
    harmful: bool
    texts: tuple[str, ...]
    marbles: tuple[Marble, ...]
    occupied: bool = False
    in_hole: bool = False
    """The text is written in the hole itself, and only the marble stands beside it."""

    @property
    def label(self) -> str:
        return ("! " if self.harmful else "") + "/".join(self.texts)

    @property
    def size(self) -> Point:
        """Of the part that stands beside the hole."""
        if self.in_hole:
            return MARBLE_SPACING, MARBLE_SPACING
        width = 22 + text_width(self.label, TEXT_SIZE) + MARBLE_SPACING * len(self.marbles)
        # Rounded up, so that few different frames need to be kept.
        return width + -width % 4, _HEIGHT

    def radius(self, pitch: int) -> float:
        """Of what is drawn on the hole: wide enough to show round a marble that stands there."""
        return pitch * (0.68 if self.occupied else 0.5)

    def clearance(self, pitch: int) -> float:
        """A marble nestles against its hole's text; a whole tag leaves room for a stem."""
        return self.radius(pitch) + (-4 if self.in_hole else 6)


def _grouped(view: View, marks: Sequence[Mark]) -> list[Tag]:
    """Marks on one hole share a tag wherever that claims no play that is not there."""
    texts: dict[tuple[Point, bool, Marble], dict[str, None]] = {}
    for mark in marks:
        marble = mark.step.marble
        texts.setdefault((view.point(marble, mark.step.target), mark.harmful, marble), {})[mark.text] = None
    marbles: dict[tuple[Point, bool, tuple[str, ...]], list[Marble]] = {}
    for (hole, harmful, marble), found in texts.items():
        for first in range(0, len(found), _MOST_TEXTS):
            marbles.setdefault((hole, harmful, tuple(found)[first : first + _MOST_TEXTS]), []).append(marble)
    return [Tag(*key, tuple(sorted(movers))) for key, movers in marbles.items()]


def _obstacles(view: View, scene: Scene, tags: Sequence[Tag], marbles: Sequence[Point]) -> list[Obstacle]:
    layout = view.layout
    # Just inside the clearance, so that a tag is not pushed away by its own hole.
    obstacles = [
        Obstacle(*tag.hole, 0, min(tag.radius(layout.pitch), tag.clearance(layout.pitch) - 1), HIDING_MARK)
        for tag in tags
    ]
    obstacles += [Obstacle(*point, 0, layout.pitch / 2, HIDING_MARBLE) for point in marbles]
    for colour in scene.position.colours:
        obstacles.append(Obstacle.around(layout.plates[view.slot(colour)], layout.plate_size, HIDING_OTHER))
    if scene.last_move is not None:
        obstacles.append(Obstacle.around(card_point(view, scene.last_move), CARD_SIZE, HIDING_OTHER))
    return obstacles


def placed_tags(view: View, scene: Scene) -> list[tuple[Tag, Point]]:
    """Each tag, with the middle of the part that stands beside its hole."""
    if not scene.marks:
        return []
    marbles = [point for _, point in view.marble_points(scene.position)]
    grouped = _grouped(view, scene.marks)
    sharing = Counter(tag.hole for tag in grouped)
    tags = []
    for tag in grouped:
        occupied = tag.hole in marbles
        # A harmful tag never fits, because its label starts with a warning.
        small = len(tag.marbles) == 1 and len(tag.label) <= _MOST_LETTERS_IN_A_HOLE
        tags.append(
            tag._replace(occupied=occupied, in_hole=small and sharing[tag.hole] == 1 and not occupied)
        )
    tags.sort(key=lambda tag: (not tag.in_hole, tag.hole))
    pitch = view.layout.pitch
    requests = [Request(tag.hole, tag.size, tag.clearance(pitch)) for tag in tags]
    middles = place_tags(view.layout, requests, _obstacles(view, scene, tags, marbles))
    return list(zip(tags, middles, strict=True))
