from dataclasses import replace
from itertools import islice

import pytest

from benchmarks.expert import TABLES as MATCH_TABLES
from benchmarks.expert import expert_wins
from engine import Rules
from engine.players import NOISE, Level, chances, chances_of_many
from engine.players.match import play_game
from tests.engine.test_players import TABLES, WAITING, orange_view, turns

THREE_HOME = ["home4", "home3", "home2"]


def test_views_of_mixed_tables_are_rated_together_as_they_are_alone():
    games = zip(
        *(turns(*table) for table in (TABLES[0], (Rules(), 2), (Rules(), 3), TABLES[6])), strict=False
    )
    views = [game.turn_view for each in islice(games, 70) for game in each]
    views.insert(5, replace(views[0], hand=()))
    views.insert(9, replace(views[0], exchanging=True))
    together = chances_of_many(views)
    assert together[5] == together[9] == chances_of_many([]) == []
    for view, rated in zip(views, together, strict=True):
        assert len(rated) == len(view.actions) and all(0 < chance <= 1 for chance in rated)
        assert rated == pytest.approx(chances(view), abs=1e-4)


def test_only_a_win_is_certain():
    view = orange_view("2 4", [53, *THREE_HOME])
    wins, backs_up = chances(view)
    assert wins == 1 > backs_up > 0.8


def test_a_side_far_behind_has_little_chance():
    assert max(chances(orange_view("9 Q 8 J 10", WAITING, [25, *THREE_HOME]))) < 0.1


@pytest.mark.parametrize(("rules", "players"), [TABLES[0], (Rules(), 3), (Rules(), 4), TABLES[4], TABLES[5]])
def test_the_sides_start_about_level(rules, players):
    firsts = [next(turns(rules, players, seed)).turn_view for seed in range(40)]
    mean = sum(map(max, chances_of_many(firsts))) / len(firsts)
    assert mean == pytest.approx(1 / len(firsts[0].position.sides), abs=0.06)


def test_passing_up_a_way_home_costs_more_than_the_noise():
    goes_home, wanders = chances(orange_view("6 4", [52, *WAITING[:3]], [45, *WAITING[:3]]))
    assert goes_home - wanders > NOISE


def test_no_gift_is_rated_as_a_mistake():
    view = replace(orange_view("K 9 4", WAITING, green=WAITING, yellow=WAITING), must_give=True)
    assert len(chances(view)) == 3 and len(set(chances(view))) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["quick", "tock"])
def test_the_benchmark_plays_the_games_that_the_levels_would(name):
    rules, players = MATCH_TABLES[name]
    levels = [Level.EXPERT, Level.HARD] * (players // 2)
    one_by_one = [0 in play_game(rules, levels, 1, number).winners for number in range(8)]
    assert expert_wins(rules, players, 1, range(8)) == one_by_one
