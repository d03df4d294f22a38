"""Random playouts on one core, through the same calls that the bot makes."""

import random
import statistics
import time

from engine import HOUSE_RULES, Board, Game, Rules, shuffler
from engine.notation import read_view
from engine.shares import ways_to_share

TABLES = {
    "two players": (Rules(), 2),
    "two teams": (Rules(teams=True), 4),
    "three teams": (Rules(Board.STAR, teams=True), 6),
    "two teams, seven house rules": (Rules(teams=True, house=frozenset(list(HOUSE_RULES)[:7])), 4),
    "four players, with a die": (Rules(game="dice"), 4),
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


def worst_dog_hand() -> tuple[int, float]:
    """Plays and median milliseconds, for four free marbles among twenty others, with a 7 and a Joker."""
    colours = ["orange", "green", "blue", "yellow", "black", "white"]
    marbles = {name: [lap + 9 + seat for lap in (0, 20, 40, 60)] for seat, name in enumerate(colours)}
    hand = ["7", "JOKER", "J", "A", "4", "K"]
    fields = {"board": 6, "rules": {"game": "dog"}, "turn": "orange", "hand": hand, "marbles": marbles}
    times = []
    for _ in range(21):
        ways_to_share.cache_clear()
        view, began = read_view(fields), time.process_time()
        plays = len(view.plays)
        times.append(1000 * (time.process_time() - began))
    return plays, statistics.median(times)


def main() -> None:
    # Short runs taken in rotation, because a shared machine's speed drifts.
    speeds: dict[str, list[float]] = {name: [] for name in TABLES}
    for seed in range(15):
        for name, (rules, players) in TABLES.items():
            speeds[name].append(turns_a_second(rules, players, 2_000 if rules.house else 10_000, seed))
    for name, runs in speeds.items():
        spread = f"{min(runs):,.0f} to {max(runs):,.0f}"
        print(f"{name}: median {statistics.median(runs):,.0f} turns a second ({spread})")
    print("the worst Dog hand: {} plays, listed in a median of {:.1f} ms".format(*worst_dog_hand()))


if __name__ == "__main__":
    main()
