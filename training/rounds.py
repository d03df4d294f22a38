"""Steps that the trainers share: their options, sampling positions, saving weights and telling progress."""

import argparse
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engine.players.network import Weights
from training.learner import Lesson, take_rows
from training.self_play import BaseRoom

TURNS_A_ROUND = 24


def parser_for(module: str, about: str | None, rates: tuple[float, float]) -> argparse.ArgumentParser:
    """With the options that every trainer has."""
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=about)
    parser.add_argument("--rates", type=float, nargs=2, default=rates, metavar=("FIRST", "LAST"))
    parser.add_argument("--seed", type=int, default=0)
    return parser


def sample(lesson: Lesson, rng: np.random.Generator) -> Lesson:
    """As many positions as the lesson has games."""
    rows = rng.integers(len(lesson.targets), size=len(lesson.targets) // TURNS_A_ROUND)
    return Lesson(take_rows(lesson.features, rows), lesson.targets[rows])


def save(weights: Weights, path: Path) -> None:
    # Written aside first, so that a game starting meanwhile never reads half a file.
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **weights._asdict())
    partial.replace(path)


def tell_progress(done: float, rooms: Iterable[BaseRoom]) -> None:
    games = sum(room.finished for room in rooms)
    print(f"{done:.0%}: {games:,} games, {time.process_time():.0f} s of processor time", flush=True)
