"""Symbols that the font lacks, drawn as shapes. Each reaches `size` pixels from its middle."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from rendering.stencils import Stencil, Vector, box, disc, line, polygon, regular, spiked, union

CROWN, ROBOT, PLAYING = "♛", "🤖", "▶"


def scaled(points: Sequence[Vector], size: float) -> list[Vector]:
    return [(x * size, y * size) for x, y in points]


def _heart_outline() -> list[Vector]:
    angles = [step * math.tau / 48 for step in range(48)]
    return [
        (
            0.92 * math.sin(t) ** 3,
            -(13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t) + 2.5) / 14.5,
        )
        for t in angles
    ]


def _stalk(size: float) -> Stencil:
    return polygon(scaled([(0, 0), (0.12, 0.7), (0.36, 1), (-0.36, 1), (-0.12, 0.7)], size))


def _spade(size: float) -> Stencil:
    leaf = [(x * 0.95, -0.82 * y - 0.2) for x, y in _heart_outline()]
    return union(polygon(scaled(leaf, size)), _stalk(size))


def _club(size: float) -> Stencil:
    leaves = scaled([(0, -0.55), (-0.5, 0.18), (0.5, 0.18)], size)
    return union(*(line([at, at], size * 0.88) for at in leaves), disc(size * 0.25), _stalk(size))


def _swap(size: float) -> Stencil:
    strokes = [[(-0.85, -0.48), (0.85, -0.48)], [(0.42, -0.9), (0.87, -0.48), (0.42, -0.06)]]
    return union(*(line(scaled(stroke, way), size * 0.28) for stroke in strokes for way in (size, -size)))


def _crown(size: float) -> Stencil:
    corners = [(-0.8, 0.75), (-1, -0.5), (-0.45, 0), (0, -0.8), (0.45, 0), (1, -0.5), (0.8, 0.75)]
    return polygon(scaled(corners, size), size * 0.06)


def _robot(size: float) -> Stencil:
    head = union(
        box(size * 1.6, size * 1.35, size * 0.3).moved(0, size * 0.3),
        box(size * 2.1, size * 0.55, size * 0.12).moved(0, size * 0.3),
        line([(0, 0), (0, -size * 0.8)], size * 0.18),
        disc(size * 0.22).moved(0, -size * 0.8),
    )
    eyes = (disc(size * 0.22).moved(side * size * 0.36, size * 0.12) for side in (-1, 1))
    return head.without(*eyes, box(size * 0.8, size * 0.18, size * 0.05).moved(0, size * 0.64))


SIGNS: dict[str, Callable[[float], Stencil]] = {
    "♠": _spade,
    "♥": lambda size: polygon(scaled(_heart_outline(), size)),
    "♦": lambda size: polygon(scaled([(0, -1), (0.76, 0), (0, 1), (-0.76, 0)], size)),
    "♣": _club,
    "★": lambda size: polygon(spiked(5, size * 1.1, size * 0.48)),
    "⇄": _swap,
}
"""The symbols that may stand in a line of text."""
_BADGES: dict[str, Callable[[float], Stencil]] = {
    CROWN: _crown,
    ROBOT: _robot,
    PLAYING: lambda size: polygon(regular(3, size * 0.9, 90), size * 0.1),
}


@lru_cache(maxsize=128)
def sign(character: str, size: float) -> Stencil:
    return (SIGNS | _BADGES)[character](size)
