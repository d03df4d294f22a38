from dataclasses import replace

import pytest

from engine import Board, Card, Rank, Rules
from engine.cards import JOKERS, STANDARD_DECK
from rendering import HeldCard, SeatScene, Words, draw_as_sent
from rendering.boards import LAYOUTS
from rendering.layout import WIDTH
from rendering.lettering import paragraph
from rendering.palette import FELT, GOLD, PAPER
from tests.rendering.scenes import CROSS, ORANGE, STAR, cards, changed, guide, rgb, share_of

KING = HeldCard(Card(Rank.KING, 0), ("out",))


def holding(*hand, position=CROSS, **more):
    return SeatScene(position, ORANGE, viewer=ORANGE, hand=hand, **more)


def strip(scene):
    return rgb(scene)[LAYOUTS[scene.position.rules.board].height :]


@pytest.mark.parametrize("position", [CROSS, STAR], ids=["cross", "star"])
@pytest.mark.parametrize("count", [0, 1, 6])
def test_a_hand_fits_a_phone(position, count):
    picture = rgb(holding(*[KING] * count, position=position))
    assert picture.shape[0] <= 1.25 * picture.shape[1]
    if count:
        assert share_of(picture[-150:, [0, -1]], FELT) == 1


def test_every_card_looks_different():
    deck = (*STANDARD_DECK, *JOKERS)
    assert len({strip(holding(HeldCard(card))).tobytes() for card in deck}) == len(deck)


def test_a_card_is_dimmed_or_ringed():
    assert share_of(strip(holding(KING)), PAPER) > 0.03
    assert strip(holding(KING._replace(playable=False))).max() < 200
    plain, chosen = (share_of(strip(holding(KING._replace(chosen=each))), GOLD) for each in (False, True))
    assert chosen > 2 * plain


def test_a_card_is_written_in_the_readers_words():
    indices = tuple("A23456789TBDR★")
    assert changed(holding(KING), holding(KING, words=Words(indices=indices))).any()
    assert changed(holding(KING), holding(KING._replace(uses=("sortir",)))).any()


@pytest.mark.parametrize(
    "texts",
    [("n’importe quelle carte",), ("Ébène çà", "oder tauschen", "Ärger"), ("W" * 200,), ("a " * 200,), ("",)],
    ids=range(5),
)
def test_long_words_stay_in_their_box(texts):
    mask, left, top = paragraph(texts, 32, 100, 74)
    assert -51 <= left <= left + mask.width <= 51
    assert -41 <= top <= top + mask.height <= 41


@pytest.mark.parametrize("board", Board)
def test_the_guide_fits_a_phone_with_every_card_and_long_captions(board):
    full = guide(Rules(board, teams=True), Rank)
    wordy = replace(full, start="Ein Ass oder ein König bringt eine Kugel auf das Startfeld", lap="W" * 90)
    picture = rgb(wordy)
    assert picture.shape[0] <= 1.25 * WIDTH
    assert share_of(picture[:, -4:], FELT) == 1
    assert len(draw_as_sent(wordy)) <= 150_000


@pytest.mark.parametrize("change", ["start", "lap", "hit", "home", "partner"])
def test_the_guide_shows_each_caption(change):
    usual = guide(Rules(teams=True))
    assert changed(usual, replace(usual, **{change: "Otra cosa"})).any()


def test_the_guide_is_of_its_own_table():
    tables = [Rules(), Rules(teams=True), Rules(Board.STAR), Rules(house=frozenset({"quick"}))]
    guides = [*map(guide, tables), replace(guide(Rules()), cards=cards([Rank.TWO])), guide(Rules(), [])]
    assert len({draw_as_sent(each) for each in guides}) == len(guides)
