"""The network that gives each side's chance in the game with a die, just before a roll.

One layer reads each marble, one each colour, and two each colour beside its teammates and rivals. Sums and
averages join them, so the same weights serve any board and any number of marbles and players.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board import Colour
from engine.house_rules import rulebook
from engine.players.dice_board import Floats, Indexes, dice_board
from engine.position import Position
from engine.rules import Rules, Shortcut

WEIGHTS_FILE = "dice.npz"
# A fixed head start: even untrained weights race for home.
_LOG_ODDS_A_ROLL = 0.04


class Weights(NamedTuple):
    spot: Floats
    threat: Floats
    marble_turn: Floats
    colour: Floats
    colour_turn: Floats
    table: Floats
    table_bias: Floats
    blend: Floats
    blend_bias: Floats
    verdict: Floats


class Activations(NamedTuple):
    """Every layer's values, which training needs. Each is by seat first, and by position last but one."""

    threats: Floats
    marbles: Floats
    summed: Floats
    colours: Floats
    pooled: Floats
    table: Floats
    blend: Floats
    chances: Floats


class Seating:
    """The rules and seats of one table. Many positions there are an array by seat, marble and position."""

    def __init__(self, rules: Rules, colours: tuple[Colour, ...]) -> None:
        self.rules, self.colours, self.board = rules, colours, dice_board(rules)
        book, seats = rulebook(rules), np.arange(len(colours))
        self.opening = np.array([[self.board.spot(c, p) for p in book.opening_places(c)] for c in colours])
        self.allied = np.array([[b in book.side(a, len(colours)) for b in colours] for a in colours])
        own = seats[:, None] == seats
        self.roles = np.stack([own, self.allied & ~own, ~self.allied], axis=1).astype(np.float32)
        """By seat, role and seat: itself, its teammates and its rivals."""
        self.pooling = self.roles / np.maximum(self.roles.sum(axis=2, keepdims=True), 1)
        self.seen = np.array([[self.board.seen_by(other, owner) for other in colours] for owner in colours])
        """By owner, seat and the owner's spot: that spot as the seat counts it."""
        if book.start_is_safe or book.start_blocks:
            self.seen[:, :, 0] = self.board.start
        facts = [self.opening.shape[1] == 2, rules.teams, rules.shortcut is Shortcut.OFF, 2 / len(colours)]
        facts += [len(colours) == 2, self.board.shape.holes / 56 - 1, 1]
        self.turns = np.array([[wait == 0, wait == 1, wait / len(colours), *facts] for wait in seats], "f")
        """By how many seats play before a colour: what the network is told of that, and of the table."""

    def spots(self, positions: Sequence[Position]) -> Indexes:
        spot = self.board.spot
        listed = [[[spot(c, place) for place in each.marbles[c]] for c in self.colours] for each in positions]
        return np.array(listed).transpose(1, 2, 0)

    def waits(self, turn: Indexes) -> Indexes:
        """By seat and position: how many seats play before it."""
        return (np.arange(len(self.colours))[:, None] - turn) % len(self.colours)

    def has_won(self, spots: Indexes) -> NDArray[np.bool_]:
        """By seat and position."""
        won: NDArray[np.bool_] = ~(self.allied @ (spots.min(axis=1) <= self.board.start))
        return won

    def threats(self, spots: Indexes) -> Floats:
        """By seat, marble and position: how its own colour, its teammates and its rivals bear on it."""
        board, (seats, marbles, count) = self.board, spots.shape
        # Of the marbles in the starting circles only one can come out, so the rest count as home.
        waiting = spots == board.start
        attackers = np.where(waiting & (waiting.cumsum(axis=1) > 1), board.start + 1, spots)
        rows, reach = attackers * len(board.spots), board.reach.reshape(-1, board.reach.shape[-1])
        threats = np.empty((seats, marbles, count, self.roles.shape[1], reach.shape[1]), np.float32)
        for seat in range(seats):
            pairs = rows[:, :, None] + self.seen[seat].take(spots[seat], axis=1)[:, None]
            bearings = reach.take(pairs, axis=0).reshape(seats * marbles, -1)
            by_role = self.roles[seat].repeat(marbles, axis=1) @ bearings
            threats[seat] = by_role.reshape(len(by_role), marbles, count, -1).transpose(1, 2, 0, 3)
        return threats.reshape(seats, marbles, count, -1)


seating = lru_cache(maxsize=64)(Seating)


def times(inputs: Floats, weights: Floats) -> Floats:
    """`inputs @ weights` as one flat product, which is much the quicker."""
    return (inputs.reshape(-1, len(weights)) @ weights).reshape(*inputs.shape[:-1], -1)


def _layer(inputs: Floats, weights: Floats, *biases: Floats) -> Floats:
    outputs = times(inputs, weights)
    for bias in biases:
        outputs += bias
    return np.maximum(outputs, 0, out=outputs)


def evaluate(weights: Weights, table: Seating, spots: Indexes, turn: Indexes) -> Activations:
    """`turn` is the seat that rolls next in each position."""
    board, waits, (seats, _, count) = table.board, table.waits(turn), spots.shape
    threats = table.threats(spots)
    of_spots = (board.traits @ weights.spot).take(spots, axis=0)
    marbles = _layer(threats, weights.threat, of_spots, (table.turns @ weights.marble_turn)[waits][:, None])
    summed = marbles.sum(axis=1)
    colours = _layer(summed, weights.colour, (table.turns @ weights.colour_turn)[waits])
    pooled = table.pooling.reshape(-1, seats) @ colours.reshape(seats, -1)
    pooled = pooled.reshape(seats, -1, *colours.shape[1:]).transpose(0, 2, 1, 3).reshape(seats, count, -1)
    whole = _layer(pooled, weights.table, weights.table_bias)
    blend = _layer(whole, weights.blend, weights.blend_bias)
    scores = blend @ weights.verdict - _LOG_ODDS_A_ROLL * board.rolls_to_go[spots].sum(axis=1)
    of_sides = table.allied @ scores
    odds = np.exp(of_sides - of_sides.max(axis=0))
    chances = odds * np.float32(table.allied[0].sum()) / odds.sum(axis=0)
    return Activations(threats, marbles, summed, colours, pooled, whole, blend, chances)


def side_chances(weights: Weights, table: Seating, spots: Indexes, turn: Indexes) -> Floats:
    """By seat and position: the chance that the seat's side wins, which is exact once a side has won."""
    won = table.has_won(spots)
    return np.where(won.any(axis=0), won, evaluate(weights, table, spots, turn).chances)


@cache
def trained() -> Weights:
    with (files("engine.players") / WEIGHTS_FILE).open("rb") as file, np.load(file) as stored:
        return Weights(**stored)
