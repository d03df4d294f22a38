"""Fits the correction that makes a network's chances come true."""

import numpy as np
from numpy.typing import NDArray


def fit_correction(log_odds: NDArray[np.float64], results: NDArray[np.float64]) -> tuple[float, float]:
    """A scale and an offset: logistic regression of results on log-odds, by Newton's method."""
    inputs, line = np.stack([log_odds, np.ones_like(log_odds)]), np.array([1.0, 0.0])
    for _ in range(6):
        predicted = 1 / (1 + np.exp(-line @ inputs))
        curvature = inputs * predicted * (1 - predicted) @ inputs.T
        line += np.linalg.solve(curvature, inputs @ (results - predicted))
    return float(line[0]), float(line[1])
