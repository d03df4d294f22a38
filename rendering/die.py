"""The die: the roll to be played, each player's last roll, and the faces that the guide explains."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine import Colour
from rendering.cards import HAND_HEIGHT
from rendering.layout import WIDTH
from rendering.lettering import paragraph
from rendering.palette import CREAM, DARK, GOLD, LIVERIES, PAPER, WHITE, mixed
from rendering.scene import HeldCard
from rendering.stencils import Ink, Sprite, box, disc, flatten, shadow

_TWO = ((1, -1), (-1, 1))
_FOUR = (*_TWO, (-1, -1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _TWO,
    3: (*_TWO, (0, 0)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: (*_FOUR, (-1, 0), (1, 0)),
}
_GUIDE_SIZE = 104
_GAP = 16


def _die(roll: int, size: int, body: Ink, pips: Ink) -> Sprite:
    outline, spread = box(size, size, size * 0.2), round(size * 0.25)
    return flatten(
        shadow(outline, 2),
        (outline, mixed(body, DARK, 0.7)),
        (box(size - 4, size - 4, size * 0.18), mixed(body, DARK, 0.18)),
        (box(size - 7, size - 7, size * 0.22).moved(-1, -1), body),
        *((disc(size * 0.1).moved(x * spread, y * spread), pips) for x, y in _PIPS[roll]),
    )


@lru_cache(maxsize=128)
def rolled_die(roll: int, colour: Colour, size: int) -> Sprite:
    """In the roller's colour, and edged in gold like their plate."""
    livery = LIVERIES[colour]
    return flatten(
        (box(size + 4, size + 4, size * 0.24), GOLD), _die(roll, size - 4, livery.body, livery.number)
    )


@lru_cache(maxsize=64)
def spent_die(roll: int, passed: bool, size: int) -> Sprite:
    """Small and askew, so that it isn't taken for the roll to be played. A pass is grey."""
    return _die(roll, round(size * 0.7), mixed(CREAM, DARK, 0.35) if passed else CREAM, DARK).tilted(14)


def draw_faces(picture: Image.Image, faces: Sequence[HeldCard], top: int) -> None:
    """One row on the felt, each face with what it does beside it."""
    width, middle = WIDTH // len(faces), top + HAND_HEIGHT // 2
    for place, face in enumerate(faces):
        left = place * width + _GAP
        _die(face.card.rank, _GUIDE_SIZE, PAPER, DARK).stamp(picture, (left + _GUIDE_SIZE // 2, middle))
        text = paragraph(face.uses, 32, width - _GUIDE_SIZE - 2 * _GAP, HAND_HEIGHT - _GAP, centre=False)
        text.paint(picture, WHITE, (left + _GUIDE_SIZE + _GAP, middle))
