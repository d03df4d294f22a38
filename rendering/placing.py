"""Finds each tag a spot near its hole where it hides as little as possible.

Everything here is a level capsule: a circle drawn out sideways by `stretch` each way.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rendering.canvas import Point
from rendering.layout import Layout, circle_points, home_points, track_points

Floats: TypeAlias = NDArray[np.float32]

# Costs are in pixels: hiding something is as bad as standing that much further from the hole.
HIDING_MARK = 6000
HIDING_MARBLE = 1500
HIDING_OTHER = 400
_HIDING_HOLE = 40
_SLANT = 12
_FULLY_HIDDEN = 30
"""How deep an overlap must be to cost in full."""
_CROSSING = 0.02
"""The share of the cost that a stem pays for running under something."""

DEGREES_APART = 15
_GAPS = (0, 16, 44, 80, 125, 180, 250)
_STEM_SAMPLES = np.array([0.2, 0.55, 0.9], np.float32)
_FIRST_LOOK = 12
_MARGIN = 6


class Obstacle(NamedTuple):
    x: float
    y: float
    stretch: float
    radius: float
    cost: float

    @classmethod
    def around(cls, middle: Point, size: Point, cost: float) -> "Obstacle":
        return cls(*middle, max(size[0] - size[1], 0) / 2, size[1] / 2, cost)


class Request(NamedTuple):
    hole: Point
    size: Point
    clearance: float
    """From the middle of the hole to the tag's edge, at the least."""


class _Spots(NamedTuple):
    """Where a tag might go, cheapest first, with what each spot costs on an empty board."""

    x: Floats
    y: Floats
    cost: Floats
    stem_x: Floats
    stem_y: Floats


def _hiding_cost(x: Floats, y: Floats, size: Point, obstacles: Floats) -> Floats:
    at_x, at_y, stretch, radius, cost = obstacles.T
    across = np.maximum(np.abs(x[:, None] - at_x) - (stretch + (size[0] - size[1]) / 2), 0)
    down = y[:, None] - at_y
    overlap = radius + size[1] / 2 - np.sqrt(across * across + down * down)
    total: Floats = (np.minimum(np.maximum(overlap, 0), _FULLY_HIDDEN) * cost).sum(axis=1) / _FULLY_HIDDEN
    return total


@cache
def _holes(layout: Layout) -> Floats:
    points = [*track_points(layout), layout.centre]
    for slot in range(layout.board):
        points += [*home_points(layout, slot), *circle_points(layout, slot)]
    return np.array([Obstacle(*point, 0, layout.pitch * 0.3, _HIDING_HOLE) for point in points], np.float32)


@lru_cache(maxsize=768)
def _spots(layout: Layout, request: Request) -> _Spots:
    (hole_x, hole_y), (width, height), clearance = request
    directions = np.radians(np.arange(0, 360, DEGREES_APART))
    angles, gaps = np.tile(directions, len(_GAPS)), np.repeat(_GAPS, len(directions))
    cos, sin = np.cos(angles), np.sin(angles)
    # How far out the tag's middle is when its straight side, or else its round end, just clears the hole.
    stretch, reach = (width - height) / 2, height / 2 + clearance
    by_side = reach / np.maximum(np.abs(sin), 1e-6)
    by_end = stretch * np.abs(cos) + np.sqrt(np.maximum(reach**2 - (stretch * sin) ** 2, 0))
    distance = np.where(by_side * np.abs(cos) <= stretch, by_side, by_end) + gaps
    x = np.rint(hole_x + cos * distance).astype(np.float32)
    y = np.rint(hole_y + sin * distance).astype(np.float32)

    cost = gaps + _SLANT * np.abs(cos * sin) + _hiding_cost(x, y, request.size, _holes(layout))
    inside = (np.minimum(x, layout.width - x) >= width / 2 + _MARGIN) & (
        np.minimum(y, layout.height - y) >= height / 2 + _MARGIN
    )
    along = clearance + 4 + gaps[:, None] * _STEM_SAMPLES
    columns = (x, y, cost, hole_x + cos[:, None] * along, hole_y + sin[:, None] * along)
    order = np.flatnonzero(inside)[cost[inside].round(2).argsort(kind="stable")]
    return _Spots(*(column[order].astype(np.float32) for column in columns))


def _costs(spots: _Spots, count: int, size: Point, obstacles: Floats) -> Floats:
    x, y, cost, stem_x, stem_y = (column[:count] for column in spots)
    stems = _hiding_cost(stem_x.ravel(), stem_y.ravel(), (8, 8), obstacles)
    total: Floats = cost + _hiding_cost(x, y, size, obstacles)
    total += stems.reshape(stem_x.shape).sum(axis=1) * _CROSSING
    return total


def place_tags(layout: Layout, requests: Sequence[Request], obstacles: Sequence[Obstacle]) -> list[Point]:
    """The middle of each tag. Earlier requests get the better spots."""
    taken = np.empty((len(obstacles) + len(requests), len(Obstacle._fields)), np.float32)
    taken[: len(obstacles)] = obstacles
    middles = []
    for count, request in enumerate(requests, len(obstacles)):
        spots = _spots(layout, request)
        costs = _costs(spots, _FIRST_LOOK, request.size, taken[:count])
        # A spot that costs more on an empty board than the best so far cannot win.
        contenders = int(np.searchsorted(spots.cost, costs.min()))
        if contenders > _FIRST_LOOK:
            costs = _costs(spots, contenders, request.size, taken[:count])
        best = costs.round(1).argmin()
        middles.append((int(spots.x[best]), int(spots.y[best])))
        taken[count] = Obstacle.around(middles[-1], request.size, HIDING_MARK)
    return middles
