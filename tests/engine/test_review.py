"""The review's method, tried on computer players."""

import random
import statistics
from dataclasses import replace

import pytest

from benchmarks.review import played
from engine import Colour, Rules
from engine.legal import legal_spellings
from engine.log import replay
from engine.players import NOISE, Level, chances
from engine.review import Decision, Grade, TooCostly, accuracy, bounded_review, clear_cost, review

QUICK = Rules(house=frozenset({"quick"}))


@pytest.fixture(scope="module")
def careless():
    return played(Rules(), 2, Level.RANDOM, 1)


def test_the_expert_loses_almost_nothing_and_an_easy_player_much():
    expert, easy = (
        statistics.fmean(review(played(Rules(), 2, level, seed)).cost for seed in range(3))
        for level in (Level.EXPERT, Level.EASY)
    )
    assert expert < 0.02
    assert easy > 0.1


@pytest.mark.parametrize(
    "rules",
    [QUICK, pytest.param(replace(QUICK, house=QUICK.house | {"rounds"}), marks=pytest.mark.slow)],
)
def test_luck_averages_zero_and_goes_with_winning(rules):
    reviews = [review(played(rules, 2, Level.NORMAL, seed)) for seed in range(40)]
    luck = [each.luck for each in reviews]
    assert abs(statistics.fmean(luck)) < 3 * statistics.stdev(luck) / len(luck) ** 0.5
    assert statistics.correlation(luck, [each.chances[Colour.ORANGE,][-1] for each in reviews]) > 0.1


def test_the_mistakes_are_the_players_own_costliest_and_beyond_noise(careless):
    made = review(careless)
    costs = []
    for (game, _), entry in zip(replay(*careless[:3]), careless.log[1:], strict=False):
        if game.turn is Colour.ORANGE:
            rated = chances(game.turn_view)
            costs.append(max(rated) - rated[game.turn_view.actions.index(entry.action)])
    costs = sorted((each for each in costs if each > NOISE), reverse=True)
    assert [each.cost(each.played) for each in made.mistakes] == pytest.approx(costs[:3], abs=1e-4)
    assert made.cost == pytest.approx(sum(costs), abs=1e-3)
    assert {each.view.colour for each in made.mistakes} == {Colour.ORANGE}


def test_turns_not_laid_by_hand_or_not_theirs_are_not_held_against_them(careless):
    automatic = review(careless._replace(log=[each._replace(draw_at_once=True) for each in careless.log]))
    assert (automatic.choices, automatic.cost, automatic.mistakes) == (0, 0, [])

    whole = review(careless)
    worst = whole.mistakes[0].turn
    left_early = review(careless._replace(sittings=((Colour.ORANGE, range(worst)),)))
    assert all(each.turn < worst for each in left_early.mistakes)
    assert left_early.cost < whole.cost


@pytest.mark.parametrize("house", [{"quick"}, {"quick", "rounds", "exchange", "split_seven", "jack_swaps"}])
def test_the_sides_chances_add_up_and_end_with_the_winner(house):
    request = played(Rules(teams=True, house=frozenset(house)), 4, Level.EASY, 2)
    made, (end, _) = review(request), list(replay(*request[:3]))[-1]
    assert [sum(each) for each in zip(*made.chances.values(), strict=True)] == pytest.approx(
        [1] * (end.turns_played + 1)
    )
    assert made.chances[end.position.winners][-1] == 1
    assert made.turning_points
    assert all(each.after > each.before for each in made.turning_points)


def test_accuracy_runs_from_0_to_100_and_is_the_same_for_the_same_play_kept_up_longer(careless):
    assert [accuracy(cost) for cost in (0, 1e-6, 0.01, 0.04, 1)] == [100, 99, 77, 36, 0]
    made = review(careless)
    assert made._replace(choices=4 * made.choices, cost=4 * made.cost).accuracy == made.accuracy < 100
    assert made._replace(choices=0, cost=0).accuracy is None


def test_playing_out_a_lost_game_does_not_raise_accuracy(careless):
    made = review(careless)
    twice_as_long = {side: line + line[-1:] * len(line) for side, line in made.chances.items()}
    assert made._replace(chances=twice_as_long, choices=2 * made.choices).accuracy == made.accuracy


@pytest.mark.slow
def test_better_players_are_more_accurate():
    means = [
        statistics.fmean(review(played(Rules(), 2, level, seed)).accuracy for seed in range(30))
        for level in (Level.RANDOM, Level.EASY, Level.NORMAL, Level.HARD)
    ]
    assert means == sorted(set(means))


def test_a_choice_is_graded_by_its_cost(careless):
    view = next(game.turn_view for game, _ in replay(*careless[:3]) if len(game.turn_view.actions) == 4)
    decision = Decision(0, view, [0.5, 0.48, 0.45, 0.3], view.actions[0])
    assert [*map(decision.grade, view.actions)] == [Grade.GOOD, Grade.GOOD, Grade.SLIP, Grade.BLUNDER]


def test_a_game_past_the_bound_is_refused_before_anything_is_weighed(careless, monkeypatch):
    assert bounded_review(careless) == review(careless)
    monkeypatch.delattr("engine.review.chances_of_many")
    with pytest.raises(TooCostly, match="over 500 actions"):
        review(careless, 500)
    monkeypatch.setattr("engine.review.MOST_WORK", 500)
    assert bounded_review(careless) is None


def test_every_spelling_of_a_play_can_be_judged():
    rules = Rules(teams=True, house=frozenset({"split_seven", "jack_swaps", "jokers"}))
    games = [game for game, _ in replay(*played(rules, 4, Level.EASY, 3)[:3]) if not game.over]
    unlisted = [
        (view, play)
        for view in (game.turn_view for game in games)
        for play in legal_spellings(view.position, view.colour, view.ranks)
        if view.plays and play not in view.actions
    ]
    for view, play in random.Random(1).sample(unlisted, 60):
        assert 0 <= clear_cost(view, play) <= 1
