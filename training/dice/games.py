"""Many games at once, as arrays. Of the added house rules it knows only `quick` and `threes`."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine import DIE, Play
from engine.players.dice_board import Floats, Indexes
from engine.players.dice_network import Seating

Judge: TypeAlias = Callable[[Indexes, Indexes], Floats]
"""From spots and whose roll it is, each seat's chance."""


class Outcomes(NamedTuple):
    """The position after each action of each roll, in order of `choice`."""

    choice: Indexes
    """Six times the game's number, plus the face's."""
    spots: Indexes
    turn: Indexes


class Turn(NamedTuple):
    """By seat and game."""

    expected: Floats
    """The chances after the best action, averaged over the six faces."""
    reached: Floats
    """The chances after the action taken."""
    outcomes: Outcomes


class Games:
    def __init__(self, table: Seating, count: int, rng: np.random.Generator) -> None:
        self.table, self._rng = table, rng
        self.spots = np.repeat(table.opening[:, :, None], count, axis=2)
        self.turn = rng.integers(len(table.colours), size=count)
        self.ended: NDArray[np.bool_] = np.zeros(count, bool)
        board = table.board
        self._crosses = np.zeros((*board.targets.shape, len(board.spots)), bool)
        self._optional = np.zeros(board.targets.shape, bool)
        for spot, by_face in enumerate(board.ways):
            for face, steps in enumerate(by_face):
                for way, step in enumerate(steps):
                    self._crosses[spot, face, way, [board.spot_of[place] for place in step.path]] = True
                    self._optional[spot, face, way] = Play(DIE[face].rank, (step,)).is_optional
        self._exists = self._crosses.sum(axis=3) > 0

    def _moved(self) -> Indexes:
        """The seat whose marbles each game's player moves."""
        table = self.table
        movable = table.allied[:, self.turn] & (self.spots.min(axis=1) <= table.board.start)
        moved: Indexes = np.where(movable, table.waits(self.turn), len(movable)).argmin(axis=0)
        return moved

    def outcomes(self, faces: NDArray[np.bool_]) -> Outcomes:
        """`faces` says, by game and face, which rolls to look at."""
        table, board, count = self.table, self.table.board, len(self.turn)
        moved = self._moved()
        own = self.spots[moved, :, np.arange(count)]
        waiting = own == board.start
        distinct = ~waiting | (waiting.cumsum(axis=1) == 1)
        wanted = distinct[:, :, None] & faces[:, None]
        game, marble, face, way = np.nonzero(self._exists[own] & wanted[..., None])
        origin, seat, index = own[game, marble], moved[game], np.arange(len(game))
        target, after = board.targets[origin, face, way], self.spots[:, :, game]
        seats = np.arange(len(table.colours))[:, None, None]
        hit = (table.seen[seats, seat, after] == target) & (target < board.start)
        friend_in_centre = (target == board.centre) & (hit.any(axis=1) & table.allied[:, seat]).any(axis=0)
        legal = ~self._crosses[origin, face, way, own[game].T].any(axis=0) & ~friend_in_centre
        after[hit] = board.start
        after[seat, marble, index] = target

        choice, may_pass = game * len(DIE) + face, faces.flatten()
        may_pass[choice[legal & ~self._optional[origin, face, way]]] = False
        passes = np.flatnonzero(may_pass)
        choice = np.concatenate([choice[legal], passes])
        after = np.concatenate([after[:, :, legal], self.spots[:, :, passes // len(DIE)]], axis=2)
        order = choice.argsort(kind="stable")
        game, face = np.divmod(choice[order], len(DIE))
        turn = (self.turn[game] + (face != len(DIE) - 1)) % len(table.colours)
        return Outcomes(choice[order], after.take(order, axis=2), turn)

    def go_to(self, outcomes: Outcomes, taken: Indexes) -> None:
        self.spots, self.turn = outcomes.spots.take(taken, axis=2), outcomes.turn[taken]
        self.ended = self.table.has_won(self.spots).sum(axis=0) > 0

    def play(self, judge: Judge, exploring: float = 0) -> Turn:
        """One roll in each game, and the judge's best action or, with the chance `exploring`, any.

        A game that ends begins again.
        """
        rng, count = self._rng, len(self.turn)
        outcomes = self.outcomes(np.ones((count, len(DIE)), bool))
        chances = judge(outcomes.spots, outcomes.turn)
        own = chances[self.turn[outcomes.choice // len(DIE)], np.arange(len(outcomes.choice))]
        sizes = np.bincount(outcomes.choice)
        firsts = sizes.cumsum() - sizes
        best = np.lexsort((-own, outcomes.choice))[firsts]
        rolled = np.arange(count) * len(DIE) + rng.integers(len(DIE), size=count)
        taken = np.where(
            rng.random(count) < exploring, firsts[rolled] + rng.integers(sizes[rolled]), best[rolled]
        )
        self.go_to(outcomes, taken)
        self.spots[:, :, self.ended] = self.table.opening[:, :, None]
        return Turn(chances[:, best].reshape(-1, count, len(DIE)).mean(axis=2), chances[:, taken], outcomes)
