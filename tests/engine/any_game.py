"""Seeded positions of any game, as JSON."""

from engine import HOUSE_RULES
from engine.card_meanings import MEANINGS
from tests.engine.referee import GAMES, HOME, NAMES, SHEET, Referee
from tests.engine.test_rules import random_cards


def position_in(game, rng):
    """A game still going, with the marbles bunched round one home entry, where the rules meet."""
    board, teams = rng.choice([4, 6]), rng.random() < 0.6
    arm, count = rng.choice([16, 18, 20] if game == "pegs" else [14, 16, 18, 20]), GAMES[game][2]
    rules = {name: rng.random() < 0.25 for name in HOUSE_RULES}
    rules |= {"game": game, "arm": arm, "shortcut": rng.choice(["ace", "exact", "off"])}
    if game == "cards" or rng.random() < 0.3:
        rules["cards"] = random_cards(rng, [*MEANINGS, *["jump", "share4", "sweep3"] * 6])
    colours = NAMES[:board] if teams else rng.sample(NAMES[:board], rng.randint(2, board))
    turn = rng.choice(colours)
    near = arm * rng.choice([NAMES.index(turn), NAMES.index(turn) + board // 2])
    free = [(near + offset) % (arm * board) for offset in range(-14, 18)]
    free += ["centre"] * (game == "cards" and rules["shortcut"] != "off")
    rng.shuffle(free)
    marbles, fresh = {}, []
    for colour in rng.sample(colours, len(colours)):
        home, homing = rng.sample(HOME[:count], count), rng.choice([0, 0.3, 0.6, 0.9])
        start = arm * NAMES.index(colour)
        if start in free and rng.random() < 0.5:
            free.sort(key=lambda at: at == start)
        marbles[colour] = [
            home.pop() if rng.random() < homing else "start" if rng.random() < 0.25 else free.pop()
            for _ in range(2 if rules["quick"] else count)
        ]
        if game == "dog" and start in marbles[colour] and rng.random() < 0.6:
            fresh.append(colour)
    jokers = ["JOKER"] * (rules["jokers"] or game in ("dog", "pegs"))
    hand = rng.sample([*SHEET, "7", *jokers, *jokers], rng.choice([1, 2, 4]))
    fields = {"board": board, "teams": teams, "rules": rules, "turn": turn, "hand": hand}
    fields |= {"marbles": marbles, "fresh": fresh}
    won = any(Referee(fields | {"turn": each}).mover(marbles) is None for each in marbles)
    return position_in(game, rng) if won else fields
