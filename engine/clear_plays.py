"""Each marble's plays on a clear board, built once so that listing a turn's plays is mostly look-ups."""

from collections.abc import Iterator
from functools import cache

from engine.board import Board, Colour, Place, at_home
from engine.cards import Rank
from engine.plays import Kind, Play, Step
from engine.routes import Power, route


@cache
def _home_holes(path: tuple[Place, ...]) -> frozenset[Place]:
    return frozenset(filter(at_home, path))


ClearPlay = tuple[Place, frozenset[Place], Play]
"""A play's target, the holes of the home line that it needs empty, and the play with nothing in its way."""
Mover = tuple[Colour, int, Place]


class ClearPlays(dict[Mover, tuple[tuple[ClearPlay, ...], ...]]):
    """For a marble's colour, number and place: its plays by rank. Made on first use, then shared."""

    def __init__(self, board: Board, powers: tuple[tuple[Power, ...], ...]) -> None:
        super().__init__()
        self._board = board
        self._powers = dict(zip(Rank, powers, strict=True))

    def __missing__(self, mover: Mover) -> tuple[tuple[ClearPlay, ...], ...]:
        tables = list(_TABLES.values())
        if sum(map(len, tables)) >= _MOST_MOVERS:
            for table in tables:
                table.clear()
        by_rank = self[mover] = ((), *(tuple(self._plays(rank, *mover)) for rank in Rank))
        return by_rank

    def _plays(self, rank: Rank, colour: Colour, number: int, origin: Place) -> Iterator[ClearPlay]:
        for power in self._powers[rank]:
            if path := route(self._board, colour, origin, power):
                play = Play(
                    rank, (Step(power.kind, colour, number, origin, path),), power.kind is Kind.BACK_OUT
                )
                yield path[-1], _home_holes(path), play


_TABLES: dict[tuple[Board, tuple[tuple[Power, ...], ...]], ClearPlays] = {}
_MOST_MOVERS = 4000
"""Across all tables, at about 4 KB each. One cross and one star need about 3,000."""


def clear_plays(board: Board, powers: tuple[tuple[Power, ...], ...]) -> ClearPlays:
    """Most house rules leave the cards' powers alone, and so share a table."""
    return _TABLES.setdefault((board, powers), ClearPlays(board, powers))
