"""Self-play over a spread of tables, with the weights saved as it goes."""

import argparse
import gc
import random
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import engine.players
from engine import HOUSE_RULES, Board, Rules, Shortcut
from engine.players.features import describe
from engine.players.learned import WEIGHTS_FILE, packaged_weights
from engine.players.network import Weights
from training.learner import Learner, Lesson, initial_weights, take_rows
from training.self_play import Room

_TURNS_A_ROUND = 24
_ROUNDS_REMEMBERED = 8
_STEPS_A_ROUND = 60
_ROUNDS_A_SAVE = 20

_ALL = frozenset(HOUSE_RULES)
_QUICK = frozenset({"quick"})
# Rules, players, and how many such games run at once. The default table gets the most.
_TABLES = [
    (Rules(teams=True), 4, 96),
    (Rules(teams=True), 4, 96),
    (Rules(teams=True, house=_QUICK), 4, 48),
    (Rules(), 2, 32),
    (Rules(), 4, 32),
    (Rules(house=_QUICK), 2, 12),
    (Rules(shortcut=Shortcut.OFF, house=_QUICK | {"safe_start"}), 3, 12),
    (Rules(Board.STAR, teams=True), 6, 32),
    (Rules(Board.STAR, house=_QUICK | {"king_moves"}), 5, 12),
    (Rules(teams=True, house=_ALL), 4, 24),
    (Rules(teams=True, shortcut=Shortcut.EXACT, house=frozenset({"no_passing", "jokers"})), 4, 12),
    (Rules(Board.STAR, teams=True, house=frozenset({"jack_swaps", "split_seven"})), 4, 12),
]


def _sample(lesson: Lesson, rng: np.random.Generator) -> Lesson:
    """As many positions as the lesson has games."""
    rows = rng.integers(len(lesson.targets), size=len(lesson.targets) // _TURNS_A_ROUND)
    return Lesson(take_rows(lesson.features, rows), lesson.targets[rows])


def _save(weights: Weights, path: Path) -> None:
    # Written aside first, so that a game starting meanwhile never reads half a file.
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, allow_pickle=False, **weights._asdict())
    partial.replace(path)


def train(rounds: int, rates: Sequence[float], seed: int, start: Weights | None, out: Path) -> None:
    rng = np.random.default_rng(seed)
    rooms = [Room(*table, random.Random(f"training {seed} {n}")) for n, table in enumerate(_TABLES)]
    learner = Learner(start or initial_weights(describe([rooms[0].games[0].turn_view]), rng))
    memory: deque[list[Lesson]] = deque(maxlen=_ROUNDS_REMEMBERED)
    began = time.monotonic()
    for done, rate in enumerate(np.geomspace(rates[0], rates[1], rounds).tolist(), 1):
        memory.append([room.play(learner.weights, _TURNS_A_ROUND) for room in rooms])
        for _ in range(_STEPS_A_ROUND):
            picks = rng.integers(len(memory), size=len(rooms))
            learner.step([_sample(memory[pick][room], rng) for room, pick in enumerate(picks)], rate)
        if done % _ROUNDS_A_SAVE == 0 or done == rounds:
            _save(learner.average, out)
            games, seconds = sum(room.finished for room in rooms), time.monotonic() - began
            print(f"round {done} of {rounds}: {games:,} games, {seconds:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--rounds", type=int, default=160)
    parser.add_argument("--rates", type=float, nargs=2, default=(3e-3, 7e-4), metavar=("FIRST", "LAST"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the packaged weights")
    parser.add_argument("--out", type=Path, default=Path(engine.players.__file__).with_name(WEIGHTS_FILE))
    options = parser.parse_args()
    # Games make no reference cycles, so looking for them only costs time.
    gc.disable()
    start = packaged_weights() if options.resume else None
    train(options.rounds, options.rates, options.seed, start, options.out)


if __name__ == "__main__":
    main()
