import random
from itertools import islice

import numpy as np
import pytest

from engine import Card, Colour, Rank, Rules, SeatView, legal_plays
from engine.board import at_home
from engine.players.features import describe
from engine.players.geometry import HAND_NUMBER, NEVER, bit, geometry
from engine.players.learned import packaged_weights
from engine.players.network import Weights, evaluate
from tests.engine.test_players import QUICK_TEAMS, TABLES, WAITING, orange_view, turns
from training.__main__ import train
from training.learner import Learner, Lesson, chance, gradients, grown, initial_weights
from training.self_play import Room


def fewest_cards_home(position, hand):
    if at_home(position.marbles[Colour.ORANGE][0]):
        return 0
    fewest = NEVER
    for index, rank in enumerate(hand):
        for play in legal_plays(position, Colour.ORANGE, [rank]):
            if play.steps[0].number == 1:
                rest = hand[:index] + hand[index + 1 :]
                fewest = min(fewest, 1 + fewest_cards_home(position.after(play.steps), rest))
    return fewest


def test_plans_agree_with_a_search_by_the_rules_engine():
    geo, rng, found = geometry(Rules()), random.Random(0), set()
    for _ in range(150):
        place = rng.choice(["start", "centre", 0, 1, 3, 5, 19, 30, 41, 47, 52, 54])
        homed = rng.choice(["home4", "home3", "home2"])
        position = orange_view("A", [place, homed, "start", "start"]).position
        slot, blocker = geo.slot_of[Colour.ORANGE, list(position.marbles[Colour.ORANGE][:2])]
        hand = tuple(sorted(rng.choices(list(Rank)[:-1], k=4)))
        plan = geo.plans(np.array([HAND_NUMBER[hand]]), np.array([(blocker + 1) * geo.slots + slot]))[0]
        assert plan["to_home"] == fewest_cards_home(position, hand)
        found.add(plan["to_home"])
    assert found == {1, 2, 3, 4, NEVER}


def test_a_plan_names_the_draws_that_would_complete_it():
    geo = geometry(Rules())
    plan = geo.plans(np.array([HAND_NUMBER[Rank.FIVE, Rank.KING]]), np.array([geo.waiting]))[0]
    assert (plan["to_home"], plan["helpful_draws"]) == (NEVER, bit(Rank.FOUR))


def test_discards_change_the_danger():
    view = orange_view("2", [33, *WAITING[:3]], [30, "home4", "home3", "home2"])
    fives_gone = SeatView(view.position, view.colour, view.hand, tuple(Card(Rank.FIVE, s) for s in range(4)))
    exposed, safe = evaluate(packaged_weights(), describe([view, fives_gone])).log_odds
    assert safe > exposed


def test_a_batch_is_judged_as_its_views_are_alone():
    views = [game.turn_view for game in islice(turns(*TABLES[3]), 30)]
    alone = [evaluate(packaged_weights(), describe([view])).log_odds for view in views]
    together = evaluate(packaged_weights(), describe(views)).log_odds
    assert together == pytest.approx(np.concatenate(alone), abs=1e-4)


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    features = describe([game.turn_view for game in islice(turns(*TABLES[0]), 40, 46)])
    lesson = Lesson(features, rng.random(len(features.lead)))
    weights = Weights(*(array.astype(np.float64) for array in packaged_weights()))

    def loss(name, change):
        log_odds = evaluate(weights._replace(**{name: getattr(weights, name) + change}), features).log_odds
        return (np.logaddexp(0, log_odds) - lesson.targets * log_odds).sum()

    for name, gradient in gradients(weights, lesson)._asdict().items():
        nudge = 1e-8 * rng.normal(size=gradient.shape)
        slope = (loss(name, nudge) - loss(name, -nudge)) / 2
        assert slope == pytest.approx((gradient * nudge).sum(), rel=1e-3, abs=0)


def test_self_play_credits_the_winning_side_and_the_learner_fits_it():
    # A room plays a lap further than the turns it hands over.
    scout, length = Room(QUICK_TEAMS, 4, 1, random.Random(0)), 4
    while not scout.finished:
        scout.play(packaged_weights(), 1)
        length += 1
    lesson = Room(QUICK_TEAMS, 4, 1, random.Random(0)).play(packaged_weights(), length + 100)
    assert lesson.targets[length - 4 : length].tolist() == [0, 1, 0, 1]
    assert 0.2 < lesson.targets[length] < 0.8

    learner = Learner(initial_weights(lesson.features, np.random.default_rng(0)))

    def error():
        return np.square(chance(evaluate(learner.weights, lesson.features).log_odds) - lesson.targets).mean()

    untrained = error()
    for _ in range(40):
        learner.step([lesson], 3e-3)
    assert error() < untrained / 2


def test_training_writes_weights_that_the_player_can_use(tmp_path, monkeypatch):
    monkeypatch.setattr("training.__main__.HARD_TABLES", [(QUICK_TEAMS, 4, 2)])
    train(1, (1e-3, 1e-3), 0, None, tmp_path / "weights.npz")
    with np.load(tmp_path / "weights.npz") as arrays:
        trained = Weights(**arrays)
    assert [array.shape for array in trained] == [array.shape for array in packaged_weights()]
    assert trained.verdict.any()


def test_a_grown_network_starts_out_judging_as_hard_does():
    views = [game.turn_view for game in islice(turns(*TABLES[0]), 40, 60)]
    detailed = describe(views, detailed=True)
    wider = grown(packaged_weights(), detailed, (50, 70, 100, 40), np.random.default_rng(0))
    usual = evaluate(packaged_weights(), describe(views)).log_odds
    assert evaluate(wider, detailed).log_odds == pytest.approx(usual, abs=1e-4)
