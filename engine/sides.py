"""Who plays with whom."""

from functools import lru_cache

from engine.board import COLOURS, Colour
from engine.rules import Rules

THREES = "threes"
"""The one house rule that changes the sides."""


@lru_cache(maxsize=256)
def sides_by_colour(rules: Rules, players: int) -> tuple[tuple[Colour, ...], ...]:
    """For each colour: itself, then its teammates clockwise."""
    if not rules.teams:
        return tuple((colour,) for colour in COLOURS)
    if THREES in rules.house and players == len(COLOURS):
        return tuple((COLOURS * 2)[colour::2][:3] for colour in COLOURS)
    return tuple((colour, rules.board.opposite(colour)) for colour in COLOURS)
