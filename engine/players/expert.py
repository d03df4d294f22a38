"""The expert's network, and the chances of winning that it gives."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np

from engine.game import SeatView
from engine.players.features import Floats, describe
from engine.players.learned import load_weights
from engine.players.network import Weights, evaluate
from engine.players.outcomes import wins
from engine.position import Position

WEIGHTS_FILE = "expert.npz"
_VIEWS_AT_ONCE = 64
_SUREST = 12.0
"""Log-odds are capped here, so that only a win itself has a chance of 1."""


@cache
def expert_weights() -> Weights:
    return load_weights(resources.files("engine.players") / WEIGHTS_FILE)


def rate(views: Sequence[SeatView]) -> list[list[float]]:
    """For each view, the chance of winning after each of its actions."""
    tables = defaultdict(list)
    for number, view in enumerate(views):
        if view.hand and view.actions:
            tables[view.position.rules, len(view.position.colours)].append(number)
    rated: list[list[float]] = [[] for _ in views]
    for numbers in tables.values():
        for first in range(0, len(numbers), _VIEWS_AT_ONCE):
            batch = numbers[first : first + _VIEWS_AT_ONCE]
            for number, chances in zip(batch, _rate_alike([views[each] for each in batch]), strict=True):
                rated[number] = chances
    return rated


def _rate_alike(views: Sequence[SeatView]) -> list[list[float]]:
    log_odds = evaluate(expert_weights(), describe(views, detailed=True)).log_odds
    estimates = iter(_calibrated(log_odds, views[0].position))
    return [_with_certainties(view, [next(estimates) for _ in view.actions]) for view in views]


def _calibrated(log_odds: Floats, position: Position) -> list[float]:
    chances: list[float] = (1 / (1 + np.exp(-log_odds.astype(float).clip(-_SUREST, _SUREST)))).tolist()
    return chances


def _with_certainties(view: SeatView, estimates: list[float]) -> list[float]:
    if view.must_give:
        # The network sees the cards kept but not the gift's use, so it cannot rank gifts.
        return [max(estimates)] * len(estimates)
    return [1.0 if wins(view, action) else each for action, each in zip(view.actions, estimates, strict=True)]
