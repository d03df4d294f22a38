"""Marbles: glass with a pattern for each colour, or flat with a shape for each."""

from functools import cache, lru_cache

from PIL import Image

from engine import Colour, Position
from rendering.layout import View
from rendering.lettering import centred
from rendering.palette import DARK, LIVERIES, WHITE, mixed
from rendering.stencils import (
    Layer,
    Sprite,
    Stencil,
    box,
    disc,
    flatten,
    line,
    polygon,
    regular,
    ring,
    shadow,
    turned,
    union,
)

SHIELD_SIZE = 28, 32


def silhouette(colour: Colour, radius: float) -> Stencil:
    """The colour's bold shape."""
    if colour is Colour.ORANGE:
        return disc(radius * 0.96)
    sides, reach, degrees, drop = {
        Colour.GREEN: (4, 0.98, 45, 0),
        Colour.BLUE: (4, 0.94, 0, 0),
        Colour.YELLOW: (3, 1.0, 0, 0.16),
        Colour.BLACK: (3, 1.0, 180, -0.16),
        Colour.WHITE: (6, 0.86, 0, 0),
    }[colour]
    corners = [(x, y + drop * radius) for x, y in regular(sides, radius * reach, degrees)]
    return polygon(corners, radius * 0.16)


def pattern(colour: Colour, radius: float) -> Stencil:
    """What is set into the colour's glass, round its number."""
    whole = disc(radius)
    match colour:
        case Colour.ORANGE:  # A crescent.
            return disc(radius * 0.88).without(disc(radius * 0.88).moved(-radius * 0.16, -radius * 0.16))
        case Colour.GREEN:  # A swirl of three blades.
            blade = [turned((0, radius * (0.64 + 0.035 * i)), 9 * i) for i in range(10)]
            blades = (line([turned(at, 120 * i + 50) for at in blade], radius * 0.15) for i in range(3))
            return union(*blades).within(whole)
        case Colour.BLUE:  # Spots.
            return union(*(line([at, at], radius * 0.22) for at in regular(8, radius * 0.8, 22.5)))
        case Colour.YELLOW:  # A bee's stripes.
            bands = (box(radius * 2, radius * 0.17, 0).moved(0, way * radius * 0.4) for way in (-1, 0, 1))
            return union(*bands).within(whole).without(disc(radius * 0.64))
        case Colour.BLACK:  # A ring.
            return ring(radius * 0.82, radius * 0.09)
        case Colour.WHITE:  # Four ticks.
            ends = ((0, radius * 0.72), (0, radius))
            ticks = (line([turned(end, 45 + 90 * i) for end in ends], radius * 0.26) for i in range(4))
            return union(*ticks).within(whole)


def _glass(colour: Colour, radius: int) -> list[Layer]:
    livery, ball, soft = LIVERIES[colour], disc(radius - 1.5), max(radius // 7, 1)
    lit = disc(radius * 0.97).moved(-radius * 0.13, -radius * 0.17).blurred(soft)
    glow = disc(radius * 0.42).moved(radius * 0.3, radius * 0.62).blurred(soft)
    sheen = disc(radius * 0.55).moved(-radius * 0.3, -radius * 0.5).blurred(soft)
    glint = line([turned((0, -radius * 0.76), degrees) for degrees in (-52, -40, -28)], radius * 0.22)
    return [
        shadow(disc(radius), max(radius // 9, 1), 0.6),
        (disc(radius), mixed(livery.body, DARK, 0.8)),
        (ball, livery.body),
        (pattern(colour, radius - 1.5).faded(0.8), livery.pattern),
        (ball.without(lit).faded(0.66), mixed(livery.body, DARK, 0.75)),
        (glow.within(ball).faded(0.5), mixed(livery.body, WHITE, 0.55)),
        (sheen.within(ball).faded(0.3), WHITE),
        (glint.faded(0.95), WHITE),
    ]


def _flat(colour: Colour, radius: int) -> list[Layer]:
    return [
        (silhouette(colour, radius + 2), WHITE),
        (silhouette(colour, radius), DARK),
        (silhouette(colour, radius - 3.5), LIVERIES[colour].body),
    ]


@lru_cache(maxsize=96)
def plain_marble(colour: Colour, radius: int, bold: bool) -> Sprite:
    return flatten(*(_flat if bold else _glass)(colour, radius))


@lru_cache(maxsize=320)
def numbered_marble(colour: Colour, number: int, radius: int, bold: bool) -> Sprite:
    figure = centred(str(number), round(radius * (1.25 if bold else 1.42)))
    return flatten(plain_marble(colour, radius, bold), (figure, LIVERIES[colour].number))


@cache
def shield() -> Sprite:
    """Worn by a fresh marble. Black and white, so that it needs no colour to be seen."""
    outline = [(0, -12), (10, -9), (10, 1), (6, 8), (0, 12), (-6, 8), (-10, 1), (-10, -9)]
    half = polygon([(x * 0.8, y * 0.8) for x, y in outline[:5]])
    return flatten((polygon(outline, 3.5), DARK), (polygon(outline, 0.5), WHITE), (half, DARK))


def draw_marbles(picture: Image.Image, view: View, position: Position, bold: bool) -> None:
    for marble, point in view.marble_points(position):
        numbered_marble(*marble, view.layout.marble_radius, bold).stamp(picture, point)
    for colour in position.fresh:
        shield().stamp(picture, view.shield_point(colour))
