"""Positions and hands, written the short way."""

from engine import DIE, GAMES, Card, Colour, Rank, SeatView, read_card_table
from engine.notation import read_position


def cards(text):
    symbols = text.split()
    ranks = {rank.symbol: rank for rank in Rank}
    return tuple(Card(ranks[symbol], symbols[:index].count(symbol)) for index, symbol in enumerate(symbols))


def view(
    hand,
    *,
    board=4,
    teams=False,
    rules="",
    shortcut="ace",
    turn="orange",
    table="",
    game="cards",
    fresh=(),
    **marbles,
):
    """Marbles and colours that are left out wait in the starting circles. In dice, `hand` is the roll."""
    count = 2 if "quick" in rules else GAMES[game].marbles
    colours = [colour.name.lower() for colour in Colour][:board] if teams else ["orange", "blue"]
    marbles = {colour: [] for colour in colours} | marbles
    position, colour = read_position(
        {
            "board": board,
            "teams": teams,
            "turn": turn,
            "fresh": list(fresh),
            "rules": {
                "game": game,
                "shortcut": shortcut,
                "cards": {rank.symbol: list(its) for rank, its in read_card_table(table)},
                **dict.fromkeys(rules.split(), True),
            },
            "marbles": {colour: [*places, *["start"] * count][:count] for colour, places in marbles.items()},
        }
    )
    return SeatView(position, colour, (DIE[int(hand) - 1],) if game == "dice" else cards(hand))
