"""Random playouts on one core, through the same calls that the bot makes."""

import random
import time

from engine import HOUSE_RULES, Board, Game, Rules, shuffler

TABLES = {
    "two players": (Rules(), 2),
    "two teams": (Rules(teams=True), 4),
    "three teams": (Rules(Board.STAR, teams=True), 6),
    "two teams, all house rules": (Rules(teams=True, house=frozenset(HOUSE_RULES)), 4),
}


def turns_a_second(rules: Rules, players: int, least_turns: int = 200_000) -> float:
    rng, turns = random.Random(1), 0
    shuffle, began = shuffler(rng), time.process_time()
    while turns < least_turns:
        game, _ = Game.deal(rules, rules.board.default_seats(players), shuffle)
        while not game.over:
            game, _ = game.apply(rng.choice(game.turn_view.actions), shuffle)
        turns += game.turns_played
    return turns / (time.process_time() - began)


def main() -> None:
    for name, (rules, players) in TABLES.items():
        speed = turns_a_second(rules, players, 50_000 if rules.house else 200_000)
        print(f"{name}: {speed:,.0f} turns a second")


if __name__ == "__main__":
    main()
