"""The C code that trains the expert gives the same answers as the engine and numpy."""

import shutil

import numpy as np
import pytest

from benchmarks.strength import PRESET_TABLES
from engine import Card, Position, Rank, Rules, SeatView
from engine.players.expert import expert_weights
from engine.players.features import describe
from engine.players.geometry import geometry
from engine.players.learned import load_weights, packaged_weights
from engine.players.network import evaluate
from engine.players.outcomes import wins
from training import expert
from training.learner import Lesson, chance, gradients, take_rows
from training.native.library import gradients_at
from training.native.room import NativeRoom
from training.tables import EXPERT_PLAIN_TABLES

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")]


def view_of(rules, players, game):
    geo, seats = geometry(rules), rules.board.default_seats(players)
    marbles = [()] * len(rules.board.colours)
    for colour, slots in zip(seats, game["slots"], strict=False):
        place_of = {geo.slot_of[colour, place]: place for place in geo.place_of.tolist()}
        marbles[colour] = tuple(place_of[slot] for slot in slots[: 2 if rules.house else 4])
    hand = tuple(Card(Rank(rank + 1), 0) for rank in game["hands"][game["turn"]])
    discards = tuple(Card(rank, 0) for rank in Rank for _ in range(game["discards"][rank - 1]))
    return SeatView(Position(rules, tuple(marbles)), seats[game["turn"]], hand, discards)


def flat(features):
    return np.hstack([array.reshape(len(array), -1) for array in features[:4]])


@pytest.mark.parametrize(("rules", "players"), [table[:2] for table in EXPERT_PLAIN_TABLES])
def test_a_whole_game_has_the_engines_actions_features_and_choices(rules, players):
    room, weights = NativeRoom(rules, players, 1, np.random.default_rng(0)), expert_weights()
    for _ in range(3000):
        game = room.games[0]
        cards = np.bincount(game["hands"][:players].ravel(), minlength=14) + game["deck"] + game["discards"]
        assert cards.tolist() == [4] * 13 + [0]
        view = view_of(rules, players, game)
        expected = describe([view], detailed=True)
        same = np.abs(flat(room.describe_turn(0))[:, None] - flat(expected)).max(axis=2) < 1e-4
        assert same.shape == (len(view.actions),) * 2 and same.any(axis=0).all() and same.any(axis=1).all()

        turn = room.take_turns([weights] * players)
        assert bool(turn.results) == any(wins(view, action) for action in view.actions)
        if turn.results:
            return
        assert turn.chances[0] == pytest.approx(chance(evaluate(weights, expected).log_odds).max(), abs=1e-4)
    pytest.fail("nobody won")


def test_gradients_are_numpys():
    lesson = NativeRoom(Rules(teams=True), 4, 3, np.random.default_rng(0)).play(expert_weights(), 60)
    rows = np.arange(0, 180, 7)
    expected = gradients(expert_weights(), Lesson(take_rows(lesson.features, rows), lesson.targets[rows]))
    for found, wanted in zip(gradients_at(expert_weights(), [(lesson, rows)]), expected, strict=True):
        assert wanted.any() and np.allclose(found, wanted, rtol=1e-3, atol=1e-5)


def test_other_rules_are_refused():
    with pytest.raises(ValueError, match="no house rule but quick"):
        NativeRoom(*PRESET_TABLES["tock"], 1, np.random.default_rng(0))


def test_the_expert_trains_at_a_plain_table_and_one_where_players_fold(tmp_path, monkeypatch):
    monkeypatch.setattr("training.expert.EXPERT_PLAIN_TABLES", [(Rules(), 2, 4)])
    monkeypatch.setattr("training.expert.EXPERT_OTHER_TABLES", [(*PRESET_TABLES["tock"], 3)])
    expert.train(1e-6, (1e-3, 1e-3), 0, None, tmp_path / "expert.npz")
    trained = load_weights(tmp_path / "expert.npz")
    assert [array.shape for array in trained] == [array.shape for array in expert_weights()]
    assert all(np.isfinite(array).all() for array in trained)
    assert trained.verdict[len(packaged_weights().verdict) :].any()
