"""Finds each tag a spot near its hole where it hides as little as possible."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rendering.canvas import Point
from rendering.layout import Layout, home_points, track_points

Floats: TypeAlias = NDArray[np.float32]

# Costs are in pixels of distance: hiding all of something is as bad as standing that much further off.
HIDING_MARBLE = 900
HIDING_TAG = 6000
HIDING_OTHER = 400
_HIDING_HOLE = 70
_CROSSING = 0.06
"""What a stem pays, against what a tag would, for each of its sampled points that something covers."""
_GAPS = (0, 16, 44, 80, 125, 180)
_DIRECTIONS = 24
_STEM_SAMPLES = np.array([0.25, 0.6, 0.95], np.float32)
_MARGIN = 6


class Obstacle(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float
    cost: float


class _Spots(NamedTuple):
    """Where a tag might go, cheapest first, with what each spot costs on an empty board."""

    x: Floats
    y: Floats
    cost: Floats
    stem_x: Floats
    stem_y: Floats


def _hiding_cost(x: Floats, y: Floats, size: Point, obstacles: Floats) -> Floats:
    at_x, at_y, half_width, half_height, cost = obstacles.T
    across = np.maximum(half_width + size[0] / 2 - np.abs(x[:, None] - at_x), 0)
    down = np.maximum(half_height + size[1] / 2 - np.abs(y[:, None] - at_y), 0)
    # Depth, not area, so that covering a small thing is not cheap.
    depth = np.minimum(np.minimum(across, down) / 30, 1)
    total: Floats = (depth * cost).sum(axis=1)
    return total


@cache
def _holes(layout: Layout) -> Floats:
    homes = [point for slot in range(layout.board) for point in home_points(layout, slot)]
    reach = layout.pitch * 0.25
    points = (*track_points(layout), *homes, layout.centre)
    return np.array([Obstacle(*point, reach, reach, _HIDING_HOLE) for point in points], np.float32)


@lru_cache(maxsize=768)
def _spots(layout: Layout, hole: Point, size: Point) -> _Spots:
    angles = np.tile(np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False), len(_GAPS))
    gaps = np.repeat(_GAPS, _DIRECTIONS)
    cos, sin, reach = np.cos(angles), np.sin(angles), layout.pitch * 0.68
    # How far out in each direction the tag's middle is when its edge just clears the hole's ring.
    clear = 1 / np.maximum(np.abs(cos) / (size[0] / 2 + reach), np.abs(sin) / (size[1] / 2 + reach))
    x = np.rint(hole[0] + cos * (clear + gaps)).astype(np.float32)
    y = np.rint(hole[1] + sin * (clear + gaps)).astype(np.float32)
    # A tag square on to its hole is easier to match with it than one off a corner.
    cost = gaps + 14 * np.abs(cos * sin) + _hiding_cost(x, y, size, _holes(layout))
    inside = (np.abs(x - layout.width / 2) + size[0] / 2 + _MARGIN <= layout.width / 2) & (
        np.abs(y - layout.height / 2) + size[1] / 2 + _MARGIN <= layout.height / 2
    )
    along = reach + (gaps[:, None] + 4) * _STEM_SAMPLES
    columns = (x, y, cost, hole[0] + cos[:, None] * along, hole[1] + sin[:, None] * along)
    order = np.flatnonzero(inside)[cost[inside].argsort(kind="stable")]
    return _Spots(*(column[order].astype(np.float32) for column in columns))


def _costs(spots: _Spots, which: slice, size: Point, obstacles: Floats) -> Floats:
    stems = _hiding_cost(spots.stem_x[which].ravel(), spots.stem_y[which].ravel(), (8, 8), obstacles)
    crossing = stems.reshape(-1, len(_STEM_SAMPLES)).sum(axis=1) * _CROSSING
    total: Floats = (
        spots.cost[which] + _hiding_cost(spots.x[which], spots.y[which], size, obstacles) + crossing
    )
    return total


def place_tags(
    layout: Layout, tags: Sequence[tuple[Point, Point]], obstacles: Sequence[Obstacle]
) -> list[Point]:
    """The middle of each tag, given its hole and its size. Earlier tags get the better spots."""
    taken = np.empty((len(obstacles) + len(tags), len(Obstacle._fields)), np.float32)
    taken[: len(obstacles)] = obstacles
    middles = []
    for count, (hole, size) in enumerate(tags, len(obstacles)):
        spots = _spots(layout, hole, size)
        costs = _costs(spots, slice(12), size, taken[:count])
        # A spot that costs more on an empty board than the best so far cannot win.
        contenders = int(np.searchsorted(spots.cost, costs.min()))
        if contenders > len(costs):
            costs = _costs(spots, slice(contenders), size, taken[:count])
        best = costs.argmin()
        middles.append((int(spots.x[best]), int(spots.y[best])))
        taken[count] = Obstacle(*middles[-1], size[0] / 2 + 3, size[1] / 2 + 3, HIDING_TAG)
    return middles
