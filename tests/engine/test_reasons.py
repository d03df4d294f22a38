"""A refusal is English text that also keeps its reasons and facts."""

import copy
import pickle
import random
from dataclasses import replace
from string import Formatter

import pytest

from engine import HOUSE_RULES, Colour, Discard, Fold, Game, IllegalPlay, Marble, Rank
from engine.notation import InvalidPosition, read_view
from engine.refusals import (
    EXCHANGE_FIRST,
    GAME_OVER,
    MUST_PLAY,
    NOTHING_TO_DRAW,
    NOTHING_TO_GIVE,
    Why,
    why_not,
    why_not_pass,
)
from engine.rulebook import Rulebook
from tests.engine.any_game import position_in
from tests.engine.test_card_table import MISTAKES, refusal_of
from tests.engine.test_dice import dice_refusals
from tests.engine.test_rules import crowded_position
from tests.positions import view

FACT_TYPES = dict.fromkeys(["number", "other", "most", "shared", "fewest", "roll"], int) | {
    "colour": Colour,
    "cards": tuple,
    "typed": str,
    "rank": Rank,
    "a_card": Rank,
}


def refusal(seat, marble=None):
    return why_not(seat.position, seat.colour, seat.ranks, seat.ranks[0], marble)


def test_every_reason_comes_up_with_just_the_facts_that_it_names():
    rng, explanations = (
        random.Random(4),
        [GAME_OVER, MUST_PLAY, NOTHING_TO_DRAW, EXCHANGE_FIRST, NOTHING_TO_GIVE],
    )
    explanations += map(refusal_of, MISTAKES)
    explanations += dice_refusals(60)
    explanations.append(refusal(view("2", rules="safe_start", orange=[26], blue=[28])))
    explanations.append(refusal(view("7", game="tock", orange=["home1"])))
    explanations.append(refusal(view("2", game="pegs", teams=True, orange=[10], blue=[12, 31])))
    stuck = view("J", game="dog", orange=[5])
    explanations.append(why_not_pass(stuck.position, stuck.ranks, Fold(), stuck.colour))
    for number in range(700):
        try:
            seat = read_view(crowded_position(rng) if number < 600 else position_in("pegs", rng))
        except InvalidPosition:
            continue
        marbles = [Marble(seat.colour, n) for n in range(1, 6)] + [
            Marble(c, 1) for c in seat.position.colours
        ]
        explanations += [refusal(seat, marble) for marble in [None, *marbles]]
        explanations.append(why_not(seat.position, seat.colour, seat.ranks, Rank.JOKER))
        explanations += [
            why_not_pass(seat.position, seat.ranks, way) for way in (Fold(), Discard(seat.ranks[0]))
        ]
    parts = [part for each in explanations for part in each.parts]
    assert {why for why, _ in parts} == set(Why) - {Why.OTHER}
    for why, facts in parts:
        places = {name: FACT_TYPES[name] for _, name, _, _ in Formatter().parse(why.value) if name}
        assert {name: type(fact) for name, fact in facts.items()} == places


def test_each_marble_gives_a_part_and_copies_keep_them():
    reason = refusal(view("9", orange=[52, "centre"]))
    for each in (reason, copy.copy(reason), copy.deepcopy(reason), pickle.loads(pickle.dumps(reason))):
        assert each == (
            "Marble 1 needs 3 to 6 to reach home. Marble 2 is in the centre, and only an Ace takes it out"
        )
        assert each.parts == (
            (Why.NEEDS_BETWEEN, {"number": 1, "fewest": 3, "most": 6}),
            (Why.IN_CENTRE, {"number": 2, "cards": (Rank.ACE,)}),
        )


def test_an_illegal_play_carries_its_reason():
    seat = view("2")
    with pytest.raises(IllegalPlay) as caught:
        Game(seat.position, (seat.hand, (), seat.hand, ()), (), (), seat.colour).apply(
            Discard(Rank.ACE), tuple
        )
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert str(error) == "You don't hold an Ace"
        assert error.reason.parts == ((Why.NOT_HELD, {"a_card": Rank.ACE}),)


def test_an_illegal_play_can_be_made_from_plain_text():
    error = IllegalPlay("Not {today}")
    assert str(error) == error.reason == "Not {today}"
    assert error.reason.parts == ((Why.OTHER, {"text": "Not {today}"}),)


def test_a_house_rule_may_object_in_plain_text(monkeypatch):
    class Frozen(Rulebook):
        def objection(self, position, step):
            return "Nothing {ever} moves"

    monkeypatch.setitem(HOUSE_RULES, "frozen", Frozen)
    seat = view("2", orange=[10, 20])
    seat.position = seat.position._replace(rules=replace(seat.position.rules, house=frozenset(["frozen"])))
    assert seat.plays == []
    assert refusal(seat) == "Nothing {ever} moves"
    assert refusal(seat).parts == ((Why.OTHER, {"text": "Nothing {ever} moves"}),)
