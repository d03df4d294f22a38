"""What a lone marble can do with a die on one board, as tables that the rulebook fills.

The tables are by *spot*: a place as its own colour counts it, with the start hole as 0. After the track come
the centre, the starting circles and the home line.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.board import CENTRE, START, Colour, Marble, Place, on_track
from engine.cards import DIE
from engine.house_rules import rulebook
from engine.plays import Step
from engine.position import Position
from engine.rules import Rules, Shortcut

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_MOST_WAYS = 7
"""To play one roll with one marble: along the track, five hops and the centre."""
_ROLLS_A_HOME_HOLE = 0.4
_NEAR = 14
_SETTLING_ROUNDS = 100


class DiceBoard:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.shape = rules, rules.shape
        self.places = [*range(self.shape.holes), CENTRE, START, *self.shape.home_line]
        self.spot_of = {place: spot for spot, place in enumerate(self.places)}
        self.centre, self.start = self.spot_of[CENTRE], self.spot_of[START]
        self.spots = np.arange(len(self.places))
        self.ways = [self._ways_from(place) for place in self.places]
        """By spot and face: the steps of an orange marble."""
        self.targets = np.tile(self.spots[:, None, None], (1, len(DIE), _MOST_WAYS))
        """Where each of `ways` ends. Past the last of them, it is the spot itself."""
        for spot, by_face in enumerate(self.ways):
            for face, steps in enumerate(by_face):
                self.targets[spot, face, : len(steps)] = [self.spot_of[step.target] for step in steps]
        self.rolls_to_go = self._rolls_to_go()
        """By spot: how many rolls it takes to get home, on average."""
        self.reach = self._reach()
        """By a marble's spot and another: its chance to land there with 1 roll, with the roll after a 6, and
        within 2, 3 and 5 rolls; then whether that spot is 1 to 3, 4 to 7 or 8 to 16 holes behind it."""
        self.traits = self._traits()
        """By spot: what the network is told of it."""

    def spot(self, colour: Colour, place: Place) -> int:
        if on_track(place):
            return (place - self.shape.start_hole(colour)) % self.shape.holes
        return self.spot_of[place]

    def seen_by(self, colour: Colour, owner: Colour) -> Indexes:
        """The owner's spots as another colour counts them. Those that are out of reach become `start`."""
        seen = np.minimum(self.spots, self.start)
        seen[: self.centre] = (seen[: self.centre] + (owner - colour) * self.shape.arm) % self.shape.holes
        return seen

    def _ways_from(self, place: Place) -> list[list[Step]]:
        book, alone = rulebook(self.rules), Position(self.rules, ((place,),))
        return [book.steps(alone, face.rank, Marble(Colour.ORANGE, 1)) for face in DIE]

    def _rolls_to_go(self) -> Floats:
        rolls = np.zeros(len(self.spots), np.float32)
        rolls[self.start + 1 :] = _ROLLS_A_HOME_HOLE * np.arange(self.shape.marbles)[::-1]
        targets = self.targets[: self.start + 1].T.copy()
        for _ in range(_SETTLING_ROUNDS):
            rolls[: self.start + 1] = 1 + rolls[targets].min(axis=0).mean(axis=0)
        return rolls

    def _reach(self) -> Floats:
        here, holes = self.spots[:, None], self.shape.holes
        lands = (self.targets[..., None] == self.spots).any(axis=2) & (here != self.spots)[:, None]
        within = [lands.mean(axis=1, dtype=np.float32)]
        for _ in range(4):
            within.append(np.maximum(lands, within[-1][self.targets].max(axis=2)).mean(axis=1))
        after_a_six = within[0][self.targets[:, -1]].max(axis=1)
        behind = (np.where(here == self.start, 0, here) - self.spots) % holes
        on_the_track = ((here < holes) | (here == self.start)) & (self.spots < holes)
        bands = [on_the_track & (near <= behind) & (behind <= far) for near, far in ((1, 3), (4, 7), (8, 16))]
        reach = np.stack([within[0], after_a_six, within[1], within[2], within[4], *bands], axis=2)
        reach[:, self.start :] = 0
        return reach.astype(np.float32)

    def _traits(self) -> Floats:
        shape, hole = self.shape, self.spots[: self.centre]
        to_entry = (shape.home_entry(Colour.ORANGE) - hole) % shape.holes
        to_star = np.minimum((shape.corners[0] - hole) % shape.arm, _NEAR - 1)
        arms_to_go, stars = to_entry // shape.arm, self.rules.shortcut is not Shortcut.OFF

        def one_of(values: Indexes, count: int) -> NDArray[np.bool_]:
            marked: NDArray[np.bool_] = values[:, None] == np.arange(count)
            return marked

        of_the_track = np.hstack(
            [
                one_of(to_entry, _NEAR),
                one_of(hole, len(DIE)),
                one_of(arms_to_go, len(Colour)),
                one_of(to_star, _NEAR) & stars,
                one_of(arms_to_go * _NEAR + to_star, len(Colour) * _NEAR) & stars,
                to_entry[:, None] / 50,
            ]
        )
        off_track = len(self.spots) - self.centre
        return np.hstack(
            [
                np.pad(of_the_track, ((0, off_track), (0, 0))),
                one_of(self.spots - self.centre, off_track),
                self.rolls_to_go[:, None] / 10,
            ]
        ).astype(np.float32)


_built = lru_cache(maxsize=16)(DiceBoard)


def dice_board(rules: Rules) -> DiceBoard:
    """Tables that differ only in teams or house rules share one."""
    return _built(Rules(rules.board, shortcut=rules.shortcut, game=rules.game, arm=rules.arm))
