"""What a card can do at a table, wherever the marbles stand."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from engine import Kind, Rank, Use
from engine.house_rules import rulebook
from engine.routes import Power
from engine.rules import Rules

SIGNS = {Kind.FORWARD: 1, Kind.ENTER_CENTRE: 1, Kind.BACKWARD: -1, Kind.BACK_OUT: -1}
"""The ways of moving that count holes."""
_STRIKES = {Use.HIT: Kind.HIT, Use.JUMP: Kind.JUMP}


class Abilities(NamedTuple):
    kinds: frozenset[Kind]
    distances: frozenset[int]
    """For one marble; backward is negative."""
    splits: frozenset[tuple[int, ...]]
    """Each way to share the count between two or more marbles."""
    swaps: bool


def _divisions(total: int, most_parts: int) -> Iterator[tuple[int, ...]]:
    for parts in range(2, most_parts + 1):
        for cuts in combinations(range(1, total), parts - 1):
            yield tuple(end - start for start, end in pairwise((0, *cuts, total)))


@lru_cache(maxsize=1024)
def abilities(rules: Rules, rank: Rank) -> Abilities:
    book = rulebook(rules)
    meanings = book.uses(rank)
    shared = [steps for use, steps in meanings if use in (Use.SHARE, Use.SWEEP)]
    # One marble may take the whole of a shared count.
    powers = [*book.powers(rank), *(Power(Kind.FORWARD, steps) for steps in shared)]
    totals = [(steps, 2) for use, steps in meanings if use is Use.SPLIT] + [
        (steps, steps) for steps in shared
    ]
    return Abilities(
        frozenset(power.kind for power in powers) | {_STRIKES[use] for use, _ in meanings if use in _STRIKES},
        frozenset(SIGNS[power.kind] * power.steps for power in powers if power.kind in SIGNS),
        frozenset(each for total, most_parts in totals for each in _divisions(total, most_parts)),
        any(use is Use.SWAP for use, _ in meanings),
    )
