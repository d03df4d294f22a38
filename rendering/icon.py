"""The application's icon: four marbles on a round of the board's wood."""

from io import BytesIO

from PIL import Image

from engine import Colour
from rendering.marbles import plain_marble
from rendering.palette import BURNT, FELT, OAK, WALNUT
from rendering.stencils import disc, regular

_SIDE = 512
_COLOURS = (Colour.ORANGE, Colour.GREEN, Colour.YELLOW, Colour.BLUE)


def icon_png() -> bytes:
    """Discord crops it to a circle, so the corners hold nothing."""
    picture, middle = Image.new("RGB", (_SIDE, _SIDE), FELT), _SIDE // 2
    for radius, ink in ((250, WALNUT), (232, OAK), (24, BURNT)):
        disc(radius).paint(picture, ink, (middle, middle))
    for colour, (x, y) in zip(_COLOURS, regular(4, 130), strict=True):
        plain_marble(colour, 82, False).stamp(picture, (middle + round(x), middle + round(y)))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
