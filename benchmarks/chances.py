"""Whether the expert's chances come true in its games against itself, and how noisy they are.

The games are played by the trainer's C code, which the tests hold to the engine's plays and chances.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.strength import QUICK, TEAMS
from engine import Board, Rules
from engine.players.expert import calibrated, expert_weights
from engine.players.learned import load_weights
from engine.players.network import Weights, evaluate
from training.calibration import fit_correction
from training.learner import chance
from training.native.room import NativeRoom

TABLES = {
    "2 teams": (TEAMS, 4),
    "2 singles": (Rules(), 2),
    "2 teams, quick": (Rules(teams=True, house=QUICK), 4),
    "3 singles": (Rules(), 3),
    "4 singles": (Rules(), 4),
    "3 teams": (Rules(Board.STAR, teams=True), 6),
    "5 singles": (Rules(Board.STAR), 5),
    "6 singles": (Rules(Board.STAR), 6),
}
_GAMES_AT_ONCE = 50


def estimates_and_results(rules: Rules, players: int, games: int, seed: int) -> NDArray[np.float64]:
    """Two rows: the network's log-odds after each turn that did not win, and 1 where that side went on to."""
    room = NativeRoom(rules, players, _GAMES_AT_ONCE, np.random.default_rng(seed))
    # Each table plays the same number of games, or else short games would count for too much.
    left = np.full(_GAMES_AT_ONCE, -(-games // _GAMES_AT_ONCE))
    began = np.zeros(_GAMES_AT_ONCE, int)
    estimates, seats, pairs = [], [], []
    while left.any():
        turn = room.take_turns([expert_weights()] * players)
        estimates.append(turn.chances)
        seats.append(turn.colours)
        for number, result in turn.results.items():
            if left[number]:
                turns = slice(began[number], -1)
                left[number] -= 1
                began[number] = len(estimates)
                pairs.append(
                    [np.array(estimates[turns])[:, number], result[np.array(seats[turns])[:, number]]]
                )
    raw, results = np.concatenate(pairs, axis=1, dtype=float)
    raw = raw.clip(1e-7, 1 - 1e-7)
    return np.stack([np.log(raw / (1 - raw)), results])


def calibration(names: list[str], games: int, seed: int) -> None:
    print("Real share of wins less the predicted, in points, for each tenth; then the thinnest tenth's turns")
    for name in names:
        rules, players = TABLES[name]
        log_odds, results = estimates_and_results(rules, players, games, seed)
        predicted = np.array(calibrated(log_odds, players // 2 if rules.teams else players, rules))
        tenths = (predicted * 10).astype(int)
        counts = np.bincount(tenths, minlength=10)
        misses = 100 * np.bincount(tenths, results - predicted, minlength=10) / counts
        print(
            "|",
            " | ".join([name, *(f"{miss:+.1f}" for miss in misses), f"{counts.min():,}"]),
            "|",
            flush=True,
        )


def fit(names: list[str], games: int, seed: int) -> None:
    for name in names:
        scale, offset = fit_correction(*estimates_and_results(*TABLES[name], games, seed))
        print(f"{name}: scale {scale:.2f}, offset {offset:.2f}", flush=True)


def noise(other: Weights, seed: int) -> None:
    """How often another network prefers an action that the expert rates so many points below its best."""
    for name, table in TABLES.items():
        room, gaps = NativeRoom(*table, 10, np.random.default_rng(seed)), []
        for _ in range(400):
            for features in map(room.describe_turn, range(len(room.games))):
                both = np.array([chance(evaluate(w, features).log_odds) for w in (expert_weights(), other)])
                best = both[0].argmax()
                gaps.append(np.delete(both[:, best, None] - both, best, axis=1))
            room.take_turns([expert_weights()] * table[1])
        ours, theirs = 100 * np.concatenate(gaps, axis=1)
        bands = np.minimum(ours.astype(int), 5)
        shares = np.bincount(bands, theirs < 0) / np.bincount(bands)
        print(f"{name}:", ", ".join(f"from {band}: {share:.1%}" for band, share in enumerate(shares)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chances", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(TABLES), default=list(TABLES))
    parser.add_argument("--games", type=int, default=2000, help="for each table")
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument(
        "--noise", type=Path, metavar="FILE", help="measure the noise beside these weights instead"
    )
    parser.add_argument("--fit", action="store_true", help="print the corrections that these games call for")
    options = parser.parse_args()
    if options.noise:
        noise(load_weights(options.noise), options.seed)
    elif options.fit:
        fit(options.only, options.games, options.seed)
    else:
        calibration(options.only, options.games, options.seed)


if __name__ == "__main__":
    main()
