"""Lookup tables of where cards take marbles, worked out from a table's rulebook.

A *slot* is a place as its own colour sees it: the steps left to the deepest home hole, then one slot
for the centre and one for the starting circles. A fresh marble is a whole lap from its home entry.
A *state* is a slot together with the number of home holes closed off by the colour's marbles ahead.
A *mask* is a set of ranks, one bit each.
"""

from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.board import CENTRE, FRESH, MARBLES, START, Colour, Place, Shape
from engine.cards import HAND_SIZE, Rank
from engine.house_rules import rulebook
from engine.players.traits import traits
from engine.plays import Kind
from engine.routes import Power, route
from engine.rules import Rules

Indexes: TypeAlias = NDArray[np.intp]
Powers: TypeAlias = tuple[tuple[Power, ...], ...]

HOME_SLOTS = MARBLES
"""On the sheet's board, where the networks learned."""
RANKS = len(Rank)
PURSUED = 1 << RANKS
"""A spare bit of a mask: the marble is beyond one card's reach, but within two."""
NEVER = HAND_SIZE
"""More cards than a kept hand has."""

_LONGEST_WAIT = 40
_MOST_PLANS = 6144
"""About 18 MB. Kept for every hand, they would take up to 12 MB for each kind of board in use."""

KEPT_HANDS = [hand for size in range(HAND_SIZE) for hand in combinations_with_replacement(Rank, size)]
HAND_NUMBER = {hand: number for number, hand in enumerate(KEPT_HANDS)}

PLAN = np.dtype([("to_home", "u1"), ("to_settle", "u1"), ("nearest", "u1"), ("helpful_draws", "u2")])
"""What a hand can do for one marble if nobody hits it: the fewest cards that take it home, the fewest
that take it to the deepest open hole, the fewest steps it can be left with, and the ranks that
would let the hand take it home."""


def bit(rank: Rank) -> int:
    return 1 << (rank - 1)


class Geometry:
    def __init__(self, shape: Shape, powers: Powers, short_shares: Powers, laps: bool) -> None:
        self.shape, self._laps = shape, laps
        self._powers = dict(zip(Rank, powers, strict=True))
        self._track = [*range(shape.holes), *[FRESH] * shape.has_fresh]
        self._places = [*self._track, *shape.home_line, CENTRE, START]
        self.home = shape.marbles
        """The slots below this are the home line."""
        self.slots = len(self._places)
        self.centre, self.waiting = self.slots - 2, self.slots - 1

        # Indexed by colour and place. The two negative places wrap round to spare columns at the end.
        self.slot_of = np.zeros((shape.arms, shape.last_home + 3), np.intp)
        self.place_of = np.zeros(self.slots, np.intp)
        for place in self._places:
            for colour in shape.colours:
                self.slot_of[colour, place] = self._slot(colour, place)
            self.place_of[self.slot_of[Colour.ORANGE, place]] = place
        self.just_out = self._slot(Colour.ORANGE, shape.out_place(Colour.ORANGE))
        progress = np.array([shape.progress(Colour.ORANGE, place) for place in self.place_of.tolist()])
        self.progress = (progress / shape.holes).astype(np.float32)
        self.steps_left = progress.max() - progress

        self.hits = self._hit_masks(short_shares)
        self._closed, self._slot_of_state = np.divmod(np.arange((self.home + 1) * self.slots), self.slots)
        self._next = {rank: self._next_states(rank) for rank in Rank}
        self.moves = np.zeros(len(self._closed), np.uint16)
        self.settles = np.zeros_like(self.moves)
        for rank, options in self._next.items():
            moved = options != np.arange(len(self._closed))
            self.moves[moved.any(axis=0)] |= bit(rank)
            self.settles[(moved & (self._slot_of_state[options] == self._closed)).any(axis=0)] |= bit(rank)

    def plans(self, hands: Indexes, states: Indexes) -> NDArray[np.void]:
        """The PLAN of each numbered hand for the marble in each state."""
        numbers, rows = np.unique(hands, return_inverse=True)
        found = np.frombuffer(b"".join(self._plan(number).data for number in numbers.tolist()), PLAN)
        return found.reshape(len(numbers), -1)[rows.reshape(hands.shape), states]

    @cached_property
    def turns_to_settle(self) -> NDArray[np.float32]:
        """For each state, about how many turns a lone marble needs, offered one random card a turn."""
        unsettled = self._slot_of_state > self._closed
        turns = np.zeros(len(unsettled), np.float32)
        for _ in range(_LONGEST_WAIT):
            offers = [np.minimum(turns, turns[options].min(axis=0)) for options in self._next.values()]
            turns = unsettled * (1 + np.mean(offers, axis=0))
        return turns / np.float32(_LONGEST_WAIT)

    def _slot(self, colour: Colour, place: Place) -> int:
        if place in (CENTRE, START):
            return self.centre if place == CENTRE else self.waiting
        return self.shape.steps_to_go(colour, place)

    def _paths(self, rank: Rank, colour: Colour, origin: Place) -> list[tuple[Place, ...]]:
        # Backing out of home is a last resort, so it is no part of a plan and hardly a threat.
        powers = (power for power in self._powers[rank] if power.kind is not Kind.BACK_OUT)
        return [path for power in powers if (path := route(self.shape, colour, origin, power))]

    def _landings(self, powers: tuple[Power, ...], origin: Place) -> list[Place]:
        """The holes on which Orange's marble could hit another."""
        holes = []
        for power in powers:
            path = route(self.shape, Colour.ORANGE, origin, power)
            if path is None and self._laps:
                path = route(self.shape, Colour.ORANGE, origin, power, lapping=True)
            if path and power.kind is not Kind.BACK_OUT:
                holes.append(self.shape.hole(Colour.ORANGE, path[-1]))
        return holes

    def _hit_masks(self, short_shares: Powers) -> NDArray[np.uint16]:
        """The ranks that land one marble on another.

        Indexed by how many arms clockwise the other's colour is, then by the one's slot and the other's.
        """
        shape = self.shape
        landings = np.zeros((self.slots, self.slot_of.shape[1]), np.uint16)
        for masks, origin in zip(landings, self.place_of.tolist(), strict=True):
            for rank, shares in zip(Rank, short_shares, strict=True):
                masks[self._landings(self._powers[rank] + shares, origin)] |= bit(rank)
            chase = min(2 * Rank.QUEEN, shape.steps_to_go(Colour.ORANGE, origin)) if origin != START else 0
            ahead = route(shape, Colour.ORANGE, origin, Power(Kind.FORWARD, chase)) or ()
            masks[list(ahead[Rank.QUEEN :])] |= PURSUED
        # Every colour sees the board as Orange does, turned by whole arms.
        hits = np.zeros((shape.arms, self.slots, self.slots), np.uint16)
        for colour in shape.colours:
            holes = [shape.hole(colour, place) for place in self._track]
            hits[colour][:, self.slot_of[colour, self._track]] = landings[:, holes]
        hits[..., self.centre] = landings[:, CENTRE]
        return hits

    def _next_states(self, rank: Rank) -> Indexes:
        """One row for each way to play the rank. A state where that way is closed leads to itself."""
        by_slot = [self._paths(rank, Colour.ORANGE, place) for place in self.place_of.tolist()]
        targets = np.tile(np.arange(self.slots), (max(1, *map(len, by_slot)), 1))
        for slot, paths in enumerate(by_slot):
            targets[: len(paths), slot] = [self.slot_of[Colour.ORANGE, path[-1]] for path in paths]
        targets = targets[:, self._slot_of_state]
        states: Indexes = self._closed * self.slots + np.where(
            targets >= self._closed, targets, self._slot_of_state
        )
        return states

    @lru_cache(maxsize=_MOST_PLANS)  # noqa: B019 (one bound for all boards is the point)
    def _plan(self, number: int) -> NDArray[np.void]:
        plan = np.zeros(len(self._closed), PLAN)
        hand, slots = KEPT_HANDS[number], self._slot_of_state
        to_home = np.where(slots < self.home, 0, NEVER)
        to_settle = np.where(slots == self._closed, 0, NEVER)
        nearest = self.steps_left[slots]
        helpful_draws = np.zeros(len(slots), np.uint16)
        for rank in set(hand):
            index = hand.index(rank)
            then = self._plan(HAND_NUMBER[hand[:index] + hand[index + 1 :]])[self._next[rank]]
            to_home = np.minimum(to_home, then["to_home"].min(axis=0) + 1)
            to_settle = np.minimum(to_settle, then["to_settle"].min(axis=0) + 1)
            nearest = np.minimum(nearest, then["nearest"].min(axis=0))
            helpful_draws |= np.bitwise_or.reduce(then["helpful_draws"])
        gets_home = to_home < NEVER
        for rank, options in self._next.items():
            helpful_draws[gets_home[options].any(axis=0)] |= bit(rank)
        plan["to_home"], plan["to_settle"] = to_home, to_settle
        plan["nearest"], plan["helpful_draws"] = nearest, helpful_draws
        return plan


# Most house rules leave the cards' powers alone, so many tables share one geometry.
_shared_geometry = lru_cache(maxsize=64)(Geometry)


@lru_cache(maxsize=64)
def geometry(rules: Rules) -> Geometry:
    table = traits(rules)
    powers, short_shares = tuple(table.powers.values()), tuple(table.short_shares.values())
    return _shared_geometry(rules.shape, powers, short_shares, rulebook(rules).laps)
