"""Gradients of the network's cross-entropy, and the optimiser that follows them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.players.features import Features, Floats
from engine.players.network import Weights, evaluate

_MARBLE_UNITS, _COLOUR_UNITS, _TABLE_UNITS, _BLEND_UNITS = 40, 64, 96, 32
_MOMENTUM, _SCALE_MEMORY, _AVERAGE_MEMORY = 0.9, 0.999, 0.998


class Lesson(NamedTuple):
    """Positions from one kind of table, each with the chance of winning that it should be given."""

    features: Features
    targets: Floats


def take_rows(features: Features, rows: np.ndarray) -> Features:
    marbles, colours, table, lead, pooling = features
    return Features(marbles[rows], colours[rows], table[rows], lead[rows], pooling)


def chance(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def initial_weights(example: Features, rng: np.random.Generator) -> Weights:
    def layer(inputs: int, outputs: int) -> tuple[Floats, Floats]:
        weights = rng.normal(0, inputs**-0.5, (inputs, outputs))
        return weights.astype(np.float32), np.zeros(outputs, np.float32)

    return Weights(
        *layer(example.marbles.shape[-1], _MARBLE_UNITS),
        *layer(_MARBLE_UNITS + example.colours.shape[-1], _COLOUR_UNITS),
        *layer(len(example.pooling) * _COLOUR_UNITS + example.table.shape[-1], _TABLE_UNITS),
        *layer(_TABLE_UNITS, _BLEND_UNITS),
        np.zeros(_BLEND_UNITS, np.float32),
    )


def grown(weights: Weights, example: Features, units: Sequence[int], rng: np.random.Generator) -> Weights:
    """A network with more inputs and units that starts out judging exactly as `weights` does."""

    def layer(
        old: Floats, bias: Floats, old_rows: ArrayLike, inputs: int, outputs: int
    ) -> tuple[Floats, Floats]:
        new = rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
        new[:, : len(bias)] = 0
        new[np.asarray(old_rows), : len(bias)] = old
        return new, np.pad(bias, (0, outputs - len(bias)))

    marble, colour, table, blend = units
    old_marble, old_colour, roles = len(weights.marble_bias), len(weights.colour_bias), len(example.pooling)
    colour_rows = [*range(old_marble), *range(marble, marble + len(weights.colour) - old_marble)]
    table_rows = [role * colour + unit for role in range(roles) for unit in range(old_colour)]
    table_rows += range(roles * colour, roles * colour + len(weights.table) - len(table_rows))
    return Weights(
        *layer(
            weights.marble, weights.marble_bias, range(len(weights.marble)), example.marbles.shape[-1], marble
        ),
        *layer(weights.colour, weights.colour_bias, colour_rows, marble + example.colours.shape[-1], colour),
        *layer(
            weights.table, weights.table_bias, table_rows, roles * colour + example.table.shape[-1], table
        ),
        *layer(weights.blend, weights.blend_bias, range(len(weights.blend)), table, blend),
        np.pad(weights.verdict, (0, blend - len(weights.verdict))),
    )


def _layer_gradients(inputs: Floats, errors: Floats) -> tuple[Floats, Floats]:
    errors = errors.reshape(-1, errors.shape[-1])
    return inputs.reshape(len(errors), -1).T @ errors, np.ones(len(errors), np.float32) @ errors


def gradients(weights: Weights, lesson: Lesson) -> Weights:
    """Of the cross-entropy summed over the lesson's positions."""
    features = lesson.features
    seen = evaluate(weights, features)
    rows, players, _, marble_units = seen.marbles.shape
    roles, colour_units = len(features.pooling), seen.colours.shape[-1]

    verdict = chance(seen.log_odds) - lesson.targets
    blend = verdict[:, None] * weights.verdict * (seen.blend > 0)
    table = blend @ weights.blend.T * (seen.table > 0)
    pooled = (table @ weights.table[: roles * colour_units].T).reshape(rows, roles, colour_units)
    colours = features.pooling.T @ pooled * (seen.colours > 0)
    summed = colours.reshape(-1, colour_units) @ weights.colour[:marble_units].T
    marbles = summed.reshape(rows, players, 1, marble_units) * (seen.marbles > 0)
    return Weights(
        *_layer_gradients(features.marbles, marbles),
        *_layer_gradients(seen.colour_inputs, colours),
        *_layer_gradients(seen.table_inputs, table),
        *_layer_gradients(seen.table, blend),
        verdict @ seen.blend,
    )


class Learner:
    """Adam, with a running average of the weights that smooths out the luck of recent games."""

    def __init__(self, weights: Weights) -> None:
        self.weights = Weights(*(array.copy() for array in weights))
        self.average = Weights(*(array.copy() for array in weights))
        self._momenta = [np.zeros_like(array) for array in weights]
        self._scales = [np.zeros_like(array) for array in weights]
        self._steps = 0

    def step(self, lessons: Sequence[Lesson], rate: float) -> None:
        parts = zip(*(gradients(self.weights, lesson) for lesson in lessons), strict=True)
        self.follow(Weights(*(np.sum(part, axis=0) for part in parts)), rate)

    def follow(self, slopes: Weights, rate: float) -> None:
        self._steps += 1
        rate *= (1 - _SCALE_MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for array, average, momentum, scale, slope in zip(
            self.weights, self.average, self._momenta, self._scales, slopes, strict=True
        ):
            # The nudge keeps an unused weight's averages from decaying into slow subnormal floats.
            gradient = slope + 1e-12
            momentum += (1 - _MOMENTUM) * (gradient - momentum)
            scale += (1 - _SCALE_MEMORY) * (gradient * gradient - scale)
            array -= rate * momentum / (np.sqrt(scale) + 1e-4)
            average += max(1 - _AVERAGE_MEMORY, 1 / self._steps) * (array - average)
