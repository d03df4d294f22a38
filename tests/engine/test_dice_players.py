"""The computer players with a die, their advice and review, and the trainer's copy of the game."""

import random
from collections import Counter
from functools import partial
from itertools import pairwise

import numpy as np
import pytest

from engine import DIE, Board, Colour, Discard, Kind, Rules, SeatView, legal_plays
from engine.notation import read_view
from engine.players import Level, Reason, advise, chances, chances_of_many, choose
from engine.players.dice_network import Weights, evaluate, seating, trained
from engine.players.match import play_game
from engine.players.outcomes import position_after
from engine.review import Request, clear_cost, review
from tests.engine.dice_referee import dice_position
from tests.engine.test_dice import DICE, logged_game, rolled
from tests.positions import view
from training.dice.games import Games
from training.dice.learner import Lesson, gradients

QUICK = Rules(game="dice", house=frozenset({"quick"}))
LEVELS = [Level.EASY, Level.NORMAL, Level.HARD, Level.EXPERT]


def seats(count, seed=0):
    rng = random.Random(seed)
    return [read_view(dice_position(rng)) for _ in range(count)]


def test_every_level_plays_legally_at_any_table_and_the_expert_takes_its_best_chance():
    rng = random.Random(0)
    for seat in seats(120):
        assert all(choose(level, seat, rng) in seat.actions for level in Level)
        rated = chances(seat)
        assert all(0 <= chance <= 1 for chance in rated)
        assert rated[seat.actions.index(choose(Level.EXPERT, seat, rng))] == max(rated)


def test_views_of_any_games_can_be_rated_together():
    views = [*seats(3), view("A 5", orange=[3]), *seats(3), rolled(1, orange=[5])]
    for together, alone in zip(chances_of_many(views), map(chances, views), strict=True):
        assert together == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    seat = rolled(1, rules="quick", orange=[54, "home2"], blue=[50])
    assert position_after(seat, choose(level, seat, random.Random(0))).winners == (Colour.ORANGE,)
    assert max(chances(seat)) == 1


def test_chances_do_not_depend_on_the_colour_or_on_the_marbles_numbers():
    orange = rolled(3, orange=[5, 20, "home4"], blue=[2, 33])
    blue = rolled(3, turn="blue", blue=["home4", 48, 33], orange=["start", 5, 30])
    assert sorted(chances(orange)) == pytest.approx(sorted(chances(blue)), abs=1e-5)


def test_a_six_is_worth_its_second_roll():
    stuck = {"rules": "quick", "orange": [54, "home2"], "blue": [26, "home2"]}
    # Neither can use a 5 or a 6, and they are level, so whoever rolls next is ahead.
    assert chances(rolled(6, **stuck))[0] > 0.5 > chances(rolled(5, **stuck))[0]


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("expert", "greedy"), ("normal", "easy"), ("greedy", "easy")]
)
def test_the_stronger_level_wins_more(stronger, weaker):
    results = [play_game(DICE, [Level(stronger), Level(weaker)], 1, number) for number in range(20)]
    assert sum(result.winners == (0,) for result in results) >= 12


def can_be_hit(position, marble):
    rivals = set(position.colours) - set(position.side(marble.colour))
    plays = [play for rival in rivals for face in DIE for play in legal_plays(position, rival, [face.rank])]
    return any(step.hit == marble for play in plays for step in play.steps)


def test_advice_is_the_experts_choice_with_a_true_reason():
    given = Counter()
    for seat in seats(400, seed=1):
        advice = advise(seat)
        action, reason, marble = advice[:3]
        before, after, shape = seat.position, position_after(seat, action), seat.position.rules.shape
        assert action == choose(Level.EXPERT, seat, random.Random(0))
        given[reason] += 1
        match reason:
            case Reason.MUST_PASS | Reason.RATHER_PASSES:
                assert isinstance(action, Discard) and bool(seat.plays) == (reason is Reason.RATHER_PASSES)
            case Reason.HITS:
                assert marble in action.hits and marble.colour not in before.side(seat.colour)
            case Reason.HOPS:
                assert action.steps[0].hops and advice.steps >= shape.arm
            case Reason.LANDS_ON_STAR:
                assert Kind.HOP in {play.steps[0].kind for play in alone(after, marble).plays}
            case Reason.LEAVES_CENTRE:
                assert after.place(marble) == shape.centre_exit(marble.colour)
            case Reason.ESCAPES_A_ROLL | Reason.CLEAR_OF_A_ROLL:
                assert not can_be_hit(after, marble)
                assert can_be_hit(before, marble) or reason is Reason.CLEAR_OF_A_ROLL
            case Reason.ONLY_PLAY:
                assert list(seat.actions) == [action]
    told = [Reason.MUST_PASS, Reason.HITS, Reason.HOPS, Reason.LANDS_ON_STAR, Reason.ESCAPES_A_ROLL]
    assert all(given[reason] for reason in told)
    of_cards = [Reason.NO_PLAY, Reason.ENTERS_CENTRE, Reason.SAVES_CARD, Reason.ESCAPES, Reason.STAYS_CLEAR]
    assert not any(given[reason] for reason in of_cards)


def alone(position, marble):
    """A roll of 1 for this marble, on an empty board."""
    marbles = [()] * len(position.marbles)
    marbles[marble.colour] = (position.place(marble),)
    rules = Rules(position.rules.board, False, position.rules.shortcut, game="dice", arm=position.rules.arm)
    return SeatView(position._replace(rules=rules, marbles=tuple(marbles)), marble.colour, DIE[:1])


def test_missing_a_hit_on_a_marble_that_is_about_to_win_is_clearly_bad():
    seat = rolled(2, rules="quick", orange=[23, 40], blue=[25, "home4"])
    hit, other = seat.plays
    assert clear_cost(seat, hit) == 0 and clear_cost(seat, other) > 0.3


def test_a_review_blames_random_play_and_not_the_experts():
    def reviewed(level):
        log, history = logged_game(DICE, 2, 5, partial(choose, level))
        colours = history[0][0].position.colours
        return review(Request(DICE, colours, log, ((Colour.ORANGE, range(len(log))),))), history[-1][0]

    (careless, _), (careful, end) = reviewed(Level.RANDOM), reviewed(Level.EXPERT)
    assert careless.mistakes and careless.accuracy < 90
    assert careful.choices > 10 and careful.accuracy == 100
    assert careful.chances[end.position.winners][-1] == 1
    assert 0.02 < abs(careful.luck) < 2


@pytest.mark.parametrize(
    ("rules", "players"),
    [(QUICK, 3), (Rules(Board.STAR, True, house=frozenset({"quick", "threes"}), game="dice", arm=16), 6)],
)
def test_the_trainer_plays_the_engines_game(rules, players):
    table = seating(rules, rules.board.default_seats(players))
    games, history = Games(table, 1, np.random.default_rng(0)), logged_game(rules, players, 2)[1]
    for (game, _), (following, _) in pairwise(history[:-1]):
        seat = game.turn_view
        games.spots, games.turn = table.spots([game.position]), np.array([table.colours.index(game.turn)])
        outcomes = games.outcomes(np.array([[face in seat.hand for face in DIE]]))
        wanted = table.spots([position_after(seat, action) for action in seat.actions])
        assert sorted(outcomes.spots.T.tolist()) == sorted(wanted.T.tolist())
        assert set(outcomes.turn) == {table.colours.index(following.turn)}


def test_the_gradients_are_the_slopes_of_the_loss():
    table, rng = seating(Rules(teams=True, game="dice"), Board.CROSS.colours), np.random.default_rng(0)
    spots, turn = rng.integers(len(table.board.spots), size=(4, 4, 6)), rng.integers(4, size=6)
    weights, targets = Weights(*(each.astype(float) for each in trained())), np.tile([[0.3], [0.7]], (2, 6))

    def loss(name, change):
        moved = weights._replace(**{name: getattr(weights, name) + change})
        return -(targets * np.log(evaluate(moved, table, spots, turn).chances))[:2].sum()

    for name, slope in gradients(weights, Lesson(table, spots, turn, targets))._asdict().items():
        nudge = rng.normal(0, 1e-7, slope.shape)
        assert (loss(name, nudge) - loss(name, -nudge)) / 2 == pytest.approx((slope * nudge).sum(), rel=1e-3)
