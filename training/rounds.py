"""Steps that both trainers share: sampling positions to learn from, and saving the weights."""

from pathlib import Path

import numpy as np

from engine.players.network import Weights
from training.learner import Lesson, take_rows

TURNS_A_ROUND = 24


def sample(lesson: Lesson, rng: np.random.Generator) -> Lesson:
    """As many positions as the lesson has games."""
    rows = rng.integers(len(lesson.targets), size=len(lesson.targets) // TURNS_A_ROUND)
    return Lesson(take_rows(lesson.features, rows), lesson.targets[rows])


def save(weights: Weights, path: Path) -> None:
    # Written aside first, so that a game starting meanwhile never reads half a file.
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **weights._asdict())
    partial.replace(path)
