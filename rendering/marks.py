"""A player's choices: a ring on each destination, tied to a tag that names the card and the marble."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine import Marble
from rendering.canvas import Canvas, Point, Sprite, Stencil, flatten
from rendering.last_move import CARD_SIZE, card_point
from rendering.layout import View
from rendering.lettering import text_width, typeset
from rendering.marbles import marble_sprite
from rendering.palette import RED, VIOLET, WHITE, Ink
from rendering.placing import HIDING_MARBLE, HIDING_OTHER, Obstacle, place_tags
from rendering.scene import Mark, Scene
from rendering.stencils import box, lines, polygon, regular, ring, turned, without

_HEIGHT = 54
_TEXT_SIZE = 42
_MARBLE_SIZE = 42
_MOST_TEXTS = 4
_STEM_WIDTH = 8


class Tag(NamedTuple):
    """Says that any of these cards takes any of these marbles to this hole."""

    hole: Point
    harmful: bool
    texts: tuple[str, ...]
    marbles: tuple[Marble, ...]

    @property
    def label(self) -> str:
        return ("! " if self.harmful else "") + "/".join(self.texts)

    @property
    def size(self) -> Point:
        width = 22 + text_width(self.label, _TEXT_SIZE) + (_MARBLE_SIZE + 4) * len(self.marbles)
        # Rounded up, so that few different frames need to be kept.
        return width + -width % 4, _HEIGHT

    @property
    def ink(self) -> Ink:
        return RED if self.harmful else VIOLET


def tags_for(view: View, marks: Sequence[Mark]) -> list[Tag]:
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


def _obstacles(view: View, scene: Scene, tags: Sequence[Tag]) -> list[Obstacle]:
    layout, position = view.layout, scene.position
    half, (plate_width, plate_height) = layout.pitch / 2, layout.plate_size
    obstacles = [
        Obstacle(*hole, half + 5, half + 5, 4 * HIDING_MARBLE) for hole in {tag.hole for tag in tags}
    ]
    for colour in position.colours:
        plate = layout.plates[view.slot(colour)]
        obstacles.append(Obstacle(*plate, plate_width / 2, plate_height / 2, HIDING_OTHER))
        for number, place in enumerate(position.marbles[colour], 1):
            obstacles.append(Obstacle(*view.point(Marble(colour, number), place), half, half, HIDING_MARBLE))
    if scene.last_move is not None:
        card = card_point(view, scene.last_move)
        obstacles.append(Obstacle(*card, CARD_SIZE[0] / 2, CARD_SIZE[1] / 2, HIDING_OTHER))
    return obstacles


def placed_tags(view: View, scene: Scene) -> list[tuple[Tag, Point]]:
    """Each tag with the point where its middle goes."""
    tags = sorted(tags_for(view, scene.marks), key=lambda tag: (-tag.size[0], tag.hole))
    if not tags:
        return []
    middles = place_tags(view.layout, [(tag.hole, tag.size) for tag in tags], _obstacles(view, scene, tags))
    return list(zip(tags, middles, strict=True))


@cache
def _ring(pitch: int, harmful: bool, occupied: bool) -> Sprite:
    """Round, or eight-sided like a stop sign. It closes in on an empty hole, to keep off its neighbours."""
    radius = pitch * (0.66 if occupied else 0.47)

    def band(outer: float, width: float) -> Stencil:
        if not harmful:
            return ring(outer, width)
        return without(
            polygon(regular(8, outer * 1.08, 22.5)), polygon(regular(8, (outer - width) * 1.08, 22.5))
        )

    return flatten((band(radius + 2, 12), WHITE), (band(radius, 8), RED if harmful else VIOLET))


@lru_cache(maxsize=512)
def _stem(degrees: int, start: int, end: int) -> Stencil:
    return lines([[turned((start, 0), degrees), turned((end, 0), degrees)]], _STEM_WIDTH)


@lru_cache(maxsize=128)
def _frame(size: Point, harmful: bool) -> Sprite:
    width, height = size
    if harmful:
        return flatten((box(width, height, 3), RED), (box(width - 10, height - 10, 1), WHITE))
    return flatten((box(width, height, 20), WHITE), (box(width - 4, height - 4, 18), VIOLET))


def _draw_tag(canvas: Canvas, tag: Tag, middle: Point) -> None:
    (x, y), size = middle, tag.size
    canvas.stamp(_frame(size, tag.harmful), middle)
    canvas.paint(typeset(tag.label, _TEXT_SIZE), RED if tag.harmful else WHITE, (x - size[0] // 2 + 12, y))
    right = x + size[0] // 2 - 8 - _MARBLE_SIZE // 2
    for from_right, (colour, number) in enumerate(reversed(tag.marbles)):
        sprite = marble_sprite(colour, _MARBLE_SIZE, number, 1.5)
        canvas.stamp(sprite, (right - from_right * (_MARBLE_SIZE + 4), y))


def draw_rings(canvas: Canvas, view: View, scene: Scene, tags: Sequence[tuple[Tag, Point]]) -> None:
    """What lies under the marbles, so that one about to be hit stays in plain sight."""
    pitch, position = view.layout.pitch, scene.position
    occupied = {view.point(marble, place) for place, marble in position.occupants().items()} if tags else ()
    for tag, _ in tags:
        canvas.stamp(_ring(pitch, tag.harmful, tag.hole in occupied), tag.hole)
    for tag, (x, y) in tags:
        dx, dy = x - tag.hole[0], y - tag.hole[1]
        # Tags lie in whole steps of 15° from their holes, so stems repeat and can be kept.
        degrees = round(math.degrees(math.atan2(dy, dx)) / 15) * 15
        stem = _stem(degrees, round(pitch * 0.44), round(math.hypot(dx, dy) / 16) * 16)
        canvas.paint(stem, tag.ink, tag.hole)


def draw_tags(canvas: Canvas, tags: Sequence[tuple[Tag, Point]]) -> None:
    for tag, middle in tags:
        _draw_tag(canvas, tag, middle)
