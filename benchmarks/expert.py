"""How the expert fares beside hard. Many games are played in step, so that their turns are rated at once."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.in_step import play_in_step
from benchmarks.strength import EXPERT, HARD, PRESET_TABLES, QUICK, TEAMS, rate
from engine import Rules

TABLES = {
    "sheet": (TEAMS, 4),
    "singles": (Rules(), 2),
    "quick": (Rules(teams=True, house=QUICK), 4),
    **PRESET_TABLES,
}
_GAMES_AT_ONCE = 100


def expert_wins(rules: Rules, players: int, seed: int, numbers: range) -> list[bool]:
    return [game.won for game in play_in_step(rules, [EXPERT, HARD] * (players // 2), seed, numbers)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.expert", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(TABLES), default=list(TABLES))
    parser.add_argument(
        "--games", type=int, help="for each table, in place of 2,000 on the sheet and 1,000 elsewhere"
    )
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--jobs", type=int, default=1, help="processes; the results do not depend on it")
    options = parser.parse_args()
    for name in options.only:
        games = options.games or (2000 if name == "sheet" else 1000)
        batches = (range(games)[first : first + _GAMES_AT_ONCE] for first in range(0, games, _GAMES_AT_ONCE))
        with ProcessPoolExecutor(options.jobs) as pool:
            wins = sum(map(sum, pool.map(partial(expert_wins, *TABLES[name], options.seed), batches)))
        print(f"| {name} | {games:,} | {rate(wins, games)} |", flush=True)


if __name__ == "__main__":
    main()
