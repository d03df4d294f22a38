"""Card tables as they are typed, written and checked, and the presets."""

import pickle
import random
from dataclasses import replace

import pytest

from engine import (
    CENTRE,
    HOUSE_RULES,
    PRESETS,
    START,
    Board,
    Colour,
    Game,
    InvalidCardTable,
    Kind,
    Position,
    Rank,
    Rules,
    check_card_table,
    differences,
    meanings,
    read_card_table,
    write_card_table,
)
from engine.board import HOME_LINE
from engine.card_meanings import Use
from engine.card_table import amend_typed, hits_outrun_moves
from engine.house_rules import JackSwaps, KingMoves, SplitSeven, rulebook
from engine.legal import legal_plays
from engine.routes import Power
from tests.positions import view

MISTAKES = {
    "8": "“8” needs a card, an equals sign",
    "=out": "“=out” needs a card",
    "8=-8 J=out": "put a semicolon between cards",
    "11=out": "“11” is not a card",
    "8={Back}": "“{Back}” is not something a card can do",
    "8=+16": "“+16” is not",
    "8=split1": "“split1” is not",
    "8=-": "“-” is not",
    "8=any": "“any” is not",
    "Joker=any,hit": "“any” is not",
    "Jokers=off": "Jokers are switched on and off under House rules",
    "8=back 20": "“back 20” is not",
    "8=Any Card": "“Any Card” is not",
    "8=not back 8": "“not back 8” is not",
    "8=4 back 8": "“4 back 8” can be read in two ways",
    "8: -8 J: out": "“8: -8 J: out” has more",
    "8=" + "9" * 900: "9…” is not",
    "8=": "The 8 needs 1 to 4 meanings",
    "8=1,2,3,4,5": "The 8 needs 1 to 4 meanings",
    "J=out; jack=swap": "The Jack is listed twice",
    " " * 1001: "at most 1000 characters",
    "A,K=+1": "No card in the deck brings a marble out",
    "A=out; Joker=+1": "No card in the deck moves exactly one hole",
}


def refusal_of(text):
    with pytest.raises(InvalidCardTable) as caught:
        check_card_table(Rules(cards=read_card_table(text)))
    return pickle.loads(pickle.dumps(caught.value)).reason


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: text[:20])
def test_a_mistake_is_named(text):
    assert MISTAKES[text] in refusal_of(text)


def test_an_unknown_meaning_is_answered_with_every_kind_that_there_is():
    assert [use for use in Use if use not in refusal_of("8=sideways")] == []


@pytest.mark.parametrize(
    "text",
    [
        "8=-8; J=out,+10",
        " jack = 10 , OUT ;; 8 = – 8 ;",
        "8=−8\r\nJacks: out +10\n",
        "８＝－８；Ｊ＝ｏｕｔ，＋１０",
        "8 = back 8 · Jack = out or 10",
        "`8: 8 backwards; J: out / forward 10.`",
        "eight=\u200b—8;\tj=out,out,+10; joker=any",
    ],
)
def test_spellings_of_one_table(text):
    assert read_card_table(text) == ((Rank.EIGHT, ("-8",)), (Rank.JACK, ("out", "+10")))


def test_several_ranks_share_an_entry_and_no_text_is_no_table():
    assert write_card_table(read_card_table("K,q J=Split 7,10")) == "J=+10,split7; Q=+10,split7; K=+10,split7"
    assert read_card_table(" \n") == ()


def test_any_text_is_refused_or_reads_back_as_written():
    rng, tables = random.Random(0), 0
    pieces = [
        "A=",
        "8=",
        "joker=",
        "J,",
        ";",
        ",",
        " ",
        "-",
        "+",
        "1",
        "4",
        "٣",
        "out",
        "split",
        "\0",
        "\ud800",
    ]
    for _ in range(3000):
        try:
            cards = read_card_table("".join(rng.choices(pieces, k=rng.randint(2, 5))))
        except InvalidCardTable as error:
            assert str(error).encode()
        else:
            assert read_card_table(write_card_table(cards)) == cards
            tables += bool(cards)
    assert tables > 30


def test_meanings_include_the_house_rules():
    rules = Rules(house=frozenset({"jack_swaps", "jokers"}), cards=read_card_table("J=hit,out"))
    assert [meanings(rules, rank) for rank in (Rank.FOUR, Rank.JACK, Rank.JOKER)] == [
        ("-4",),
        ("out", "swap", "hit"),
        ("any",),
    ]
    assert meanings(Rules(), Rank.JOKER) == ()


def test_differences_leave_out_what_the_sheet_says():
    assert differences(read_card_table("A=1,out; 4=4; 5=5")) == read_card_table("4=+4")


def test_a_joker_counts_towards_finishing_only_when_it_is_dealt():
    rules, colours = Rules(cards=read_card_table("A=out; Joker=+1")), [Colour.ORANGE, Colour.BLUE]
    with pytest.raises(InvalidCardTable):
        Game.deal(rules, colours, tuple)
    check_card_table(replace(rules, house=frozenset({"jokers"})))


ALL_HIT = "A=out,+1; K=out; 2,3,4,5,6,7,8,9,10,J,Q=hit"


@pytest.mark.parametrize("game", ["cards", "keezen", "tock", "dog", "pegs"])
@pytest.mark.parametrize(
    ("text", "house", "is_outrun"),
    [
        (ALL_HIT, "", True),
        (ALL_HIT, "jokers quick safe_start", True),
        (ALL_HIT, "king_moves", False),
        (ALL_HIT.replace("K=out", "K=out,-4"), "", False),
        (ALL_HIT.replace("hit", "hit,out"), "", False),
        (ALL_HIT.replace("hit", "jump"), "", False),
        (ALL_HIT.replace("hit", "out"), "", False),
        ("A,Q,K=out,+1; 2,3,4,5,6,7,8,9,10,J=hit", "", False),
    ],
)
def test_forced_hits_outrun_only_single_steps(game, text, house, is_outrun):
    rules = Rules(house=frozenset(house.split()), cards=read_card_table(text), game=game)
    check_card_table(rules)
    assert hits_outrun_moves(rules) == is_outrun


@pytest.mark.parametrize("board", Board)
def test_the_least_that_is_accepted_brings_marbles_home_from_anywhere(board):
    rng, cards = random.Random(board), read_card_table("2=+1; A,3,4,5,6,7,8,9,10,J,Q=-15")
    anywhere = [*range(board.holes), CENTRE, *[*HOME_LINE, START] * 8]
    for _ in range(30):
        rules = Rules(board, house=frozenset(rng.sample(list(HOUSE_RULES), 5)), cards=cards)
        check_card_table(rules)
        count = len(rulebook(rules).opening_places(Colour.ORANGE))
        places = (*{rng.choice(anywhere) for _ in range(count)}, *[START] * count)[:count]
        position = Position(rules, (places, (START,) * count))
        while not position.finished(Colour.ORANGE):
            onwards = [
                play
                for rank in (Rank.TWO, Rank.ACE, Rank.KING)
                for play in legal_plays(position, Colour.ORANGE, [rank])
                if play.steps[0].kind in (Kind.FORWARD, Kind.LEAVE_CENTRE, Kind.OUT)
                and not play.last_resort
                and board.progress(Colour.ORANGE, play.steps[0].target)
                > board.progress(Colour.ORANGE, play.steps[0].origin)
            ]
            assert onwards, position
            position = position.after(onwards[0].steps)


@pytest.mark.parametrize(
    ("typed", "before", "after", "amended"),
    [
        ("8=-8; J=owt", "8=swap", "", "J=owt"),
        ("Jack, Q: owt\nnonsense", "2=out", "2=out; J=hit", "J=hit; Q= owt; nonsense"),
        ("8=-8 J=out", "", "8=hit", "8=hit; 8=-8 J=out"),
        ("", "", "8=hit", ""),
    ],
)
def test_kept_text_follows_a_change_to_the_cards(typed, before, after, amended):
    assert amend_typed(typed, read_card_table(before), read_card_table(after)) == amended


def test_a_preset_is_its_cards_and_rules():
    pegs = PRESETS["pegs"]
    assert (
        write_card_table(pegs.cards) == "4=+4; 7=+7,split7; 8=-8; J=out,+10; Q=out,+10; K=out,+10; JOKER=hit"
    )
    assert pegs.house == {"jokers", "no_passing", "partner_bump", "threes", "stay_home", "own_out_only"}
    assert Rules(**PRESETS["sheet"]._asdict()) == Rules()


def test_the_card_rules_still_work_as_classes_of_their_own():
    position = view("2", orange=[10, 20], blue=[40]).position
    assert Power(Kind.FORWARD, 13) in KingMoves(Rules()).powers(Rank.KING)
    assert len(list(JackSwaps(Rules()).two_marble_plays(position, Colour.ORANGE, Rank.JACK))) == 2
    assert len(list(SplitSeven(Rules()).two_marble_plays(position, Colour.ORANGE, Rank.SEVEN))) == 12
