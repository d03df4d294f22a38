"""Random playouts on one core, through the same calls that the bot makes."""

import random
import statistics
import time

from engine import HOUSE_RULES, Board, Game, Rules, shuffler

TABLES = {
    "two players": (Rules(), 2),
    "two teams": (Rules(teams=True), 4),
    "three teams": (Rules(Board.STAR, teams=True), 6),
    "two teams, seven house rules": (Rules(teams=True, house=frozenset(list(HOUSE_RULES)[:7])), 4),
}


def turns_a_second(rules: Rules, players: int, least_turns: int, seed: int) -> float:
    rng, turns = random.Random(seed), 0
    shuffle, began = shuffler(rng), time.process_time()
    while turns < least_turns:
        game, _ = Game.deal(rules, rules.board.default_seats(players), shuffle)
        while not game.over:
            game, _ = game.apply(rng.choice(game.turn_view.actions), shuffle)
        turns += game.turns_played
    return turns / (time.process_time() - began)


def main() -> None:
    # Short runs taken in rotation, because a shared machine's speed drifts.
    speeds: dict[str, list[float]] = {name: [] for name in TABLES}
    for seed in range(15):
        for name, (rules, players) in TABLES.items():
            speeds[name].append(turns_a_second(rules, players, 2_000 if rules.house else 10_000, seed))
    for name, runs in speeds.items():
        spread = f"{min(runs):,.0f} to {max(runs):,.0f}"
        print(f"{name}: median {statistics.median(runs):,.0f} turns a second ({spread})")


if __name__ == "__main__":
    main()
