"""Grows hard's network wider, gives it the detailed features, and trains it for a set time."""

import gc
import random
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from engine import Rules
from engine.players.features import Features
from engine.players.geometry import Indexes
from engine.players.learned import load_weights, packaged_weights
from engine.players.network import Weights
from training.learner import Learner, Lesson, grown
from training.native.library import UNITS, example_features, gradients_at
from training.native.room import NativeRoom
from training.rounds import TURNS_A_ROUND, parser_for, save, tell_progress
from training.self_play import BaseRoom, Room
from training.tables import EXPERT_OTHER_TABLES, EXPERT_PLAIN_TABLES

_LESSONS_REMEMBERED = 10
_STEPS_A_ROUND = 40
_SECONDS_A_SAVE = 60
_ROUNDS_BETWEEN_ENGINE_GAMES = 6


class _Source:
    """A room that plays once in so many rounds, and its recent lessons."""

    def __init__(self, room: BaseRoom, every: int, rows_a_step: int) -> None:
        self.room, self._every, self._rows_a_step = room, every, rows_a_step
        self._lessons: deque[Lesson] = deque(maxlen=_LESSONS_REMEMBERED)

    def play(self, weights: Weights, round_number: int) -> None:
        if round_number % self._every == 0:
            features, targets = self.room.play(weights, TURNS_A_ROUND)
            self._lessons.append(Lesson(Features(*map(np.ascontiguousarray, features)), targets))

    def sample(self, rng: np.random.Generator) -> tuple[Lesson, Indexes]:
        lesson = self._lessons[rng.integers(len(self._lessons))]
        return lesson, rng.integers(len(lesson.targets), size=self._rows_a_step)


def _sources(seed: int, rng: np.random.Generator) -> list[_Source]:
    sources = [_Source(NativeRoom(*table, rng), 1, table[-1]) for table in EXPERT_PLAIN_TABLES]
    for number, table in enumerate(EXPERT_OTHER_TABLES):
        room = Room(*table, random.Random(f"expert {seed} {number}"), detailed=True)
        sources.append(_Source(room, _ROUNDS_BETWEEN_ENGINE_GAMES, table[-1] // 2))
    return sources


def train(minutes: float, rates: tuple[float, float], seed: int, start: Weights | None, out: Path) -> None:
    """The learning rate falls with elapsed time, so it ends low however busy the machine is."""
    began = saved = time.monotonic()
    rng = np.random.default_rng(seed)
    sources = _sources(seed, rng)
    learner = Learner(start or grown(packaged_weights(), example_features(Rules(), 2), UNITS, rng))

    def play(weights: Weights, round_number: int) -> None:
        for source in sources:
            source.play(weights, round_number)

    play(learner.weights, 0)
    done, rounds = 0.0, 1
    while done < 1:
        batches = [[source.sample(rng) for source in sources] for _ in range(_STEPS_A_ROUND)]
        rate = rates[0] + (rates[1] - rates[0]) * done
        # The C code releases the GIL, so the next games are played while the network learns.
        with ThreadPoolExecutor(1) as pool:
            games_played = pool.submit(play, Weights(*map(np.copy, learner.weights)), rounds)
            for batch in batches:
                learner.follow(gradients_at(learner.weights, batch), rate)
            games_played.result()
        now, rounds = time.monotonic(), rounds + 1
        done = (now - began) / (60 * minutes)
        if now - saved >= _SECONDS_A_SAVE or done >= 1:
            save(learner.average, out)
            saved = now
            tell_progress(done, (source.room for source in sources))


def main() -> None:
    parser = parser_for("training.expert", __doc__, rates=(1e-3, 1e-5))
    parser.add_argument("--out", type=Path, required=True, help="an .npz file, rewritten every minute")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--resume", type=Path, help="an earlier run's file, in place of hard's weights")
    options = parser.parse_args()
    # Games make no reference cycles, so looking for them only costs time.
    gc.disable()
    start = load_weights(options.resume) if options.resume else None
    train(options.minutes, options.rates, options.seed, start, options.out)


if __name__ == "__main__":
    main()
