"""Who plays with whom: the one part of the rules that a position needs."""

from functools import lru_cache
from typing import Any

from engine.board import COLOURS, Colour
from engine.rules import Rules

HOUSE_RULES: dict[str, type[Any]] = {}
"""Each rule's subclass of Rulebook, by name. engine.house_rules lists them, and any may change the sides."""


class Sides:
    """The base of every rulebook."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def side(self, colour: Colour, players: int) -> tuple[Colour, ...]:
        """The colour, then its teammates clockwise."""
        return (colour, self.rules.board.opposite(colour)) if self.rules.teams else (colour,)


def with_house_rules(base: type[Sides], rules: Rules) -> Any:
    """An instance of `base` that also inherits from each house rule in force."""
    if unknown := rules.in_force - HOUSE_RULES.keys():
        raise ValueError(f"unknown house rule: {', '.join(sorted(unknown))}")
    chosen = [rule for name, rule in HOUSE_RULES.items() if name in rules.in_force]
    return type("TableRulebook", (*chosen, base), {})(rules)


@lru_cache(maxsize=256)
def sides_by_colour(rules: Rules, players: int) -> tuple[tuple[Colour, ...], ...]:
    sides: Sides = with_house_rules(Sides, rules)
    return tuple(sides.side(colour, players) for colour in COLOURS)
