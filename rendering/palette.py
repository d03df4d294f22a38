"""The colours used in pictures, called inks to tell them from the players' colours."""

from typing import NamedTuple

from engine import Colour
from rendering.stencils import Ink

FELT: Ink = (22, 66, 54)
WALNUT: Ink = (146, 92, 52)
OAK: Ink = (216, 168, 108)
MAPLE: Ink = (255, 238, 202)
BURNT: Ink = (74, 42, 20)
PLATE: Ink = (48, 29, 18)
PAPER: Ink = (255, 253, 247)
CREAM: Ink = (240, 222, 190)
DARK: Ink = (22, 20, 24)
WHITE: Ink = (255, 255, 255)
RED: Ink = (204, 22, 38)
GOLD: Ink = (255, 200, 60)
ROYAL: Ink = (30, 70, 160)


class Livery(NamedTuple):
    """The inks of one player's colour."""

    body: Ink
    number: Ink
    pattern: Ink
    stain: Ink
    """On its home line and starting circles."""


LIVERIES = {
    Colour.ORANGE: Livery((252, 122, 16), DARK, (255, 226, 180), (246, 146, 62)),
    Colour.GREEN: Livery((0, 114, 44), WHITE, (150, 230, 140), (84, 176, 110)),
    Colour.BLUE: Livery((24, 96, 250), WHITE, (214, 234, 255), (98, 156, 244)),
    Colour.YELLOW: Livery((255, 228, 36), DARK, (140, 84, 0), (252, 222, 84)),
    Colour.BLACK: Livery((38, 38, 46), WHITE, (196, 198, 210), (92, 92, 104)),
    Colour.WHITE: Livery((250, 250, 255), DARK, (110, 124, 156), (232, 236, 244)),
}


def mixed(first: Ink, second: Ink, share: float) -> Ink:
    """The first ink with that share of the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
