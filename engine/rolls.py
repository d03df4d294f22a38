"""How often each player rolled each face, and whether a fair die often gives such counts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import erfc, exp, pi, sqrt
from typing import NamedTuple

from engine.board import Colour
from engine.cards import DIE
from engine.log import Entry, replay
from engine.rules import Rules

UNUSUAL = 0.01
"""Counts are called unusual if a fair die gives ones as uneven less often than this."""


class Rolls(NamedTuple):
    counts: tuple[int, ...]
    """Of each face, from 1 to 6."""

    @property
    def expected(self) -> float:
        """The count of any one face, on average."""
        return sum(self.counts) / len(DIE)

    @property
    def likelihood(self) -> float:
        """About how often a fair die gives counts at least as uneven, by Pearson's chi-squared test."""
        if not self.expected:
            return 1.0
        spread = sum((count - self.expected) ** 2 for count in self.counts) / self.expected
        # The distribution's tail, which has this closed form for five degrees of freedom.
        return erfc(sqrt(spread / 2)) + sqrt(2 * spread / pi) * exp(-spread / 2) * (1 + spread / 3)

    @property
    def is_ordinary(self) -> bool:
        return self.likelihood >= UNUSUAL


def count_rolls(rules: Rules, colours: Iterable[Colour], log: Sequence[Entry]) -> dict[Colour, Rolls]:
    """Each seat's rolls in the turns that it took, passes included. The opening roll-off is not counted."""
    if not rules.variant.has_die:
        raise ValueError(f"{rules.game} is not played with a die")
    seated = sorted(colours)
    rolled = Counter((move.colour, move.card) for _, move in replay(rules, seated, log) if move)
    return {colour: Rolls(tuple(rolled[colour, face] for face in DIE)) for colour in seated}
