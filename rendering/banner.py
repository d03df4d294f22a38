"""The winners' banner."""

from functools import cache

from PIL import Image

from rendering.layout import WIDTH
from rendering.lettering import centred, fitted, text_width, typeset
from rendering.marbles import plain_marble
from rendering.names import shown_name
from rendering.palette import BURNT, DARK, GOLD, mixed
from rendering.plates import winners_of
from rendering.scene import Scene
from rendering.signs import CROWN, sign
from rendering.stencils import Sprite, box, flatten, polygon, shadow

BANNER_HEIGHT = 126
_ROOM = 580
_MARBLE = 18
_SPACE = 2 * _MARBLE + 10
_GAP = 22


@cache
def _ribbon() -> Sprite:
    tail = [(300, -32), (380, -32), (355, 10), (380, 52), (300, 52)]
    tails = [(polygon([(side * x, y) for x, y in tail]), mixed(GOLD, BURNT, 0.3)) for side in (-1, 1)]
    cloth = box(_ROOM + 50, 104, 10)
    hem = box(_ROOM + 38, 92, 6).without(box(_ROOM + 34, 88, 5))
    return flatten(*tails, shadow(cloth), (cloth, GOLD), (hem.faded(0.5), BURNT))


def draw_banner(picture: Image.Image, scene: Scene, middle: int) -> None:
    winners, centre = winners_of(scene), WIDTH // 2
    _ribbon().stamp(picture, (centre, middle))
    title = fitted(scene.words.winners if len(winners) > 1 else scene.words.winner, 28, _ROOM - 120)
    centred(*title).paint(picture, BURNT, (centre, middle - 25))
    for side in (-1, 1):
        sign(CROWN, 13).paint(picture, BURNT, (centre + side * (text_width(*title) // 2 + 25), middle - 26))
    room = (_ROOM + _GAP) // len(winners) - _SPACE - _GAP
    names = [fitted(shown_name(scene, colour), 46, room, 30) for colour in winners]
    left = centre - (sum(text_width(*name) + _SPACE + _GAP for name in names) - _GAP) // 2
    for colour, name in zip(winners, names, strict=True):
        plain_marble(colour, _MARBLE, scene.bold).stamp(picture, (left + _MARBLE, middle + 15))
        typeset(*name).paint(picture, DARK, (left + _SPACE, middle + 15))
        left += text_width(*name) + _SPACE + _GAP
