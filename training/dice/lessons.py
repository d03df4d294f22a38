"""Where the network's lessons come from: the solved quick game, and its own play at other tables."""

from functools import partial

import numpy as np

from engine import DIE
from engine.players.dice_board import Floats, Indexes
from engine.players.dice_network import Seating, Weights, side_chances
from training.dice.games import Games
from training.dice.learner import Lesson
from training.dice.solve import QUICK, exact_chances

_CONTRAST = 16
_GAMES_AT_ONCE, _TURNS_A_STRETCH, _STRETCHES_KEPT = 24, 48, 24
_TRACE = 0.9
"""The λ of TD(λ)."""


class Solved:
    """Pairs of positions that one position can lead to, from games with many random moves."""

    def __init__(self, solved: Floats, turns: int, rng: np.random.Generator) -> None:
        self._judge, self._rng = partial(exact_chances, solved), rng
        games, found = Games(QUICK, 4096, rng), []
        for _ in range(turns):
            choice, spots, turn = games.play(self._judge, exploring=0.3).outcomes
            rivals = choice[1:] == choice[:-1]
            related = choice[1:] // len(DIE) == choice[:-1] // len(DIE)
            firsts = np.flatnonzero(rivals | (related & (rng.random(len(rivals)) < 0.2)))
            pairs = firsts[:, None] + (0, 1)
            found.append((spots[:, :, pairs].astype(np.int8), turn[pairs].astype(np.int8), rivals[firsts]))
        self._spots = np.concatenate([each[0] for each in found], axis=2)
        self._turn, self._rivals = (np.concatenate([each[part] for each in found]) for part in (1, 2))

    def lesson(self, size: int) -> Lesson:
        pairs = self._rng.integers(len(self._turn), size=size // 2)
        spots = self._spots[:, :, pairs].reshape(*QUICK.opening.shape, -1).astype(np.intp)
        turn = self._turn[pairs].ravel().astype(np.intp)
        return Lesson(
            QUICK, spots, turn, self._judge(spots, turn), self._rivals[pairs] * np.float32(_CONTRAST)
        )


class SelfPlay:
    """The latest positions of the network's games at one table."""

    def __init__(self, table: Seating, rng: np.random.Generator) -> None:
        self._games, self._rng = Games(table, _GAMES_AT_ONCE, rng), rng
        self._kept = Lesson(
            table,
            np.zeros((*table.opening.shape, 0), np.intp),
            np.zeros(0, np.intp),
            np.zeros((len(table.colours), 0), np.float32),
        )
        self._spread_out()

    def _spread_out(self) -> None:
        """Start each game at a different stage, so that every stretch has beginnings and ends."""
        games, table = self._games, self._kept.table

        def race(spots: Indexes, _: Indexes) -> Floats:
            lead: Floats = -(table.allied @ table.board.rolls_to_go[spots].sum(axis=1))
            return lead

        starts = []
        for game in range(_GAMES_AT_ONCE):
            for _ in range(table.opening.size):
                games.play(race)
            starts.append(games.spots[:, :, game])
        games.spots = np.stack(starts, axis=2)

    def play(self, weights: Weights) -> None:
        games, kept, stretch = self._games, self._kept, []
        judge = partial(side_chances, weights, kept.table)
        for _ in range(_TURNS_A_STRETCH):
            spots, turn = games.spots, games.turn
            stretch.append((spots, turn, games.play(judge, exploring=0.1), games.ended))
        # Each target averages over all six faces, and takes from later turns only the network's error
        # there. That leaves out the luck of the die, which is most of the noise in a game's result.
        targets: list[Floats] = []
        for _, _, played, ended in reversed(stretch):
            error = np.where(ended, 0, targets[-1] - played.reached) if targets else 0
            # Outside 0 to 1 the loss has no least value, and the weights would grow without end.
            target = (played.expected + _TRACE * error).clip(0, 1)
            targets.append(target * np.float32(kept.table.allied[0].sum()) / target.sum(axis=0))
        room = _STRETCHES_KEPT * _TURNS_A_STRETCH * _GAMES_AT_ONCE
        self._kept = Lesson(
            kept.table,
            np.concatenate([kept.spots, *(each[0] for each in stretch)], axis=2)[:, :, -room:],
            np.concatenate([kept.turn, *(each[1] for each in stretch)])[-room:],
            np.concatenate([kept.targets, *reversed(targets)], axis=1)[:, -room:],
        )

    def lesson(self, size: int) -> Lesson:
        table, spots, turn, targets, _ = self._kept
        rows = self._rng.integers(len(turn), size=size)
        return Lesson(table, spots[:, :, rows], turn[rows], targets[:, rows])
