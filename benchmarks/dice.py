"""The computer players with a die: python -m benchmarks.dice [PART ...]. See docs/dice-players.md."""

import argparse
import json
import random
import statistics
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from engine import DIE, Action, Board, Rules, SeatView
from engine.notation import read_view, write_after
from engine.players import Level, chances, choose
from engine.players.dice import OVERLOOKED, OVERLOOKS, lead
from engine.players.dice_network import Seating, seating, side_chances, trained
from engine.players.match import play_game, wilson_interval
from engine.players.outcomes import position_after
from engine.players.winning import noise
from training.dice.games import Games
from training.dice.solve import QUICK, exact_chances, solve


def _table(rules: Rules, players: int) -> Seating:
    return seating(rules, rules.board.default_seats(players))


# Each with its number of games as arrays. The engine, which is slower, plays a tenth as many.
TABLES = {
    "quick, 2": (QUICK, 4000),
    "full, 2": (_table(Rules(game="dice"), 2), 2000),
    "2 teams": (_table(Rules(teams=True, game="dice"), 4), 1000),
    "6 singles": (_table(Rules(Board.STAR, game="dice"), 6), 600),
}
_TURNS_BETWEEN_ESTIMATES = 11


def _share(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games:,}"


def _scores(level: str, table: Seating, spots, turn, rng: np.random.Generator):
    if level == Level.EXPERT:
        return side_chances(trained(), table, spots, turn)
    overlooked = rng.random(len(turn)) < (OVERLOOKS if level == Level.NORMAL else 0)
    return lead(table, spots) - OVERLOOKED * overlooked


def _play_as_arrays(table: Seating, levels: Sequence[str], count: int, seed: int, estimates=None):
    """By seat and game, who won. The levels take alternate seats, and the first to roll is drawn by lot."""
    rng, numbers = np.random.default_rng(seed), np.arange(count)
    games, won, turns = Games(table, count, rng), np.zeros((len(table.colours), count), bool), 0
    while len(numbers):
        if estimates is not None and (turns := turns + 1) % _TURNS_BETWEEN_ESTIMATES == 0:
            estimates.append((numbers, side_chances(trained(), table, games.spots, games.turn)))
        outcomes = games.outcomes(rng.integers(len(DIE), size=(len(numbers), 1)) == np.arange(len(DIE)))
        game = outcomes.choice // len(DIE)
        seat, sizes, scores = games.turn[game], np.bincount(game), np.zeros(len(game))
        for index, level in enumerate(levels):
            if len(rows := np.flatnonzero((seat % len(levels) == index) & (sizes[game] > 1))):
                judged = _scores(level, table, outcomes.spots.take(rows, axis=2), outcomes.turn[rows], rng)
                scores[rows] = judged[seat[rows], np.arange(len(rows))]
        wins = table.has_won(outcomes.spots).any(axis=0)
        games.go_to(outcomes, np.lexsort((-scores, ~wins, game))[sizes.cumsum() - sizes])
        won[:, numbers], going = table.has_won(games.spots), ~games.ended
        numbers, games.spots, games.turn = numbers[going], games.spots[:, :, going], games.turn[going]
    return won


def ladder(seed: int) -> None:
    """Each level's share of the wins against the one below, with half the seats each."""
    for name, (table, count) in TABLES.items():
        for pair in (("greedy", "easy"), ("normal", "easy"), ("normal", "greedy")):
            levels = [Level(each) for each in pair] * (len(table.colours) // 2)
            results = [play_game(table.rules, levels, seed, number) for number in range(count // 10)]
            wins = sum(result.winners[0] % 2 == 0 for result in results)
            print(f"{name}: {pair[0]} beats {pair[1]} in {_share(wins, len(results))}", flush=True)
        for pair in (("hard", "normal"), ("expert", "hard")):
            wins = int(_play_as_arrays(table, pair, count, seed)[::2].any(axis=0).sum())
            print(f"{name}: {pair[0]} beats {pair[1]} in {_share(wins, count)}", flush=True)


def calibration(seed: int) -> None:
    """In the expert's games against itself, for each fifth of the range: its chances, and the real wins."""
    for name, (table, count) in TABLES.items():
        estimates = []
        won = _play_as_arrays(table, ["expert"], count, seed, estimates)
        said = np.concatenate([chances.ravel() for _, chances in estimates])
        real = np.concatenate([won[:, numbers].ravel() for numbers, _ in estimates])
        fifths = [(said * 5).astype(int).clip(0, 4) == fifth for fifth in range(5)]
        shown = [f"{100 * said[each].mean():.1f} / {100 * real[each].mean():.1f}" for each in fifths]
        print(f"{name}, {count:,} games: {' | '.join(shown)}", flush=True)


def perfect(seed: int, games: int = 300) -> None:
    """Against perfect play in the quick game, a level wins half its games, less what its choices lose."""
    solved = solve()

    def exact(view: SeatView) -> list[float]:
        seat, spots = view.colour // 2, QUICK.spots([position_after(view, each) for each in view.actions])
        turn = np.full(len(view.actions), seat if view.roll == len(DIE) else 1 - seat)
        return exact_chances(solved, spots, turn)[seat].tolist()

    def flawless(view: SeatView, _: random.Random) -> Action:
        return view.actions[int(np.argmax(exact(view))) if len(view.actions) > 1 else 0]

    def watched(level: Level, losses: list[float], view: SeatView, rng: random.Random) -> Action:
        action = choose(level, view, rng)
        if len(view.actions) > 1:
            true = exact(view)
            losses.append(max(true) - true[view.actions.index(action)])
            if level is Level.EXPERT:
                rated = chances(view)
                errors.append(np.subtract(rated, true))
                blamed.append(max(rated) - rated[np.argmax(true)] > noise(QUICK.rules))
        return action

    errors, blamed = [], []
    for level in Level:
        by_game = [[] for _ in range(games)]
        for number, losses in enumerate(by_game):
            play_game(QUICK.rules, [partial(watched, level, losses), flawless], seed, number)
        totals = [100 * sum(losses) for losses in by_game]
        margin = 1.96 * statistics.stdev(totals) / games**0.5
        print(
            f"{level} wins {50 - statistics.fmean(totals):.1f}% ± {margin:.1f} of {games} games, "
            f"and loses {sum(totals) / sum(map(len, by_game)):.3f} points a choice"
        )
    print(f"expert's chances are off by {100 * np.abs(np.concatenate(errors)).mean():.2f} points on average")
    print(f"a review would call the perfect action a slip in {sum(blamed)} of {len(blamed):,} choices")


def speed(seed: int) -> None:
    def timed(view: SeatView, rng: random.Random) -> Action:
        began = time.process_time()
        action = choose(Level.EXPERT, view, rng)
        if len(view.actions) > 1:
            times.append(1000 * (time.process_time() - began))
        return action

    for name, (table, _) in TABLES.items():
        times = []
        for number in range(5):
            play_game(table.rules, [timed] * len(table.colours), seed, number)
        print(f"{name}: median {statistics.median(times):.2f} ms, most {max(times):.2f}, of {len(times)}")


def solved_choices(path: Path) -> None:
    """The expert, on positions as JSON whose `moves` each have `after` and the true `win`."""

    def key(marbles: dict) -> str:
        return str(sorted((colour, sorted(map(str, places))) for colour, places in marbles.items()))

    losses, errors = [], []
    for fields in map(json.loads, path.read_text().splitlines()):
        view, listed = read_view(fields), {key(move["after"]): move["win"] for move in fields["moves"]}
        true = [listed[key(write_after(position_after(view, each))["after"])] for each in view.actions]
        if len(true) != len(listed):
            raise SystemExit(f"the engine lacks a move of {fields}")
        losses.append(max(true) - true[view.actions.index(choose(Level.EXPERT, view, random.Random()))])
        errors += np.abs(np.subtract(chances(view), true)).tolist()
    print(f"{len(losses):,} choices: {100 * statistics.fmean(losses):.3f} points lost a choice")
    print(f"its chances are off by {100 * statistics.fmean(errors):.2f} points on average")


def main() -> None:
    parts = {part.__name__: part for part in (speed, perfect, ladder, calibration)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"Any of {', '.join(parts)}. Default: all.")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--solved", type=Path, help="Measure on this file of solved choices instead.")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    if given.solved:
        solved_choices(given.solved)
        return
    for name in given.parts or parts:
        parts[name](given.seed)


if __name__ == "__main__":
    main()
