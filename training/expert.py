"""Grows hard's network wider, gives it the detailed features, and trains it for a set time."""

import argparse
import gc
import random
import time
from collections import deque
from pathlib import Path

import numpy as np

from engine.players.features import describe
from engine.players.learned import load_weights, packaged_weights
from engine.players.network import Weights
from training.learner import Learner, Lesson, grown
from training.rounds import TURNS_A_ROUND, sample, save
from training.self_play import Room
from training.tables import EXPERT_TABLES

_UNITS = (72, 128, 192, 64)
_ROUNDS_REMEMBERED = 20
_STEPS_A_ROUND = 70
_SECONDS_A_SAVE = 120


def train(minutes: float, rates: tuple[float, float], seed: int, start: Weights | None, out: Path) -> None:
    """The rate falls by the clock, so a run ends annealed however busy the machine is."""
    began = saved = time.monotonic()
    rng = np.random.default_rng(seed)
    rooms = [
        Room(*table, random.Random(f"expert {seed} {number}"), detailed=True)
        for number, table in enumerate(EXPERT_TABLES)
    ]
    example = describe([rooms[0].games[0].turn_view], detailed=True)
    learner = Learner(start or grown(packaged_weights(), example, _UNITS, rng))
    memory: deque[list[Lesson]] = deque(maxlen=_ROUNDS_REMEMBERED)
    done = 0.0
    while done < 1:
        memory.append([room.play(learner.weights, TURNS_A_ROUND) for room in rooms])
        rate = rates[0] + (rates[1] - rates[0]) * done
        for _ in range(_STEPS_A_ROUND):
            picks = rng.integers(len(memory), size=len(rooms))
            learner.step([sample(memory[pick][room], rng) for room, pick in enumerate(picks)], rate)
        now = time.monotonic()
        done = (now - began) / (60 * minutes)
        if now - saved >= _SECONDS_A_SAVE or done >= 1:
            save(learner.average, out)
            saved, games = now, sum(room.finished for room in rooms)
            print(f"{done:.0%}: {games:,} games, {time.process_time():.0f} s of processor time", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.expert", description=__doc__)
    parser.add_argument("--out", type=Path, required=True, help="an .npz file, rewritten every two minutes")
    parser.add_argument("--minutes", type=float, default=38)
    parser.add_argument("--rates", type=float, nargs=2, default=(7e-4, 2e-5), metavar=("FIRST", "LAST"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="an earlier run's file, in place of hard's weights")
    options = parser.parse_args()
    # Games make no reference cycles, so looking for them only costs time.
    gc.disable()
    start = load_weights(options.resume) if options.resume else None
    train(options.minutes, options.rates, options.seed, start, options.out)


if __name__ == "__main__":
    main()
