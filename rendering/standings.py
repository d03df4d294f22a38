"""A game night's final standings."""

from PIL import Image, ImageDraw

from rendering.layout import WIDTH
from rendering.lettering import centred, fitted, text_width, typeset
from rendering.names import drawable
from rendering.palette import BURNT, CREAM, DARK, FELT, GOLD, OAK, PAPER, WHITE, mixed
from rendering.scene import Standings
from rendering.signs import CROWN, sign

_MARGIN, _TOP, _ROW, _GAP, _SIZE = 28, 112, 62, 8, 38
_MEDALS = {1: GOLD, 2: PAPER, 3: OAK}


def draw_standings(scene: Standings) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, _TOP + len(scene.rows) * (_ROW + _GAP) + _MARGIN - _GAP), FELT)
    centred(*fitted(scene.title, 52, WIDTH - 2 * _MARGIN)).paint(picture, GOLD, (WIDTH // 2, _TOP // 2))
    right = WIDTH - _MARGIN
    stand_ins = dict(enumerate(scene.stand_ins))
    for index, (place, name, points) in enumerate(scene.rows):
        top = _TOP + index * (_ROW + _GAP)
        middle, plate = top + _ROW // 2, _MEDALS.get(place, mixed(FELT, WHITE, 0.12))
        ink = DARK if place in _MEDALS else CREAM
        ImageDraw.Draw(picture).rounded_rectangle((_MARGIN, top, right, top + _ROW), 12, plate)
        if place == 1:
            sign(CROWN, 18).paint(picture, BURNT, (_MARGIN + 44, middle))
        else:
            centred(str(place), _SIZE).paint(picture, ink, (_MARGIN + 44, middle))
        shown = fitted(drawable(name) or drawable(stand_ins.get(index, "")), _SIZE, right - _MARGIN - 210, 28)
        typeset(*shown).paint(picture, ink, (_MARGIN + 92, middle))
        typeset(str(points), _SIZE).paint(picture, ink, (right - 24 - text_width(str(points), _SIZE), middle))
    return picture
