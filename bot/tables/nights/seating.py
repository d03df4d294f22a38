"""Who sits with whom: tables by standing, and partners who have not been partners yet."""

from collections.abc import Mapping, Sequence
from itertools import product

from data.night_records import COMPUTER, Guest

SEATS = 4
_PAIRINGS = ((0, 1, 3, 2), (0, 1, 2, 3), (0, 2, 1, 3))
"""Round the table, so that partners are two apart. The first, best with last, is the most even."""

Guests = Mapping[int, Guest]


def tables_for(people: int) -> int:
    return -(-people // SEATS)


def _by_standing(ranked: Sequence[int]) -> list[list[int]]:
    """Computer players are spread over the last tables, so that nobody is alone with them."""
    sizes = [SEATS] * tables_for(len(ranked))
    for spare in range(-len(ranked) % SEATS):
        sizes[-1 - spare % len(sizes)] -= 1
    rest = iter(ranked)
    return [[next(rest) for _ in range(size)] + [COMPUTER] * (SEATS - size) for size in sizes]


def _repeats(seats: Sequence[int], guests: Guests) -> float:
    """Two computers as a side would leave the people nobody to play against."""
    pairs = [(seat, seats[index - 2]) for index, seat in enumerate(seats)]
    if (COMPUTER, COMPUTER) in pairs:
        return float("inf")
    return sum(guests[one].partners.count(other) for one, other in pairs if one != COMPUTER)


def _paired(group: Sequence[int], guests: Guests) -> list[int]:
    return min(([group[i] for i in order] for order in _PAIRINGS), key=lambda each: _repeats(each, guests))


def _trade(upper: list[int], lower: list[int], guests: Guests) -> None:
    """Swap two people between neighbouring tables if that spares a repeat, the closest in standing first."""

    def repeats() -> float:
        return sum(_repeats(_paired(group, guests), guests) for group in (upper, lower))

    least = repeats()
    for down, up in product(reversed(range(SEATS)), range(SEATS)):
        if least and COMPUTER not in (upper[down], lower[up]):
            upper[down], lower[up] = lower[up], upper[down]
            if (after := repeats()) < least:
                least = after
            else:
                upper[down], lower[up] = lower[up], upper[down]


def arrange(ranked: Sequence[int], guests: Guests) -> list[list[int]]:
    """Each table's seats in playing order, from two or more people with the best first."""
    groups = _by_standing(ranked)
    for index in range(1, len(groups)):
        _trade(groups[index - 1], groups[index], guests)
    return [_paired(group, guests) for group in groups]
