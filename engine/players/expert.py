"""The expert's network, and the chances of winning that it gives."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import ArrayLike

from engine.game import SeatView
from engine.players.features import describe
from engine.players.learned import load_weights
from engine.players.network import Weights, evaluate
from engine.players.outcomes import wins

WEIGHTS_FILE = "expert.npz"
_VIEWS_AT_ONCE = 64
_SUREST = 12.0
"""Log-odds are capped here, so that only a win itself has a chance of 1."""
_CORRECTIONS = {(3, False): (0.99, 0.22), (3, True): (0.92, 0.02), (5, False): (1.05, 0.10)}
"""By number of sides and whether they are teams, a scale and an offset: `benchmarks.chances --fit`.
The other tables that it measures need none.
"""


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
    position, sides = views[0].position, len(views[0].position.sides)
    estimates = iter(calibrated(log_odds, sides, position.rules.teams))
    return [_with_certainties(view, [next(estimates) for _ in view.actions]) for view in views]


def calibrated(log_odds: ArrayLike, sides: int, teams: bool) -> list[float]:
    scale, offset = _CORRECTIONS.get((sides, teams), (1.0, 0.0))
    corrected = (scale * np.asarray(log_odds, float) + offset).clip(-_SUREST, _SUREST)
    chances: list[float] = (1 / (1 + np.exp(-corrected))).tolist()
    return chances


def _with_certainties(view: SeatView, estimates: list[float]) -> list[float]:
    if view.must_give:
        # The network sees the cards kept but not the gift's use, so it cannot rank gifts.
        return [max(estimates)] * len(estimates)
    return [1.0 if wins(view, action) else each for action, each in zip(view.actions, estimates, strict=True)]
