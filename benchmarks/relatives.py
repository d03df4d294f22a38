"""The computer players in Keezen, Tock, Dog and Pegs: strength, chances, speed and the length of games."""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from benchmarks.in_step import play_in_step
from benchmarks.strength import EXPERT, GREEDY, HARD, NORMAL, QUICK, rate
from engine import Board, Colour, Game, Give, Rules, shuffler
from engine.players import choose
from engine.players.expert import PLAYS_AS_HARD
from engine.players.match import play_game
from training.calibration import fit_correction

Forecasts: TypeAlias = list[tuple[float, bool]]

RELATIVES = ("keezen", "tock", "dog", "pegs")
_SEATINGS = ((Board.CROSS, False, 2), (Board.CROSS, True, 4), (Board.STAR, True, 6))


def strength(game: str, games: int, seed: int) -> Iterator[str]:
    for rival in (GREEDY, NORMAL):
        played = play_in_step(Rules(teams=True, game=game), [HARD, rival] * 2, seed, range(games))
        yield f"hard against {rival} {rate(sum(each.won for each in played), games)}"


def gaps(deals: Sequence[Forecasts]) -> str:
    """For each tenth of the predicted chance, the share of wins less that, with a 95% margin, in points.

    A deal's turns share its luck, so the margin counts deals and not turns.
    """
    turns, misses = np.zeros((2, len(deals), 10))
    for deal, forecasts in enumerate(deals):
        for predicted, won in forecasts:
            turns[deal, int(predicted * 10)] += 1
            misses[deal, int(predicted * 10)] += 100 * (won - predicted)
    means = misses.sum(axis=0) / turns.sum(axis=0)
    margins = 1.96 * np.linalg.norm(misses - means * turns, axis=0) / turns.sum(axis=0)
    return " ".join(f"{mean:+.1f}±{margin:.1f}" for mean, margin in zip(means, margins, strict=True))


def expert(game: str, games: int, seed: int) -> Iterator[str]:
    """Against `hard`, each deal is played from both sides. Where the two are one player, once is enough."""
    rules = Rules(teams=True, game=game)
    if game in PLAYS_AS_HARD:
        deals = [each.forecasts for each in play_in_step(rules, [EXPERT] * 4, seed, range(games))]
        yield "expert plays as hard"
    else:
        firsts = play_in_step(rules, [EXPERT, HARD] * 2, seed, range(games // 2))
        seconds = play_in_step(rules, [HARD, EXPERT] * 2, seed, range(games // 2))
        deals = [first.forecasts + second.forecasts for first, second in zip(firsts, seconds, strict=True)]
        wins = sum(each.won for each in firsts) + sum(not each.won for each in seconds)
        yield f"expert against hard {rate(wins, 2 * len(deals))}"
    yield f"gaps by tenth {gaps(deals)}"
    predicted, won = np.concatenate(deals).T
    scale, offset = fit_correction(np.log(predicted / (1 - predicted)), won)
    yield f"these games call for a further scale of {scale:.2f} and offset of {offset:.2f}"


def _waits(rules: Rules, rng: random.Random) -> Iterator[float]:
    """The seconds that three experts take between one action of Orange's and the next, in one game."""
    shuffle, seconds = shuffler(rng), 0.0
    game, _ = Game.deal(rules, rules.board.colours, shuffle)
    while not game.over:
        colour, began = game.to_give[-1] if game.to_give else game.turn, time.process_time()
        action = choose(NORMAL if colour is Colour.ORANGE else EXPERT, game.view(colour), rng)
        game = game.give(colour, action.rank) if isinstance(action, Give) else game.apply(action, shuffle)[0]
        if colour is not Colour.ORANGE:
            seconds += time.process_time() - began
        if seconds and (colour is Colour.ORANGE or game.over):
            yield seconds
            seconds = 0.0


def speed(game: str, games: int, seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    waits = [each for _ in range(games) for each in _waits(Rules(teams=True, game=game), rng)]
    median, slow, worst = 1000 * np.percentile(waits, [50, 99, 100])
    yield f"{len(waits):,} rounds: median {median:.0f} ms, 99% within {slow:.0f} ms, worst {worst:.0f} ms"


def lengths(game: str, games: int, seed: int) -> Iterator[str]:
    for board, teams, players in _SEATINGS:
        tables = (Rules(board, teams, house=house, game=game) for house in (frozenset[str](), QUICK))
        full, quick = (
            statistics.median(play_game(rules, [NORMAL] * players, seed, each).turns for each in range(games))
            for rules in tables
        )
        yield f"{players} seats {full:.0f}, quick {quick:.0f}"


_PARTS: dict[str, tuple[Callable[[str, int, int], Iterator[str]], int]] = {
    "strength": (strength, 500),
    "expert": (expert, 500),
    "speed": (speed, 10),
    "lengths": (lengths, 15),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.relatives", description=__doc__)
    parser.add_argument("--only", choices=list(_PARTS), help="run one part")
    parser.add_argument("--game", nargs="+", choices=RELATIVES, default=RELATIVES)
    parser.add_argument("--games", type=int, help="for each figure, in place of the part's own number")
    parser.add_argument("--seed", type=int, default=9000)
    options = parser.parse_args()
    for name, (part, usual_games) in _PARTS.items():
        if options.only in (None, name):
            games = options.games or usual_games
            print(f"\n{name}: {games:,} games a figure", flush=True)
            for game in options.game:
                print("|", " | ".join([game, *part(game, games, options.seed)]), "|", flush=True)


if __name__ == "__main__":
    main()
