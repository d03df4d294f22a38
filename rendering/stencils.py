"""Plain shapes, drawn large and reduced so that their edges are smooth."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw

from rendering.canvas import Stencil

Vector: TypeAlias = tuple[float, float]

OVERSAMPLING = 4


def turned(vector: Vector, degrees: float) -> Vector:
    """Clockwise on the screen, about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return vector[0] * cos - vector[1] * sin, vector[0] * sin + vector[1] * cos


def scaled(points: Sequence[Vector], factor: float) -> list[Vector]:
    return [(x * factor, y * factor) for x, y in points]


def regular(corners: int, radius: float, degrees: float = 0) -> list[Vector]:
    """A regular polygon's corners; unturned, the first is at the top."""
    return [turned((0, -radius), degrees + 360 * corner / corners) for corner in range(corners)]


def spiked(spikes: int, outer: float, inner: float) -> list[Vector]:
    pairs = zip(regular(spikes, outer), regular(spikes, inner, 180 / spikes), strict=True)
    return [point for pair in pairs for point in pair]


def _trace(paths: Sequence[Sequence[Vector]], reach: float, *, fill: bool) -> Stencil:
    xs, ys = zip(*(point for path in paths for point in path), strict=True)
    left, top = math.floor(min(xs) - reach), math.floor(min(ys) - reach)
    width, height = math.ceil(max(xs) + reach) - left, math.ceil(max(ys) + reach) - top
    mask = Image.new("L", (max(width, 1) * OVERSAMPLING, max(height, 1) * OVERSAMPLING))
    draw = ImageDraw.Draw(mask)
    radius = reach * OVERSAMPLING
    for path in paths:
        points = [((x - left) * OVERSAMPLING, (y - top) * OVERSAMPLING) for x, y in path]
        if fill and len(points) > 2:
            draw.polygon(points, 255)
            points.append(points[0])
        if radius >= 1:
            for ends in pairwise(points):
                draw.line(ends, 255, round(2 * radius))
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), 255)
    return Stencil.from_mask(mask.reduce(OVERSAMPLING), left, top)


def polygon(points: Sequence[Vector], grow: float = 0) -> Stencil:
    """A filled polygon, grown on every side, which rounds its corners."""
    return _trace([points], grow, fill=True)


def polygons(outlines: Sequence[Sequence[Vector]], grow: float = 0) -> Stencil:
    return _trace(outlines, grow, fill=True)


def lines(paths: Sequence[Sequence[Vector]], width: float) -> Stencil:
    return _trace(paths, width / 2, fill=False)


def disc(radius: float) -> Stencil:
    return polygon([(0, 0)], radius)


def box(width: float, height: float, rounding: float) -> Stencil:
    x, y = width / 2 - rounding, height / 2 - rounding
    return polygon([(-x, -y), (x, -y), (x, y), (-x, y)], rounding)


def without(outer: Stencil, inner: Stencil) -> Stencil:
    """The outer stencil with the inner one, which must lie within it, cut out."""
    coverage = outer.coverage.copy()
    cut = coverage[inner.top - outer.top :, inner.left - outer.left :][: len(inner.coverage), : inner.width]
    cut -= np.minimum(cut, inner.coverage)
    return Stencil(coverage, outer.left, outer.top)


def ring(radius: float, width: float) -> Stencil:
    """`radius` is that of the outer edge."""
    return without(disc(radius), disc(radius - width))


def chevron(size: float, width: float, degrees: float) -> Stencil:
    """Unturned, it points up."""
    return lines([[turned(p, degrees) for p in scaled([(-1, 0.5), (0, -0.5), (1, 0.5)], size)]], width)


def arrow(size: float, width: float, degrees: float) -> Stencil:
    """Unturned, it points up."""
    strokes: list[list[Vector]] = [[(-0.8, -0.2), (0, -1), (0.8, -0.2)], [(0, -1), (0, 1)]]
    return lines([[turned(p, degrees) for p in scaled(stroke, size)] for stroke in strokes], width)
