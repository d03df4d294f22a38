"""How the levels fare against each other, how long they think, and how long games last."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from bot.cli.simulate import play_games
from engine import Action, Board, Rules, SeatView
from engine.players import Level, choose
from engine.players.match import Player, play_game, wilson_interval
from engine.presets import PRESETS

RANDOM, GREEDY, EASY, NORMAL, HARD, EXPERT = Level
QUICK = frozenset({"quick"})
SEVEN_RULES = QUICK | {"no_passing", "safe_start", "king_moves", "jack_swaps", "split_seven", "jokers"}
TEAMS = Rules(teams=True)
PRESET_TABLES = {
    name: (Rules(board, teams=True, **PRESETS[name]._asdict()), len(board.colours))
    for name, board in {
        "tock": Board.CROSS,
        "keezen": Board.CROSS,
        "jackaroo": Board.CROSS,
        "pegs": Board.STAR,
    }.items()
}

PAIRINGS = [
    (GREEDY, RANDOM),
    (EASY, RANDOM),
    (NORMAL, EASY),
    (NORMAL, GREEDY),
    (HARD, GREEDY),
    (HARD, NORMAL),
]
OTHER_TABLES = [
    ("2 teams, quick", Rules(teams=True, house=QUICK), [HARD, GREEDY] * 2),
    ("2 teams, quick", Rules(teams=True, house=QUICK), [HARD, NORMAL] * 2),
    ("2 teams, seven house rules", Rules(teams=True, house=SEVEN_RULES), [HARD, GREEDY] * 2),
    ("2 teams, seven house rules", Rules(teams=True, house=SEVEN_RULES), [HARD, NORMAL] * 2),
    ("2 singles", Rules(), [HARD, NORMAL]),
    ("4 singles", Rules(), [HARD, NORMAL, EASY, GREEDY]),
    ("5 singles, star", Rules(Board.STAR), [HARD, NORMAL, EASY, GREEDY, RANDOM]),
    ("3 teams, star", Rules(Board.STAR, teams=True), [HARD, NORMAL, GREEDY] * 2),
]
SEATINGS = [(2, False), (3, False), (4, False), (4, True), (5, False), (6, False), (6, True)]


class Stopwatch:
    """A player whose processor time is counted, over the turns that offer a choice."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._seconds: list[float] = []

    def __call__(self, view: SeatView, rng: random.Random) -> Action:
        began = time.process_time()
        action = self._player(view, rng)
        if len(view.actions) > 1:
            self._seconds.append(time.process_time() - began)
        return action

    @property
    def mean_ms(self) -> float:
        return 1000 * statistics.fmean(self._seconds)


def rate(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _rates(rules: Rules, levels: list[Level], games: int, seed: int, jobs: int) -> dict[Level, str]:
    results = list(play_games(rules, levels, games, seed, jobs))
    return {
        level: rate(sum(levels.index(level) in result.winners for result in results), games)
        for level in levels
    }


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def pairings(games: int, seed: int, jobs: int) -> None:
    for level, rival in PAIRINGS:
        _row(level, rival, _rates(TEAMS, [level, rival] * 2, games, seed, jobs)[level])


def tables(games: int, seed: int, jobs: int) -> None:
    for name, rules, levels in OTHER_TABLES:
        rates = _rates(rules, levels, games, seed, jobs)
        _row(name, *(rates.get(level, "") for level in (HARD, NORMAL, EASY, GREEDY, RANDOM)))


def presets(games: int, seed: int, jobs: int) -> None:
    for level, rival in ((HARD, GREEDY), (NORMAL, GREEDY), (EASY, RANDOM)):
        rates = (
            _rates(rules, [level, rival] * (players // 2), games, seed, jobs)[level]
            for rules, players in PRESET_TABLES.values()
        )
        _row(level, rival, *rates)


def lengths(games: int, seed: int, jobs: int) -> None:
    for players, teams in SEATINGS:
        board = Board.CROSS if players <= Board.CROSS else Board.STAR
        medians = []
        for house in (frozenset[str](), QUICK):
            results = play_games(Rules(board, teams, house=house), [NORMAL] * players, games, seed, jobs)
            medians.append(round(statistics.median(result.turns for result in results)))
        _row(f"{players // 2} teams" if teams else f"{players} singles", *medians)


def thinking(games: int, seed: int, _jobs: int) -> None:
    for name, rules, players in (
        ("2 teams", TEAMS, 4),
        ("3 teams, star, seven house rules", Rules(Board.STAR, teams=True, house=SEVEN_RULES), 6),
    ):
        watches = [Stopwatch(partial(choose, level)) for level in (HARD, EXPERT)]
        for watch in watches:
            for number in range(games):
                play_game(rules, [watch] * players, seed, number)
        _row(name, *(f"{watch.mean_ms:.2f} ms" for watch in watches))


_PARTS: dict[str, tuple[Callable[[int, int, int], None], int]] = {
    "pairings": (pairings, 2000),
    "tables": (tables, 500),
    "presets": (presets, 500),
    "thinking": (thinking, 20),
    "lengths": (lengths, 300),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength", description=__doc__)
    parser.add_argument("--only", choices=list(_PARTS), help="run one part")
    parser.add_argument("--games", type=int, help="for each row, in place of the part's own number")
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument("--jobs", type=int, default=1, help="processes; win rates do not depend on it")
    options = parser.parse_args()
    for name, (part, usual_games) in _PARTS.items():
        if options.only in (None, name):
            games = options.games or usual_games
            print(f"\n{name}: {games:,} games a row", flush=True)
            part(games, options.seed, options.jobs)


if __name__ == "__main__":
    main()
