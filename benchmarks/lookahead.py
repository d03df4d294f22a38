"""What the search adds, and what reading discards would add, to the expert's wins against hard.

Two teams play the sheet's game in the trainer's C code, since it takes thousands of games to tell.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.strength import TEAMS, rate
from engine.players.expert import expert_weights
from engine.players.learned import load_weights, packaged_weights
from engine.players.network import Weights
from training.learner import grown
from training.native.library import UNITS, example_features
from training.native.room import NativeRoom, Search

SEARCHES = {
    "none": Search(),
    "guessed": Search(guesses=6),
    "discards": Search(guesses=6, reads_discards=True),
    "cheating": Search(guesses=6, sees_hands=True),
}


def wins_against_hard(weights: Weights, search: Search, games: int, seed: int) -> int:
    rng = np.random.default_rng(seed)
    hard = grown(packaged_weights(), example_features(TEAMS, 4), UNITS, rng)
    room = NativeRoom(TEAMS, 4, games, rng)
    return sum(room.play_out(number, [weights, hard], search) for number in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lookahead", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(SEARCHES), default=list(SEARCHES))
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--weights", type=Path, metavar="FILE", help="in place of the expert's")
    options = parser.parse_args()
    weights = load_weights(options.weights) if options.weights else expert_weights()
    for name in options.only:
        began = time.process_time()
        wins = wins_against_hard(weights, SEARCHES[name], options.games, options.seed)
        each = 1000 * (time.process_time() - began) / options.games
        print(f"| {name} | {rate(wins, options.games)} | {each:.0f} ms a game |", flush=True)


if __name__ == "__main__":
    main()
