"""Playing cards: those in a hand, and the small one that each player laid last."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from engine import Card, Rank
from engine.cards import SUITS
from rendering.courts import court
from rendering.layout import WIDTH, Box
from rendering.lettering import centred, fitted, paragraph, squeezed
from rendering.palette import CREAM, DARK, FELT, GOLD, PAPER, PLATE, RED, WHITE, mixed
from rendering.scene import HeldCard, Words
from rendering.signs import sign
from rendering.stencils import Ink, Sprite, Vector, box, flatten, shadow

HAND_HEIGHT = 166
_CARD_HEIGHT = 152
_WIDEST_CARD = 126
_GAP = 10
_DIMMING = 0.42

_CORNERS = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[int, Sequence[Vector]] = {
    2: [(0, -1), (0, 1)],
    3: [(0, -1), (0, 0), (0, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_EIGHT, (0, 0)],
    10: [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def _is_red(card: Card) -> bool:
    return SUITS[card.suit] in "♥♦"


def _ink(card: Card) -> Ink:
    return RED if _is_red(card) else DARK


def _index(card: Card, words: Words) -> str:
    return words.indices[card.rank - Rank.ACE]


@lru_cache(maxsize=16)
def _blank(width: int, chosen: bool) -> Image.Image:
    """A card with the felt round it."""
    picture = Image.new("RGB", (width + _GAP, _CARD_HEIGHT + _GAP), FELT)
    middle = picture.width // 2, picture.height // 2
    if chosen:
        box(*picture.size, 15).paint(picture, GOLD, middle)
    box(width, _CARD_HEIGHT, 11).paint(picture, DARK, middle)
    box(width - 3, _CARD_HEIGHT - 3, 10).paint(picture, PAPER, middle)
    return picture


def _draw_middle(face: Image.Image, card: Card, area: Box) -> None:
    """A portrait or pips, or one large pip where there is no room to count them."""
    suit = SUITS[card.suit]
    if card.rank >= Rank.JACK:
        size = min(area.height // 2, round(area.width * 0.66))
        court(card.rank, _is_red(card), size).stamp(face, area.middle)
    elif card.rank is Rank.ACE or area.height < _CARD_HEIGHT * 0.6:
        sign(suit, min(area.width, area.height) * 0.38).paint(face, _ink(card), area.middle)
    else:
        box(area.width, area.height, 8).paint(face, mixed(PAPER, CREAM, 0.6), area.middle)
        pip = area.width * (0.19 if card.rank <= Rank.SIX else 0.155)
        for x, y in _PIPS[card.rank]:
            at = (
                round(area.x + x * (area.width / 2 - pip - 4)),
                round(area.y + y * (area.height / 2 - pip - 7)),
            )
            sign(suit, pip).paint(face, _ink(card), at)


def _face(held: HeldCard, width: int, words: Words) -> Image.Image:
    card, face = held.card, _blank(width, held.chosen).copy()
    left, right, top, bottom = _GAP // 2 + 5, face.width - _GAP // 2 - 7, _GAP // 2 + 7, face.height - 11
    corner = round(width * 0.35)
    squeezed(_index(card, words), 52, corner - 4).paint(face, _ink(card), (left + corner // 2, top + 21))
    uses = held.uses or ((words.joker,) if card.rank is Rank.JOKER else ())
    label = (0, 38, 64, 76)[min(len(uses), 3)]
    if card.rank is not Rank.JOKER:
        size = 9 if len(uses) > 2 else 12
        sign(SUITS[card.suit], size).paint(face, _ink(card), (left + corner // 2, top + 44 + size))
    room = bottom - top - label - 2
    _draw_middle(face, card, Box((left + corner + right) // 2, top + room // 2, right - left - corner, room))
    if uses:
        middle = face.width // 2, bottom - label // 2 + 1
        box(width - 12, label, 7).paint(face, CREAM, middle)
        paragraph(uses, 32, width - 18, label - 2).paint(face, DARK, middle)
    return face if held.playable else Image.blend(face, Image.new("RGB", face.size, FELT), _DIMMING)


def draw_cards(picture: Image.Image, cards: Sequence[HeldCard], top: int, words: Words) -> None:
    """One row, on the felt."""
    if not cards:
        return
    pitch = min(_WIDEST_CARD + _GAP + 6, (WIDTH - _GAP) // len(cards))
    width = max(min(pitch - _GAP, _WIDEST_CARD), _WIDEST_CARD // 2)
    left = (WIDTH - pitch * (len(cards) - 1) - width - _GAP) // 2
    for place, held in enumerate(cards):
        picture.paste(_face(held, width, words), (left + place * pitch, top + (0 if held.chosen else 4)))


@lru_cache(maxsize=256)
def laid_card(card: Card, discarded: bool, words: Words, room: tuple[int, int]) -> Sprite:
    """Askew, so that it isn't taken for a choice. A discard is grey and labelled."""
    height = room[1] - 8
    width, suit = round(height * 0.74), "" if card.rank is Rank.JOKER else SUITS[card.suit]
    index = squeezed(_index(card, words), round(height * 0.6), width - 8)
    face = [
        shadow(box(width, height, 6), 2),
        (box(width, height, 6), mixed(CREAM, DARK, 0.2) if discarded else CREAM),
        (index.moved(0, -height * 0.18 if suit or discarded else 0), _ink(card)),
    ]
    if not discarded:
        pips = [(sign(suit, height * 0.16).moved(0, height * 0.26), _ink(card))] if suit else []
        return flatten(*face, *pips).tilted(9)
    label = [
        (box(room[0], height * 0.42, 7), PLATE),
        (centred(*fitted(words.discard, round(height * 0.36), room[0] - 6, 10)), WHITE),
    ]
    card_sprite = flatten(*face).tilted(9)
    return flatten(card_sprite, *((stencil.moved(0, height * 0.34), ink) for stencil, ink in label))
