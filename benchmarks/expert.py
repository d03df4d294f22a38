"""How the expert fares beside hard. Many games are played in step, so that their turns are rated at once."""

import argparse
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.strength import PRESET_TABLES, QUICK, TEAMS, rate
from engine import Action, Game, Rules, SeatView, shuffler
from engine.players import chances_of_many
from engine.players.features import describe
from engine.players.learned import best_index, packaged_weights
from engine.players.lookahead import best_searched
from engine.players.network import evaluate
from engine.players.rules_of_thumb import choose_gift

TABLES = {
    "sheet": (TEAMS, 4),
    "singles": (Rules(), 2),
    "quick": (Rules(teams=True, house=QUICK), 4),
    **PRESET_TABLES,
}
_GAMES_AT_ONCE = 100


def expert_choices(views: Sequence[SeatView]) -> list[Action]:
    return list(map(best_searched, views, chances_of_many(views)))


def hard_choices(views: Sequence[SeatView]) -> list[Action]:
    log_odds = evaluate(packaged_weights(), describe(views)).log_odds
    by_view = np.split(log_odds, np.cumsum([len(view.actions) for view in views]))
    return [view.actions[best_index(view, each)] for view, each in zip(views, by_view, strict=False)]


class _Match:
    """One game, seated and dealt as `play_game` would with the expert listed first."""

    def __init__(self, rules: Rules, players: int, seed: int, number: int) -> None:
        seats = rules.board.default_seats(players)
        self._shuffle = shuffler(random.Random(f"cards {seed} {number}"))
        self.experts = seats[number % 2 :: 2]
        self.game, _ = Game.deal(rules, seats, self._shuffle)
        self._play_to_a_choice()

    def play(self, action: Action) -> None:
        self.game, _ = self.game.apply(action, self._shuffle)
        self._play_to_a_choice()

    def _play_to_a_choice(self) -> None:
        for colour in self.game.to_give:
            self.game = self.game.give(colour, choose_gift(self.game.view(colour)).rank)
        if not self.game.over and len(actions := self.game.turn_view.actions) == 1:
            self.play(actions[0])


def expert_wins(rules: Rules, players: int, seed: int, numbers: range) -> list[bool]:
    matches = going = [_Match(rules, players, seed, number) for number in numbers]
    while going := [match for match in going if not match.game.over]:
        experts = [match for match in going if match.game.turn in match.experts]
        others = [match for match in going if match.game.turn not in match.experts]
        for group, choices in ((experts, expert_choices), (others, hard_choices)):
            actions = choices([match.game.turn_view for match in group]) if group else []
            for match, action in zip(group, actions, strict=True):
                match.play(action)
    return [match.experts[0] in match.game.position.winners for match in matches]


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
