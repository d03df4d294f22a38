"""The marbles. Each colour has its own shape, so that nobody has to tell them apart by colour alone."""

from functools import lru_cache
from typing import NamedTuple

from engine import Colour, Position
from rendering.canvas import Canvas, Layer, Sprite, Stencil, flatten
from rendering.layout import View
from rendering.lettering import centred
from rendering.palette import DARK, LIVERIES, WHITE
from rendering.stencils import Vector, polygon, regular, scaled


class _Shape(NamedTuple):
    """Lengths are in half-widths of the marble."""

    corners: list[Vector]
    rounding: float
    drop: float = 0
    """Moves a triangle so that its tip and its base are equally far from the middle of the hole."""


_SHAPES = {
    Colour.ORANGE: _Shape([(0, 0)], 0.97),
    Colour.GREEN: _Shape(regular(4, 0.86, 45), 0.28),
    Colour.BLUE: _Shape(regular(4, 0.76), 0.36),
    Colour.YELLOW: _Shape(regular(3, 0.8), 0.38, 0.17),
    Colour.BLACK: _Shape(regular(3, 0.8, 180), 0.38, -0.17),
    Colour.WHITE: _Shape(regular(6, 0.88), 0.16),
}


def silhouette(colour: Colour, size: float, grow: float = 0) -> Stencil:
    """A colour's shape, about `size` pixels across before it is grown."""
    corners, rounding, drop = _SHAPES[colour]
    return polygon(scaled([(x, y + drop) for x, y in corners], size / 2), max(rounding * size / 2 + grow, 0))


def marble_layers(colour: Colour, size: int, number: int | None = None, *, rim: float = 0) -> list[Layer]:
    """`rim` adds a white edge, for a marble on a dark ground."""
    livery = LIVERIES[colour]
    layers = [(silhouette(colour, size, rim), WHITE)] if rim else []
    layers += [(silhouette(colour, size), DARK), (silhouette(colour, size, -size / 20), livery.body)]
    if number is not None:
        digit = centred(str(number), round(size * 0.8))
        layers.append((digit.moved(0, _SHAPES[colour].drop * size * 0.35), livery.number))
    return layers


@lru_cache(maxsize=192)
def marble_sprite(colour: Colour, size: int, number: int | None = None, rim: float = 0) -> Sprite:
    return flatten(*marble_layers(colour, size, number, rim=rim))


def draw_marbles(canvas: Canvas, view: View, position: Position) -> None:
    for (colour, number), point in view.marble_points(position):
        canvas.stamp(marble_sprite(colour, view.layout.pitch, number), point)
