"""Compiles the C code for this processor, and hands it numpy's arrays."""

import ctypes
import random
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import Board, Game, Rules, shuffler
from engine.players.features import THREAT_KINDS, Features, describe
from engine.players.geometry import Indexes
from engine.players.network import LOG_ODDS_A_LAP, Weights
from training.learner import Lesson

UNITS = (72, 128, 192, 64)
"""The width of each layer. The C code needs multiples of 8, up to 256."""
MOST_ACTIONS = 64


def example_features(rules: Rules, players: int) -> Features:
    game, _ = Game.deal(rules, rules.board.default_seats(players), shuffler(random.Random(0)))
    return describe([game.turn_view], detailed=True)


@cache
def library() -> ctypes.CDLL:
    example = example_features(Rules(Board.CROSS), 2)
    macros = {
        **dict(zip(("MARBLE_UNITS", "COLOUR_UNITS", "TABLE_UNITS", "BLEND_UNITS"), UNITS, strict=True)),
        "MARBLE_COLUMNS": example.marbles.shape[-1],
        "COLOUR_COLUMNS": example.colours.shape[-1],
        "TABLE_COLUMNS": example.table.shape[-1],
        "THREAT_KINDS": len(THREAT_KINDS),
        "MOST_ACTIONS": MOST_ACTIONS,
        "LOG_ODDS_A_LAP": LOG_ODDS_A_LAP,
    }
    options = ["-O3", "-march=native", "-ffinite-math-only", "-fno-signed-zeros", "-fno-trapping-math"]
    options += [f"-D{name}={value}" for name, value in macros.items()]
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("games.c"), f"{folder}/games.so"
        subprocess.run(["cc", *options, "-shared", "-fPIC", str(source), "-o", built, "-lm"], check=True)
        return ctypes.CDLL(built)


def pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    if not array.flags.c_contiguous:
        raise ValueError("the C code reads only contiguous arrays")
    return ctypes.c_void_p(array.ctypes.data)


def struct(arrays: Iterable[NDArray[Any]], numbers: Sequence[int] = ()) -> bytes:
    """A C struct of pointers and then ints. The caller keeps the arrays alive."""
    addresses = np.array([pointer(array).value for array in arrays], np.uintp)
    return addresses.tobytes() + np.array(numbers, np.intc).tobytes()


def features_struct(features: Features) -> bytes:
    return struct(features, features.marbles.shape[1:3])


def gradients_at(weights: Weights, lessons: Iterable[tuple[Lesson, Indexes]]) -> Weights:
    """`training.learner.gradients`, summed over some rows of each lesson."""
    total = Weights(*map(np.zeros_like, weights))
    network, sums = struct(weights), struct(total)
    for (features, targets), rows in lessons:
        library().add_gradients(
            network, features_struct(features), pointer(targets), pointer(rows), len(rows), sums
        )
    return total
