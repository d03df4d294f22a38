"""The game with a die: its moves, its turns, its refusals and its log."""

import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest

from data.codec import Codec
from data.format import GAME, MOVE
from data.records import Options
from engine import (
    CENTRE,
    DIE,
    Board,
    Discard,
    DrawMode,
    Fold,
    Game,
    Give,
    IllegalPlay,
    Kind,
    Marble,
    MeaninglessOption,
    Rank,
    Rules,
    Shortcut,
    meaningless,
    read_card_table,
    shuffler,
    without_meaningless,
)
from engine.log import Entry, Recorder, replay
from engine.notation import InvalidPosition, read_view, write_action, write_after
from engine.refusals import why_not, why_not_pass
from engine.rolls import Rolls, count_rolls
from tests.engine.dice_referee import DiceReferee, dice_position
from tests.engine.referee import summary
from tests.positions import view

DICE = Rules(game="dice")
ORANGE, GREEN, BLUE, YELLOW = Board.CROSS.colours


def rolled(pips, **position):
    return view(str(pips), game="dice", **position)


def loaded(*pips):
    """A die that shows these faces, and fails if it is rolled again."""
    faces = iter(pips)
    return lambda _: (DIE[next(faces) - 1],)


def game_at(seat):
    hands = tuple(seat.hand if colour == seat.colour else () for colour in seat.position.rules.board.colours)
    return Game(seat.position, hands, (), (), seat.colour)


def logged_game(rules, players, seed, choose=lambda seat, rng: rng.choice(seat.actions)):
    """The log of a whole game, and the game and move after each of its entries."""
    rng = random.Random(seed)
    shuffle = Recorder(shuffler(rng))
    game, _ = Game.deal(rules, rules.board.default_seats(players), shuffle)
    log, history = [Entry(shuffles=shuffle.outcomes)], [(game, None)]
    while not game.over:
        action, shuffle = choose(game.turn_view, rng), Recorder(shuffler(rng))
        game, move = game.apply(action, shuffle)
        log.append(Entry(action, shuffles=shuffle.outcomes))
        history.append((game, move))
    return log, history


def dice_refusals(positions=150):
    rng, reasons = random.Random(2), []
    for seat in [rolled(3), *(read_view(dice_position(rng)) for _ in range(positions))]:
        position, (rank,) = seat.position, seat.ranks
        marbles = [None, *(marble for colour in position.colours for marble in position.marbles_of(colour))]
        reasons += [why_not(position, seat.colour, [rank], rank, marble) for marble in marbles]
        reasons.append(why_not(position, seat.colour, [rank], Rank(rank % 6 + 1)))
        reasons += [why_not_pass(position, [rank], way) for way in (Fold(), Discard(rank), Discard(Rank.ACE))]
    with pytest.raises(MeaninglessOption) as caught:
        Rules(game="dice", house=frozenset({"jokers"}))
    return [*reasons, caught.value.reason]


def test_the_engine_agrees_with_a_second_referee():
    rng, seen = random.Random(1), Counter()
    # Chance all but never leaves a shortcut as the only play.
    walled = {"board": 6, "teams": False, "rules": {"game": "dice", "blocking_start": True}, "turn": "orange"}
    walled["marbles"] = {"orange": [61, 65, "home3", "home4"], "white": [70, "start", "start", "start"]}
    for fields in [*(dice_position(rng) for _ in range(1500)), walled | {"roll": 6}]:
        seat, (outcomes, may_pass) = read_view(fields), DiceReferee(fields).verdict()
        found = [summary(write_after(seat.position.after(play.steps))["after"]) for play in seat.plays]
        assert sorted(found) == sorted(outcomes), fields
        assert list(seat.actions[len(found) :]) == [Discard(seat.ranks[0])] * may_pass, fields
        seen.update(step.kind for play in seat.plays for step in play.steps)
        seen["declinable"] += may_pass and bool(found)
    assert min(seen[each] for each in ("hop", "enter_centre", "leave_centre", "bump")) >= 5
    assert seen["declinable"]


@pytest.mark.parametrize(
    ("seat", "paths"),
    [
        (rolled(3, orange=[5]), {(6, 7, 8): 0, (19, 20, 21): 1, (19, 33, 34): 2, (19, 33, CENTRE): 2}
         | {(19, 33, 47): 3}),
        (rolled(3, orange=[33]), {(34, 35, 36): 0, (47, 48, 49): 1}),
        (rolled(2, orange=[4]), {(5, 6): 0, (5, CENTRE): 0}),
        (rolled(2, turn="blue", blue=[47]), {(48, 49): 0, (5, 6): 1, (5, CENTRE): 1, (5, 19): 2}),
        (rolled(4, orange=[5], shortcut="off"), {(6, 7, 8, 9): 0}),
    ],
)  # fmt: skip
def test_a_step_says_how_much_of_its_path_was_hopped(seat, paths):
    assert {play.steps[0].path: play.steps[0].hops for play in seat.plays} == paths


def test_walking_past_hole_0_into_the_centre_is_no_hop():
    seat = view("8", shortcut="exact", turn="blue", blue=[54])
    assert [(play.steps[0].target, play.steps[0].hops) for play in seat.plays] == [(6, 0), (CENTRE, 0)]


def test_a_hop_may_be_declined_but_leaving_the_centre_may_not():
    seat = rolled(6, orange=[33, 34, "home3", "home4"], blue=[39])
    with pytest.raises(IllegalPlay, match="You have a move, so you can't pass"):
        game_at(seat).apply(Discard(Rank.SIX), loaded())
    walled = rolled(6, board=6, orange=[61, 65, "home3", "home4"], white=[70], rules="blocking_start")
    hop, passing = walled.actions
    assert (hop.steps[0].kind, hop.steps[0].target, passing) == (Kind.HOP, 80, Discard(Rank.SIX))
    centre = rolled(1, orange=["centre", "home2", "home3", "home4"])
    assert sorted(play.steps[0].target for play in centre.actions) == [5, 19, 33, 47]


def test_tied_leaders_roll_again_and_the_first_turn_has_a_roll_of_its_own():
    game, rounds = Game.deal(DICE, Board.CROSS.colours, loaded(5, 2, 5, 1, 3, 4, 2))
    assert [{colour: int(face.rank) for colour, face in each} for each in rounds] == [
        {ORANGE: 5, GREEN: 2, BLUE: 5, YELLOW: 1},
        {ORANGE: 3, BLUE: 4},
    ]
    assert [game.view(colour).roll for colour in Board.CROSS.colours] == [None, None, 2, None]
    assert game.turn is BLUE and game.view(ORANGE).actions == []


def test_a_six_rolls_again_used_or_not():
    game = game_at(rolled(6, orange=[53, "home2", "home3", "home4"]))
    for pips in (6, 6, 6, 5):
        game, move = game.apply(Discard(Rank.SIX), loaded(pips))
        assert (game.turn, game.turn_view.roll, move.card, move.play) == (ORANGE, pips, DIE[5], None)
    assert game.apply(Discard(Rank.FIVE), loaded(1))[0].turn is BLUE


def test_a_six_that_finishes_a_team_player_rolls_again_for_the_teammate():
    seat = rolled(6, teams=True, orange=[49, "home2", "home3", "home4"], blue=[30])
    game, _ = game_at(seat).apply(seat.plays[0], loaded(2))
    assert game.turn is ORANGE
    assert [play.steps[0].marble for play in game.turn_view.plays] == [Marble(BLUE, 1)]


@pytest.mark.parametrize(
    ("rules", "players"),
    [(DICE, 3), (Rules(Board.STAR, True, house=frozenset({"quick", "threes"}), game="dice", arm=16), 6)],
)
def test_a_stored_log_replays_and_holds_no_roll_before_it_is_due(rules, players):
    log, history = logged_game(rules, players, seed=3)
    codec, seats = Codec(Entry), rules.board.default_seats(players)
    assert list(replay(rules, seats, [codec.load(codec.dump(entry)) for entry in log])) == history
    assert [len(entry.shuffles) for entry in log[1:]] == [1] * (len(log) - 2) + [0]
    for (before, _), (game, move) in pairwise(history):
        assert (GAME.read(GAME.write(game)), MOVE.read(MOVE.write(move))) == (game, move)
        assert (game.deck, game.discards, sum(map(len, game.hands))) == ((), (), not game.over)
        assert move.card.is_roll and not (move.reshuffled or move.dealt)
        assert (game.turn == before.turn) == (move.card.rank == 6 or game.over)
    counted = Counter((move.colour, int(move.card.rank)) for _, move in history[1:])
    assert count_rolls(rules, seats, log) == {
        colour: Rolls(tuple(counted[colour, pips] for pips in range(1, 7))) for colour in seats
    }


def test_every_face_is_as_likely_after_every_other():
    rolls = [move.card for seed in range(10) for _, move in logged_game(DICE, 4, seed)[1][1:]]
    pairs = Counter(pairwise(rolls))
    assert len(rolls) > 3000
    assert all(Rolls(tuple(pairs[first, then] for then in DIE)).likelihood > 0.001 for first in DIE)


@pytest.mark.parametrize("count", [12, 150])
def test_about_one_fair_player_in_a_hundred_is_called_unusual(count):
    rng = random.Random(count)
    tallies = [Counter(rng.choices(range(6), k=count)) for _ in range(4000)]
    unusual = sum(not Rolls(tuple(each[face] for face in range(6))).is_ordinary for each in tallies)
    assert 20 <= unusual <= 60


def test_the_likelihood_of_some_counts():
    assert Rolls((0,) * 6).is_ordinary and Rolls((10,) * 6).likelihood == 1
    assert Rolls((5, 8, 9, 8, 10, 20)).likelihood == pytest.approx(0.0199, abs=1e-4)
    assert not Rolls((20, 20, 20, 20, 20, 0)).is_ordinary
    with pytest.raises(ValueError, match="cards is not played with a die"):
        count_rolls(Rules(), [ORANGE, BLUE], [])


@pytest.mark.parametrize(
    ("name", "option"),
    [
        *(
            (name, {"house": frozenset({name})})
            for name in ("jokers", "rounds", "exchange", "king_moves", "jack_swaps", "split_seven")
        ),
        ("cards", {"cards": read_card_table("8=-8")}),
        ("draw", {"draw": DrawMode.MANUAL}),
    ],
)
def test_an_option_with_no_meaning_is_refused_by_name_or_dropped(name, option):
    with pytest.raises(MeaninglessOption) as caught:
        Rules(game="dice", **option)
    assert (
        pickle.loads(pickle.dumps(caught.value)).reason == f"“{name}” has no meaning in the game with a die"
    )
    quick = frozenset({"quick"})
    left_over = Options(game="dice", **option | {"house": quick | option.get("house", set())})
    assert meaningless(left_over) == [name]
    assert without_meaningless(left_over) == Options(game="dice", house=quick)
    assert without_meaningless(Options(**option)) == Options(**option)


def test_both_ways_into_the_centre_mean_on():
    assert Rules(shortcut=Shortcut.EXACT, game="dice") == DICE


def test_no_refusal_speaks_of_cards():
    for reason in dice_refusals():
        assert not any(word in reason for word in ("Ace", "hold", "discard", "fold", "your card")), reason
        assert not any({"rank", "a_card", "cards"} & facts.keys() for _, facts in reason.parts)
    game = game_at(rolled(3))
    for attempt in (
        lambda: game.draw(ORANGE, loaded()),
        lambda: game.give(ORANGE, Rank.THREE),
        lambda: game.apply(Give(ORANGE, Rank.THREE), loaded()),
        lambda: game.apply(Fold(), loaded()),
    ):
        with pytest.raises(IllegalPlay, match="played with a die, so there are no cards"):
            attempt()
    with pytest.raises(IllegalPlay, match="You didn't roll a 1"):
        game.apply(rolled(1).plays[0], loaded())


def test_a_hop_and_a_pass_as_json():
    seat = rolled(3, orange=[33], blue=[49])
    assert write_action(seat.plays[-1], DICE) == {
        **{"roll": 3, "colour": "orange", "from": 33, "to": 49},
        **{"hits": "blue", "hops": [47]},
    }
    assert write_action(Discard(Rank.THREE), DICE) == {"pass": True}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(({"roll": wrong}, '"roll" must be a whole number from 1 to 6') for wrong in (0, 7, "5", True, 2.0)),
        ({}, '"roll" is missing'),
        ({"hand": ["5"]}, '"roll" in place of "hand"'),
        ({"roll": 1, "rules": {"game": "dice", "rounds": True}}, "“rounds” has no meaning"),
        ({"roll": 1, "rules": {"game": "dice", "cards": {"2": ["-2"]}}}, "“cards” has no meaning"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(change, cause):
    marbles = dict.fromkeys(["orange", "blue"], ["start"] * 4)
    with pytest.raises(InvalidPosition, match=cause):
        read_view({"board": 4, "rules": {"game": "dice"}, "turn": "orange", "marbles": marbles} | change)
