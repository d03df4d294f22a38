"""The expert's network, and the chances of winning that it gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.game import SeatView
from engine.players.features import describe
from engine.players.learned import hard_weights, packaged_weights
from engine.players.network import Weights, evaluate
from engine.players.outcomes import wins
from engine.rules import Rules
from engine.variants import DEFAULT_GAME

WEIGHTS_FILE = "expert.npz"
RELATIVES_FILE = "relatives_expert.npz"
PLAYS_AS_HARD = frozenset({"keezen", "tock", "dog"})
"""Here the larger network won no more games than hard's, so hard's both chooses and gives the chances."""
_ACTIONS_AT_ONCE = 500
"""This bounds the memory: one Dog hand can have hundreds."""
_SUREST = 12.0
"""Log-odds are capped here, so that only a win itself has a chance of 1."""
_CORRECTIONS = {
    (DEFAULT_GAME, 3, False): (0.99, 0.22),
    (DEFAULT_GAME, 3, True): (0.92, 0.02),
    (DEFAULT_GAME, 5, False): (1.05, 0.10),
    ("keezen", 2, True): (0.85, -0.03),
    ("tock", 2, True): (0.85, -0.01),
    ("dog", 2, True): (0.85, -0.03),
    ("pegs", 2, True): (0.85, -0.20),
}
"""By game, number of sides and whether they are teams, a scale and an offset: `benchmarks.chances --fit` and
`benchmarks.relatives`. The other tables that they measure need none. Fit again for new weights.
"""


def expert_weights(game: str = DEFAULT_GAME) -> Weights:
    return packaged_weights(WEIGHTS_FILE if game == DEFAULT_GAME else RELATIVES_FILE)


def _batches(numbers: Sequence[int], views: Sequence[SeatView]) -> Iterator[list[int]]:
    batch: list[int] = []
    actions = 0
    for number in numbers:
        batch.append(number)
        actions += len(views[number].actions)
        if actions >= _ACTIONS_AT_ONCE or number == numbers[-1]:
            yield batch
            batch, actions = [], 0


def rate(views: Sequence[SeatView]) -> list[list[float]]:
    """For each view, the chance of winning after each of its actions."""
    tables = defaultdict(list)
    for number, view in enumerate(views):
        if view.hand and view.actions:
            tables[view.position.rules, len(view.position.colours)].append(number)
    rated: list[list[float]] = [[] for _ in views]
    for numbers in tables.values():
        for batch in _batches(numbers, views):
            for number, chances in zip(batch, _rate_alike([views[each] for each in batch]), strict=True):
                rated[number] = chances
    return rated


def _rate_alike(views: Sequence[SeatView]) -> list[list[float]]:
    rules, sides = views[0].position.rules, len(views[0].position.sides)
    detailed = rules.game not in PLAYS_AS_HARD
    weights = expert_weights(rules.game) if detailed else hard_weights(rules)
    log_odds = evaluate(weights, describe(views, detailed=detailed)).log_odds
    estimates = iter(calibrated(log_odds, sides, rules))
    return [_with_certainties(view, [next(estimates) for _ in view.actions]) for view in views]


def calibrated(log_odds: ArrayLike, sides: int, rules: Rules) -> list[float]:
    scale, offset = _CORRECTIONS.get((rules.game, sides, rules.teams), (1.0, 0.0))
    corrected = (scale * np.asarray(log_odds, float) + offset).clip(-_SUREST, _SUREST)
    chances: list[float] = (1 / (1 + np.exp(-corrected))).tolist()
    return chances


def _with_certainties(view: SeatView, estimates: list[float]) -> list[float]:
    if view.must_give:
        # The network sees the cards kept but not the gift's use, so it cannot rank gifts.
        return [max(estimates)] * len(estimates)
    return [1.0 if wins(view, action) else each for action, each in zip(view.actions, estimates, strict=True)]
