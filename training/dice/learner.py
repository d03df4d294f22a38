"""The gradients of the dice network, and Adam to follow them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.players.dice_board import Floats, Indexes
from engine.players.dice_network import Seating, Weights, evaluate, times

_MARBLE_UNITS, _COLOUR_UNITS, _TABLE_UNITS, _BLEND_UNITS = 48, 64, 64, 32
_MOMENTUM, _SCALE_MEMORY, _DECAY = 0.9, 0.995, 0.02


class Lesson(NamedTuple):
    """Positions of one table, with the chances that each seat should be given."""

    table: Seating
    spots: Indexes
    turn: Indexes
    targets: Floats
    contrast: Floats | None = None
    """For positions that come in pairs: the weight on the squared error in each pair's difference."""


def initial_weights(table: Seating, rng: np.random.Generator) -> Weights:
    def matrix(inputs: int, outputs: int, scale: float = 0) -> Floats:
        return rng.normal(0, scale or inputs**-0.5, (inputs, outputs)).astype(np.float32)

    roles, turns = table.roles.shape[1], table.turns.shape[1]
    return Weights(
        matrix(table.board.traits.shape[1], _MARBLE_UNITS, 0.1),
        matrix(roles * table.board.reach.shape[2], _MARBLE_UNITS),
        matrix(turns, _MARBLE_UNITS, 0.1),
        matrix(_MARBLE_UNITS, _COLOUR_UNITS),
        matrix(turns, _COLOUR_UNITS, 0.1),
        matrix(roles * _COLOUR_UNITS, _TABLE_UNITS),
        np.zeros(_TABLE_UNITS, np.float32),
        matrix(_TABLE_UNITS, _BLEND_UNITS),
        np.zeros(_BLEND_UNITS, np.float32),
        np.zeros(_BLEND_UNITS, np.float32),
    )


def _slope(inputs: Floats, errors: Floats) -> Floats:
    return inputs.reshape(-1, inputs.shape[-1]).T @ errors.reshape(-1, errors.shape[-1])


def gradients(weights: Weights, lesson: Lesson) -> Weights:
    """Of the cross-entropy and any contrast, summed over the lesson's positions."""
    table, spots = lesson.table, lesson.spots
    seen, (seats, _, count) = evaluate(weights, table, spots, lesson.turn), spots.shape
    scores = seen.chances - lesson.targets
    if lesson.contrast is not None:
        pairs = scores.reshape(seats, -1, 2)
        gaps = (lesson.contrast[:, None] * (pairs - pairs[:, :, ::-1])).reshape(seats, count)
        scores = scores + gaps * seen.chances * (1 - seen.chances)
    blend = scores[:, :, None] * weights.verdict * (seen.blend > 0)
    whole = times(blend, weights.blend.T) * (seen.table > 0)
    pooling = table.pooling.reshape(-1, seats)
    pooled = times(whole, weights.table.T).reshape(seats, count, -1, _COLOUR_UNITS).transpose(0, 2, 1, 3)
    colours = (pooling.T @ pooled.reshape(len(pooling), -1)).reshape(seen.colours.shape) * (seen.colours > 0)
    marbles = times(colours, weights.colour.T)[:, None] * (seen.marbles > 0)
    turns = table.turns[table.waits(lesson.turn)]
    return Weights(
        _slope(table.board.traits.take(spots, axis=0), marbles),
        _slope(seen.threats, marbles),
        _slope(turns, marbles.sum(axis=1)),
        _slope(seen.summed, colours),
        _slope(turns, colours),
        _slope(seen.pooled, whole),
        whole.sum(axis=(0, 1)),
        _slope(seen.table, blend),
        blend.sum(axis=(0, 1)),
        _slope(seen.blend, scores[:, :, None])[:, 0],
    )


class Learner:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._momenta = [np.zeros_like(array) for array in weights]
        self._scales = [np.zeros_like(array) for array in weights]
        self._steps = 0

    def step(self, lessons: Sequence[Lesson], rate: float) -> None:
        self._steps += 1
        rate *= (1 - _SCALE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        parts = zip(*(gradients(self.weights, lesson) for lesson in lessons), strict=True)
        for array, momentum, scale, part in zip(
            self.weights, self._momenta, self._scales, parts, strict=True
        ):
            # The nudge keeps an unused weight's averages from decaying into slow subnormal floats.
            slope = sum(part) + 1e-12
            momentum += (1 - _MOMENTUM) * (slope - momentum)
            scale += (1 - _SCALE_MEMORY) * (slope * slope - scale)
            array -= rate * (momentum / (np.sqrt(scale) + 1e-4) + _DECAY * array)
