"""Self-play over a spread of tables, with the weights saved as it goes."""

import gc
import random
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import engine.players
from engine.players.features import describe
from engine.players.learned import WEIGHTS_FILE, packaged_weights
from engine.players.network import Weights
from training.learner import Learner, Lesson, initial_weights
from training.rounds import TURNS_A_ROUND, parser_for, sample, save, tell_progress
from training.self_play import Room
from training.tables import HARD_TABLES

_ROUNDS_REMEMBERED = 8
_STEPS_A_ROUND = 60
_ROUNDS_A_SAVE = 20


def train(rounds: int, rates: Sequence[float], seed: int, start: Weights | None, out: Path) -> None:
    rng = np.random.default_rng(seed)
    rooms = [Room(*table, random.Random(f"training {seed} {n}")) for n, table in enumerate(HARD_TABLES)]
    learner = Learner(start or initial_weights(describe([rooms[0].games[0].turn_view]), rng))
    memory: deque[list[Lesson]] = deque(maxlen=_ROUNDS_REMEMBERED)
    for done, rate in enumerate(np.geomspace(rates[0], rates[1], rounds).tolist(), 1):
        memory.append([room.play(learner.weights, TURNS_A_ROUND) for room in rooms])
        for _ in range(_STEPS_A_ROUND):
            picks = rng.integers(len(memory), size=len(rooms))
            learner.step([sample(memory[pick][room], rng) for room, pick in enumerate(picks)], rate)
        if done % _ROUNDS_A_SAVE == 0 or done == rounds:
            save(learner.average, out)
            tell_progress(done / rounds, rooms)


def main() -> None:
    parser = parser_for("training", __doc__, rates=(3e-3, 7e-4))
    parser.add_argument("--rounds", type=int, default=160)
    parser.add_argument("--resume", action="store_true", help="start from the packaged weights")
    parser.add_argument("--out", type=Path, default=Path(engine.players.__file__).with_name(WEIGHTS_FILE))
    options = parser.parse_args()
    # Games make no reference cycles, so looking for them only costs time.
    gc.disable()
    start = packaged_weights() if options.resume else None
    train(options.rounds, options.rates, options.seed, start, options.out)


if __name__ == "__main__":
    main()
