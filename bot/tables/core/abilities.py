"""What a card can do at a table, wherever the marbles stand."""

from functools import lru_cache
from typing import NamedTuple

from engine import START, Colour, Kind, Position, Rank
from engine.house_rules import rulebook
from engine.rules import Rules

SIGNS = {Kind.FORWARD: 1, Kind.ENTER_CENTRE: 1, Kind.BACKWARD: -1, Kind.BACK_OUT: -1}
"""The ways of moving that count holes."""


class Abilities(NamedTuple):
    kinds: frozenset[Kind]
    distances: frozenset[int]
    """For one marble; backward is negative."""
    splits: frozenset[tuple[int, ...]]
    swaps: bool


@lru_cache(maxsize=1024)
def abilities(rules: Rules, rank: Rank) -> Abilities:
    book = rulebook(rules)
    powers = book.powers(rank)
    # The rulebook gives two-marble plays only for a position, so show it one with nothing in the way.
    roomy = Position(rules, ((2, 22), (40, 44), *[(START, START)] * (rules.board - 2)))
    pairs = list(book.two_marble_plays(roomy, Colour.ORANGE, rank))
    return Abilities(
        frozenset(power.kind for power in powers)
        | {play.steps[0].kind for play in pairs if play.steps[0].kind is Kind.HIT},
        frozenset(SIGNS[power.kind] * power.steps for power in powers if power.kind in SIGNS),
        frozenset(tuple(len(step.path) for step in play.steps) for play in pairs if play.is_split),
        any(play.is_swap for play in pairs),
    )
