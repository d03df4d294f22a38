"""Teaches the sheet's two networks Keezen, Tock, Dog and Pegs. The expert's plays, and hard's copies it."""

import gc
import random
import time
from collections import deque
from pathlib import Path

import numpy as np

from engine.players.expert import RELATIVES_FILE as EXPERT_FILE
from engine.players.expert import expert_weights
from engine.players.features import Features, describe
from engine.players.learned import RELATIVES_FILE as HARD_FILE
from engine.players.learned import packaged_weights
from engine.players.network import Weights, evaluate
from training.learner import Learner, Lesson, chance, take_rows
from training.rounds import TURNS_A_ROUND, parser_for, save, tell_progress
from training.self_play import Room
from training.tables import RELATIVE_TABLES

_ROUNDS_REMEMBERED = 24
_EXPERT_STEPS, _HARD_STEPS = 30, 20
_ROWS_A_GAME = 3
"""In one step, for each game that a room plays."""
_OFFERS_A_GAME = 12
_HARD_HASTE = 3
"""Hard's rate over the expert's. Its targets have no luck in them."""
_ROUNDS_A_SAVE = 20


def _for_hard(features: Features, hard: Weights) -> Features:
    """Without the detailed columns."""
    marbles, colours, table, lead, pooling = features
    colour_columns = len(hard.colour) - len(hard.marble_bias)
    table_columns = len(hard.table) - len(pooling) * len(hard.colour_bias)
    return Features(
        marbles[..., : len(hard.marble)],
        colours[..., :colour_columns],
        table[:, :table_columns],
        lead,
        pooling,
    )


class _Source:
    """A room, its recent lessons, and some actions that were on offer there, good and bad."""

    def __init__(self, room: Room, rng: np.random.Generator) -> None:
        self.room, self._rng = room, rng
        self._lessons: deque[Lesson] = deque(maxlen=_ROUNDS_REMEMBERED)
        self._offers: deque[Features] = deque(maxlen=2 * _ROUNDS_REMEMBERED)

    def _rows(self, features: Features, for_each_game: int) -> np.ndarray:
        return self._rng.integers(len(features.lead), size=for_each_game * len(self.room.games))

    def play(self, weights: Weights) -> None:
        self._lessons.append(self.room.play(weights, TURNS_A_ROUND))
        offered = describe([game.turn_view for game in self.room.games], detailed=True)
        self._offers.append(take_rows(offered, self._rows(offered, _OFFERS_A_GAME)))

    def for_expert(self) -> Lesson:
        features, targets = self._lessons[self._rng.integers(len(self._lessons))]
        rows = self._rows(features, _ROWS_A_GAME)
        return Lesson(take_rows(features, rows), targets[rows])

    def for_hard(self, hard: Weights, expert: Weights) -> Lesson:
        if self._rng.random() < 0.5:
            features = self.for_expert().features
        else:
            offered = self._offers[self._rng.integers(len(self._offers))]
            features = take_rows(offered, self._rows(offered, _ROWS_A_GAME))
        return Lesson(_for_hard(features, hard), chance(evaluate(expert, features).log_odds))


def train(minutes: float, rates: tuple[float, float], seed: int, folder: Path) -> None:
    """The learning rate falls with elapsed time, so it ends low however busy the machine is."""
    began, rng = time.monotonic(), np.random.default_rng(seed)
    sources = [
        _Source(Room(*table, random.Random(f"relatives {seed} {number}"), detailed=True), rng)
        for number, table in enumerate(RELATIVE_TABLES)
    ]
    expert, hard = Learner(expert_weights()), Learner(packaged_weights())
    done, rounds = 0.0, 0
    while done < 1:
        rate = rates[0] + (rates[1] - rates[0]) * done
        for source in sources:
            source.play(expert.weights)
        for _ in range(_EXPERT_STEPS):
            expert.step([source.for_expert() for source in sources], rate)
        for _ in range(_HARD_STEPS):
            lessons = [source.for_hard(hard.weights, expert.average) for source in sources]
            hard.step(lessons, _HARD_HASTE * rate)
        done, rounds = (time.monotonic() - began) / (60 * minutes), rounds + 1
        if rounds % _ROUNDS_A_SAVE == 0 or done >= 1:
            save(expert.average, folder / EXPERT_FILE)
            save(hard.average, folder / HARD_FILE)
            tell_progress(done, (source.room for source in sources))


def main() -> None:
    parser = parser_for("training.relatives", __doc__, rates=(4e-4, 3e-5))
    parser.add_argument("--out", type=Path, required=True, help="a folder for the two .npz files")
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    # Games make no reference cycles, so looking for them only costs time.
    gc.disable()
    train(options.minutes, options.rates, options.seed, options.out)


if __name__ == "__main__":
    main()
