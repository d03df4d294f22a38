"""Trains the network of the game with a die, and writes its weights into the engine."""

import argparse
import time
from pathlib import Path

import numpy as np

import engine.players
from engine import Board, Rules, Shortcut
from engine.players.dice_network import WEIGHTS_FILE, Seating, seating, side_chances
from training.dice.learner import Learner, initial_weights
from training.dice.lessons import SelfPlay, Solved
from training.dice.solve import QUICK, exact_chances, solve

_STEPS_A_ROUND, _TABLES_A_STEP = 20, 3
_FIRST_RATE = 3e-3


def _table(
    players: int, *house: str, teams: bool = False, star: bool = False, arm: int = 14, stars: bool = True
) -> Seating:
    board = Board.STAR if star or players > Board.CROSS else Board.CROSS
    shortcut = Shortcut.ACE if stars else Shortcut.OFF
    rules = Rules(board, teams, shortcut, house=frozenset(house), game="dice", arm=arm)
    return seating(rules, board.default_seats(players))


def _tables() -> dict[Seating, int]:
    """Each with its share of the games."""
    return {
        _table(2): 4,
        _table(3): 2,
        _table(4): 3,
        _table(4, teams=True): 4,
        _table(6): 3,
        _table(6, teams=True): 2,
        _table(6, "threes", teams=True): 1,
        _table(3, "quick"): 1,
        _table(4, "quick", teams=True): 1,
        _table(5, "quick"): 1,
        _table(2, star=True, arm=16): 1,
        _table(3, arm=20): 1,
        _table(2, stars=False): 1,
        _table(4, "quick", stars=False, arm=18): 1,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.dice", description=__doc__)
    parser.add_argument("--rounds", type=int, default=900)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(engine.players.__file__).with_name(WEIGHTS_FILE))
    given = parser.parse_args()
    rng, exact = np.random.default_rng(given.seed), solve()
    first = exact_chances(exact, QUICK.opening[:, :, None], np.zeros(1, np.intp))[0, 0]
    print(f"Solved the quick game for two: the first player wins {first:.2%}", flush=True)
    solved, learner = Solved(exact, 100, rng), Learner(initial_weights(QUICK, rng))
    sources = [each for table, share in _tables().items() for each in [SelfPlay(table, rng)] * share]
    for source in sources:
        source.play(learner.weights)
    for number in range(given.rounds):
        sources[rng.integers(len(sources))].play(learner.weights)
        for _ in range(_STEPS_A_ROUND):
            lessons = [sources[each].lesson(64) for each in rng.integers(len(sources), size=_TABLES_A_STEP)]
            learner.step([solved.lesson(128), *lessons], _FIRST_RATE * (1 - number / given.rounds))
        if (number + 1) % 100 == 0 or number + 1 == given.rounds:
            np.savez_compressed(given.out, **learner.weights._asdict())
            _, spots, turn, true, _ = solved.lesson(2000)
            error = np.abs(side_chances(learner.weights, QUICK, spots, turn) - true).mean()
            print(f"Round {number + 1}, {time.process_time():.0f} s: quick is off by {error:.2%}", flush=True)


if __name__ == "__main__":
    main()
