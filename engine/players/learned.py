"""The hard player: it takes the action whose board and kept hand the network likes best."""

from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

import numpy as np

from engine.game import SeatView
from engine.players.features import Floats, describe
from engine.players.gifts import best_gift
from engine.players.network import Weights, evaluate
from engine.players.outcomes import wins
from engine.plays import Action
from engine.rules import Rules
from engine.variants import DEFAULT_GAME

WEIGHTS_FILE = "weights.npz"
RELATIVES_FILE = "relatives_hard.npz"


def load_weights(path: Traversable) -> Weights:
    with path.open("rb") as file, np.load(file) as arrays:
        return Weights(**{name: arrays[name].astype(np.float32) for name in Weights._fields})


@cache
def packaged_weights(name: str = WEIGHTS_FILE) -> Weights:
    return load_weights(resources.files("engine.players") / name)


def hard_weights(rules: Rules) -> Weights:
    return packaged_weights(WEIGHTS_FILE if rules.game == DEFAULT_GAME else RELATIVES_FILE)


def best_index(view: SeatView, log_odds: Floats) -> int:
    """Which of the view's actions to take. A win is certain, so it is never left to an estimate."""
    for index, play in enumerate(view.plays):
        if wins(view, play):
            return index
    return int(log_odds.argmax())


def best_rated(view: SeatView) -> Action:
    weights = hard_weights(view.position.rules)
    if view.must_give:
        return best_gift(view, weights)
    actions = view.actions
    if len(actions) == 1:
        return actions[0]
    return actions[best_index(view, evaluate(weights, describe([view])).log_odds)]
