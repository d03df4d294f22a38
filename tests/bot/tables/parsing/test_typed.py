"""Labels and menus, and the released functions that read typed plays."""

import contextlib
import random

import pytest
from bot.tables.fitting import fits, spells_out
from bot.tables.readings import every_reading, reasonable
from bot.tables.tokens import Phrase, phrases
from bot.tables.typed import read_discard, read_play, read_versions, with_colours
from bot.tables.vocabulary import Word, finished

from bot.tables.core.refusal import Refusal
from bot.tables.play import menus
from bot.tables.play.menus import Group
from bot.wording.game.house_rules import HOUSE_WORDING
from bot.wording.game.plays import action_label
from bot.wording.screens.hand import choice_label
from engine import HOUSE_RULES, Colour, Rank
from engine.notation import InvalidPosition, read_view
from tests.engine.test_rules import crowded_position
from tests.positions import view

SEAT = view("A 7 K Q 10", orange=[52, 10, 20], blue=[17])
HOUSE = view("7 J JOKER", rules="split_seven jack_swaps jokers", orange=[10, 30], blue=[40, 45])


def meant(seat, text):
    return [action_label(seat, action) for action in read_play(seat, text)]


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        (
            [
                "7 2",
                "７ ２",
                "7,2",
                "7♥ 2",
                "7♥️2",
                "seven two",
                "7 marble 2",
                "7 hit",
                "7 blue",
                "7h 2",
                "7 :hearts: 2",
            ],
            "7 · marble 2 hits Blue",
        ),
        (
            ["K", "king", "KING!", "Ｋ", "k♠", "♠K", "KH", "king of hearts", "a king", "K 4", "k out"],
            "K · marble 4 out",
        ),
        (
            [" Queen 3 ", "q3", "Q · marble 3 forward 12", "play queen with marble 3"],
            "Q · marble 3 forward 12",
        ),
        (["ace out", "A 4"], "A · marble 4 out"),
        (["10 3", "１０　３", "ten 3"], "10 · marble 3 forward 10"),
    ],
)
def test_text_that_fits_one_play(texts, label):
    for text in texts:
        assert meant(SEAT, text) == [label], text


@pytest.mark.parametrize(("text", "count"), [("7", 2), ("ace", 4), ("a forward", 3)])
def test_text_that_fits_several_gives_them_all(text, count):
    assert len(meant(SEAT, text)) == count


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("9", "You don't hold a 9"),
        ("7 1", "needs 3 to 6"),
        ("１０　２", "would land on your own"),
        ("K 2", "A King only brings"),
        ("7 2 3", "I can't read"),
        ("7 home", "can't be played that way"),
        ("discard 7", "You have a play"),
        *(
            (text, "I can't read")
            for text in ["", "72", "1", "marble 2 7", "7 or K", "not K", "K?", "7 2 banana", "9" * 5000, "٧"]
        ),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_play(SEAT, text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("7 1+3 2+4", "7 · marble 1 +3, marble 2 +4"),
        ("7 2+4 1+3", "7 · marble 2 +4, marble 1 +3"),
        ("7 1+7", "7 · marble 1 forward 7"),
        ("J swap 1 blue 2", "J · swap marble 1 with Blue 2, gains 35"),
        ("joker 2+10", "Joker · marble 2 forward 10, hits Blue"),
        ("🃏 out", "Joker · marble 3 out"),
    ],
)
def test_house_rules_can_be_typed(text, label):
    assert meant(HOUSE, text) == [label]


def test_a_card_that_cannot_play_is_discarded_only_when_asked():
    stuck = view("2 9 9 J Q")
    assert read_discard(stuck, " Jack♣ ").rank is Rank.JACK
    assert meant(stuck, "discard 9") == ["Discard 9"]
    for refuse, text in ((read_play, "9"), (read_discard, "K"), (read_discard, "2 9")):
        with pytest.raises(Refusal):
            refuse(stuck, text)


def reachable(seat, choices, taps=1):
    assert taps <= 7, "card, split, how many in all, marble, near or far, how far, other marble"
    assert len(choices) <= (6 if taps == 1 else 10)
    labels = [choice_label(seat, choice) for choice in choices]
    assert len(set(labels)) == len(labels)
    assert max(map(len, labels)) <= 77
    for choice in choices:
        yield from reachable(seat, menus.inside(choice), taps + 1) if isinstance(choice, Group) else [choice]


def test_every_play_is_within_reach_and_its_label_reads_back():
    rng, most = random.Random(1), 0
    for _ in range(400):
        fields = crowded_position(rng)
        if rng.random() < 0.3:
            fields["rules"] |= {"jokers": True, "split_seven": True, "jack_swaps": True, "king_moves": True}
            fields["hand"] = ["JOKER", "7", "J", "A", "K"]
        try:
            seat = read_view(fields)
        except InvalidPosition:
            continue
        assert set(reachable(seat, menus.top_level(seat.actions))) == set(seat.actions)
        action = rng.choice(seat.actions)
        assert read_play(seat, action_label(seat, action)) == [action]
        most = max(most, len(seat.plays))
    assert most > 150


@pytest.mark.slow
def test_every_label_reads_back_under_any_rules():
    rng, labels = random.Random(2), []
    seats = [
        view("7", orange=[46, 53]),
        view("A", orange=["centre"]),
        view("3", teams=True, orange=[5], green=[], blue=[8], yellow=[]),
    ]
    for _ in range(500):
        with contextlib.suppress(InvalidPosition):
            seats.append(read_view(crowded_position(rng)))
    for seat in seats:
        for action in seat.actions:
            labels.append(action_label(seat, action))
            assert read_play(seat, labels[-1] + rng.choice(["", " ⚠️"])) == [action], labels[-1]
    phrases = (
        "Discard|near home|to a corner|gains|loses|deeper home|, home|hits your own|hits partner|, hits|"
        "backs out of home|into the centre|out of the centre|+|Joker"
    )
    assert [phrase for phrase in phrases.split("|") if not any(phrase in label for label in labels)] == []


@pytest.mark.parametrize(
    ("seat", "text"),
    [
        (SEAT, "7 · marble 2 hits partner Blue"),
        (SEAT, "7 · marble 2 hits your own 3"),
        (SEAT, "7 · marble 3 forward 7 to a corner"),
        (SEAT, "A · marble 2 1 deeper home"),
        (SEAT, "Q · marble 3 forward -12"),
        (view("4", orange=[20]), "4 · marble 1 back 4, near home"),
        (HOUSE, "J · swap marble 1 with Blue 2, gains 34"),
        (HOUSE, "J · swap marble 1 with Blue 2, loses 35"),
    ],
)
def test_a_label_that_is_untrue_of_this_board_is_refused(seat, text):
    with pytest.raises(Refusal):
        read_play(seat, text)


@pytest.mark.parametrize(
    "text",
    ["7 1+3 2+4", "J swap 1 blue 2", "joker 2+10", "joker out", "joker 2 as a 10", "7 marble 1 forward 7"],
)
def test_the_released_parts_of_the_reader_agree_with_the_whole(text):
    (reading,) = reasonable(HOUSE.position.rules, every_reading(HOUSE, text))
    found = [play for play in HOUSE.plays if fits(HOUSE, reading, play)]
    assert found == read_play(HOUSE, text)
    assert spells_out(HOUSE, reading, found[0])


def test_the_released_words():
    assert list(phrases("Queen marble two", [])) == [Phrase((Rank.QUEEN, Word.MARBLE, 2))]
    assert list(phrases("queen banana", [])) == []
    assert (finished("que"), finished("queen"), finished("ba")) == ("queen", None, "back")
    assert with_colours("9 hits Ben", {"Ben": Colour.BLUE, "Hits": Colour.GREEN}) == "9 hits blue"
    assert read_versions(read_play, SEAT, ["banana", "K", "king"]) == read_play(SEAT, "K")


def test_every_house_rule_has_its_wording():
    assert list(HOUSE_WORDING) == list(HOUSE_RULES)
    assert all(len(each.summary) <= 100 for each in HOUSE_WORDING.values())
