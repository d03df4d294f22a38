"""The small network that turns features into the log-odds of winning.

One layer reads each marble and one each colour, with sums between them, so the same weights serve
any number of marbles and players.
"""

from typing import NamedTuple

import numpy as np

from engine.players.features import Features, Floats

# A fixed head start: even untrained weights race for home, so the first training games end.
LOG_ODDS_A_LAP = 0.5


class Weights(NamedTuple):
    marble: Floats
    marble_bias: Floats
    colour: Floats
    colour_bias: Floats
    table: Floats
    table_bias: Floats
    blend: Floats
    blend_bias: Floats
    verdict: Floats


class Activations(NamedTuple):
    """Every layer's values, which training needs for its gradients."""

    marbles: Floats
    colour_inputs: Floats
    colours: Floats
    table_inputs: Floats
    table: Floats
    blend: Floats
    log_odds: Floats


def _layer(inputs: Floats, weights: Floats, bias: Floats) -> Floats:
    outputs = inputs.reshape(-1, len(weights)) @ weights
    outputs += bias
    np.maximum(outputs, 0, out=outputs)
    return outputs.reshape(*inputs.shape[:-1], -1)


def evaluate(weights: Weights, features: Features) -> Activations:
    marbles = _layer(features.marbles, weights.marble, weights.marble_bias)
    colour_inputs = np.concatenate([np.einsum("acmf->acf", marbles), features.colours], axis=2)
    colours = _layer(colour_inputs, weights.colour, weights.colour_bias)
    pooled = (features.pooling @ colours).reshape(len(colours), -1)
    table_inputs = np.concatenate([pooled, features.table], axis=1)
    table = _layer(table_inputs, weights.table, weights.table_bias)
    blend = _layer(table, weights.blend, weights.blend_bias)
    log_odds = blend @ weights.verdict + LOG_ODDS_A_LAP * features.lead
    return Activations(marbles, colour_inputs, colours, table_inputs, table, blend, log_odds)
