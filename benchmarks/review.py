"""Checks the review's method on computer players, and times it: python -m benchmarks.review [GAMES]."""

import random
import statistics
import sys
import time

from engine import Colour, Game, Rules, shuffler
from engine.log import Entry, Recorder
from engine.players import Level, choose
from engine.review import Request, review

TABLES = {"two players": (Rules(), 2), "two teams": (Rules(teams=True), 4), "four alone": (Rules(), 4)}
LEVELS = (Level.RANDOM, Level.EASY, Level.NORMAL, Level.HARD)


def played(rules: Rules, seats: int, level: Level, seed: int) -> Request:
    """A game for Orange's review. Orange plays at that level, as if by hand, and the others at `normal`."""
    rng, colours = random.Random(f"players {seed}"), rules.board.default_seats(seats)
    shuffle = shuffler(random.Random(f"cards {seed}"))
    recorder = Recorder(shuffle)
    game, _ = Game.deal(rules, colours, recorder)
    log = [Entry(shuffles=recorder.outcomes)]
    while not game.over:
        colour, recorder = game.to_give[0] if game.to_give else game.turn, Recorder(shuffle)
        action = choose(level if colour is Colour.ORANGE else Level.NORMAL, game.view(colour), rng)
        game = game.give(colour, action.rank) if game.to_give else game.apply(action, recorder)[0]
        log.append(Entry(action, shuffles=recorder.outcomes))
    return Request(rules, game.position.colours, log, ((Colour.ORANGE, range(game.turns_played)),))


def with_interval(values: list[float]) -> str:
    error = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.1f} ± {error:.1f}"


def main(games: int) -> None:
    for name, (rules, seats) in TABLES.items():
        ranks, seconds, turns = [], 0.0, 0
        for number, level in enumerate(LEVELS):
            requests = [played(rules, seats, level, number * games + game) for game in range(games)]
            began = time.process_time()
            reviews = [review(each) for each in requests]
            seconds += time.process_time() - began
            turns += sum(len(each.log) - 1 for each in requests)
            ranks += [each.luck_rank for each in reviews]
            accuracies = [float(each.accuracy) for each in reviews if each.accuracy is not None]
            print(f"{name}: {level}'s accuracy {with_interval(accuracies)}")
        print(f"{name}: quartiles of luck's rank {statistics.quantiles(ranks)}")
        print(f"{name}: {400 * seconds / turns:.2f} s of processor time for 400 turns", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
