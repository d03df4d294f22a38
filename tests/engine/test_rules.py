"""Legal plays: the worked cases, and a second referee on random positions."""

import json
import random
from pathlib import Path

import pytest

from engine import HOME1, HOUSE_RULES, Colour
from engine.card_meanings import MEANINGS
from engine.notation import read_fields, read_view, write_action
from tests.engine.referee import HOME, NAMES, SHEET, Referee, summary

CASES = [json.loads(line) for line in (Path(__file__).parent / "rule-cases.jsonl").read_text().splitlines()]
PLACE_NAMES = {-1: "start", -2: "centre", **dict(enumerate(HOME, HOME1))}
FIRST_RULES = list(HOUSE_RULES)[:14]
FIRST_MEANINGS = [each for each in MEANINGS if not each.startswith(("share", "sweep", "jump"))]


def in_order(moves):
    return sorted(json.dumps(move, sort_keys=True) for move in moves)


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_case(case):
    view = read_view(read_fields(json.dumps(case)))
    assert in_order(map(write_action, view.plays)) == in_order(case["moves"])


def random_cards(rng, meanings=FIRST_MEANINGS):
    """A card table, as JSON, that can be finished."""
    likely = [*meanings, *["out", "-4", "+1", "swap", "hit"] * 4]
    cards = {
        card: list(dict.fromkeys(rng.choices(likely, k=rng.randint(1, 3))))
        for card in rng.sample([*SHEET, "JOKER"], rng.randint(1, 14))
    }
    for needed, card in zip(("out", "+1"), rng.sample(list(SHEET), 2), strict=True):
        cards[card] = list(dict.fromkeys([*cards.get(card, []), needed]))
    return cards


def crowded_position(rng):
    """Marbles bunched round one home entry, where the rules meet."""
    board = rng.choice([4, 6])
    rules = {name: rng.random() < 0.4 for name in FIRST_RULES} | {
        "shortcut": rng.choice(["ace", "exact", "off"])
    }
    if rng.random() < 0.6:
        rules["cards"] = random_cards(rng)
    teams = rng.random() < 0.5
    colours = NAMES[:board] if teams else rng.sample(NAMES[:board], rng.randint(2, board))
    turn = rng.choice(colours)
    near = 14 * rng.choice([NAMES.index(turn), NAMES.index(turn) + board // 2])
    free = [(near + offset) % (14 * board) for offset in range(-12, 16)] + ["centre"] * (
        rules["shortcut"] != "off"
    )
    rng.shuffle(free)
    marbles = {}
    for colour in colours:
        home, homing = rng.sample(HOME[:4], 4), rng.choice([0, 0.3, 0.6, 0.9])
        marbles[colour] = [
            home.pop() if rng.random() < homing else "start" if rng.random() < 0.25 else free.pop()
            for _ in range(2 if rules["quick"] else 4)
        ]
    deck = ["A", *map(str, range(2, 11)), "J", "Q", "K"] * 4 + ["JOKER"] * 2 * rules["jokers"]
    hand = rng.sample(deck, rng.choice([1, 1, 2, 5]))
    if rng.random() < 0.3:
        # Few ordinary plays, so that the last resorts come up.
        marbles[turn] = [at if at in HOME else "start" for at in marbles[turn][:-1]] + marbles[turn][-1:]
        hand = ["4", *hand[: rng.randint(0, 1)]]
        rules["stay_home"] = rng.random() < 0.15
    return {"board": board, "teams": teams, "rules": rules, "turn": turn, "hand": hand, "marbles": marbles}


@pytest.mark.parametrize("seed", range(3))
def test_the_engine_agrees_with_a_second_referee(seed):
    rng, last_resorts, bumps = random.Random(seed), 0, 0
    for _ in range(2000):
        fields = crowded_position(rng)
        if any(
            Referee(fields | {"turn": each}).mover(fields["marbles"]) is None for each in fields["marbles"]
        ):
            continue
        view = read_view(fields)
        outcomes = []
        for play in view.plays:
            after = view.position.after(play.steps).marbles
            named = {
                c: [PLACE_NAMES.get(at, at) for at in after[Colour[c.upper()]]] for c in fields["marbles"]
            }
            outcomes.append((play.rank.symbol, len(play.steps), summary(named)))
            last_resorts += play.last_resort
            bumps += play.is_bump
        # A bump can chance on a split's position. Any other play that repeats one is a fault.
        unbumped = [each for each, play in zip(outcomes, view.plays, strict=True) if not play.is_bump]
        assert len(unbumped) == len(set(unbumped)), fields
        assert set(outcomes) == Referee(fields).outcomes(), fields
        assert (len(view.actions) > len(view.plays)) == Referee(fields).may_pass(), fields
    assert last_resorts > 50
    assert bumps > 10
