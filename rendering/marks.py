"""A player's choices: the card where each marble would land, joined to the marble by its path."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image

from engine import Colour, Kind, Marble, Step
from rendering.empty_board import HOLE_RADIUS
from rendering.history import LEAPS, hop_arrow
from rendering.layout import View
from rendering.lettering import centred, squeezed
from rendering.palette import DARK, GOLD, LIVERIES, PAPER, RED, WHITE
from rendering.placing import Placed
from rendering.scene import Scene
from rendering.stencils import (
    Point,
    Sprite,
    Stencil,
    arc,
    box,
    disc,
    flatten,
    line,
    paint_strokes,
    polygon,
    ring,
    shadow,
    shifted,
    turned,
    union,
)

_PATH_WIDTH = 9
_LANE_WIDTH = 12
_FEW_LEAPS = 4
"""More than these are joined to their marble by finer dots."""


def _pennant(width: float, height: float, rounding: float) -> Stencil:
    """A tag that looks like neither a card nor a die."""
    x, y = width / 2 - 1, height / 2 - 1
    return polygon([(-x, -y), (x, -y), (x, y - rounding * 2), (0, y), (-x, y - rounding * 2)], 1)


@lru_cache(maxsize=192)
def _card(text: str, harmful: bool, colour: Colour, size: Point, has_die: bool) -> Sprite:
    """White, edged in its marble's colour. A harmful one is red, with a warning under its index."""
    width, height = size
    shape = _pennant if has_die else box
    face = [shadow(shape(width, height, 6), 2, 0.6), (shape(width, height, 6), DARK)]
    if harmful:
        index = squeezed(text, round(height * 0.58), width - 8).moved(0, -height * 0.17)
        warning = polygon([(0, -7), (8, 6), (-8, 6)], 1.5).without(centred("!", 15).moved(0, 1))
        signs = [(index, WHITE), (warning.moved(0, height * 0.25), GOLD)]
        return flatten(*face, (shape(width - 4, height - 4, 5), RED), *signs)
    index = squeezed(text, round(height * (0.7 if has_die else 0.8)), width - 8).moved(
        0, -3 if has_die else 0
    )
    edge = (shape(width - 3, height - 3, 6), LIVERIES[colour].body)
    return flatten(*face, edge, (shape(width - 7, height - 7, 5 if has_die else 3), PAPER), (index, DARK))


@cache
def _sights(radius: int) -> Sprite:
    """Round a marble that would be hit."""

    def drawn(grown: float) -> Stencil:
        ends = ((0, radius), (0, radius + 13))
        ticks = (line([turned(end, 45 + 90 * i) for end in ends], 6 + 2 * grown) for i in range(4))
        return union(ring(radius + 7 + grown, 8 + 2 * grown), *ticks)

    return flatten((drawn(2), WHITE), (drawn(0), RED))


@lru_cache(maxsize=32)
def _collar(colour: Colour, radius: int) -> Sprite:
    return flatten((ring(radius + 7, 9), DARK), (ring(radius + 5.5, 6), LIVERIES[colour].body))


@cache
def _glow(radius: int, chosen: bool) -> Sprite:
    """Under a marble that can move."""
    reach = radius + (10 if chosen else 4)
    return flatten((disc(reach + 2), DARK), (disc(reach), GOLD if chosen else WHITE))


@lru_cache(maxsize=64)
def _pointer(dx: int, dy: int, short_by: int) -> Sprite:
    """From a card at that distance, to the edge of the hole or of the marble in it."""
    length = math.hypot(dx, dy)
    x, y = dx / length, dy / length
    wedge = [(x * short_by, y * short_by), (dx - y * 17, dy + x * 17), (dx + y * 17, dy - x * 17)]
    return flatten((polygon(wedge, 2), DARK), (polygon(wedge), PAPER))


def _lanes(steps: Sequence[Step]) -> dict[Marble, float]:
    """Marbles whose paths run over the same holes each keep to their own side."""
    holes: dict[Marble, set[int]] = {}
    for step in steps:
        holes.setdefault(step.marble, set()).update(step.path)
    crowded = [m for m in holes if any(holes[m] & holes[other] for other in holes if other != m)]
    return {marble: (lane - (len(crowded) - 1) / 2) * _LANE_WIDTH for lane, marble in enumerate(crowded)}


def draw_paths(picture: Image.Image, view: View, steps: Sequence[Step]) -> None:
    steps = [step for step in steps if step.path and step.kind is not Kind.SWEPT]
    walks = [step for step in steps if step.kind not in LEAPS]
    lanes = _lanes(walks)
    for marble in dict.fromkeys(step.marble for step in walks):
        routes = (shifted(view.walk(step), lanes.get(marble, 0)) for step in walks if step.marble == marble)
        legs = dict.fromkeys(leg for route in routes for leg in pairwise(route))
        paint_strokes(picture, legs, _PATH_WIDTH + 4, DARK)
        paint_strokes(picture, legs, _PATH_WIDTH, LIVERIES[marble.colour].body)
        for _, hole in legs:
            disc(2.5).paint(picture, LIVERIES[marble.colour].number, hole)
    for bow, colour in dict.fromkeys((tuple(bow), step.colour) for step in walks for bow in view.hops(step)):
        hop_arrow(bow, colour, _PATH_WIDTH).stamp(picture, (0, 0))
    leaps = [step for step in steps if step.kind in LEAPS]
    size = 6 if len(leaps) <= _FEW_LEAPS else 4
    for step in leaps:
        start, end = view.route(step)
        for at in arc(start, end, 17):
            _dot(step.colour, size).stamp(picture, at)


@cache
def _dot(colour: Colour, radius: int) -> Sprite:
    return flatten((disc(radius), DARK), (disc(radius * 0.72), LIVERIES[colour].body))


def draw_chosen(picture: Image.Image, view: View, at: Point) -> None:
    _glow(view.layout.marble_radius, True).stamp(picture, at)


def draw_routes(picture: Image.Image, view: View, scene: Scene, placed: Sequence[Placed]) -> None:
    """What lies under the marbles, so that one about to be hit stays in plain sight."""
    steps, radius = [each.mark.step for each in placed], view.layout.marble_radius
    marbles = dict(view.marble_points(scene.position))
    for origin in dict.fromkeys(view.point(step.marble, step.origin) for step in steps):
        _glow(radius, False).stamp(picture, origin)
    draw_paths(picture, view, [*scene.made, *steps])
    beside = [each for each in placed if not each.in_hole]
    reach = {hole: radius if hole in marbles.values() else HOLE_RADIUS for _, hole, _ in beside}
    for mark, hole, _ in beside:
        if not mark.step.hit:
            _collar(mark.step.colour, reach[hole]).stamp(picture, hole)
    # Hits go last, so that a marble that could also be swapped keeps its warning.
    threatened = (marble for mark, _, _ in placed for marble in (mark.step.hit, *mark.sends_back) if marble)
    for marble in dict.fromkeys(threatened):
        _sights(radius).stamp(picture, marbles[marble])
    for _, (x, y), card in beside:
        _pointer(card.x - x, card.y - y, reach[x, y]).stamp(picture, (x, y))


def draw_mark_cards(
    picture: Image.Image, view: View, placed: Sequence[Placed], has_die: bool = False
) -> None:
    for mark, _, card in placed:
        _card(mark.text, mark.harmful, mark.step.colour, view.layout.mark_size, has_die).stamp(
            picture, card.middle
        )
