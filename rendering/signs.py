"""Signs that the font lacks, as outlines about the origin."""

import math
from collections.abc import Sequence

from rendering.canvas import Stencil
from rendering.stencils import Vector, polygons, regular, scaled, spiked, turned

CROWN = "♛"


def _circle(x: float, y: float, radius: float) -> list[Vector]:
    return [(x + dx, y + dy) for dx, dy in regular(24, radius)]


def _half_turned(outline: Sequence[Vector]) -> list[Vector]:
    return [turned(point, 180) for point in outline]


def _heart(tip: float) -> list[list[Vector]]:
    shoulder = 0.48 / math.sqrt(2)
    point = [(-0.45 - shoulder, shoulder - 0.45), (0, -0.5), (0.45 + shoulder, shoulder - 0.45), (0, tip)]
    return [_circle(-0.45, -0.45, 0.48), _circle(0.45, -0.45, 0.48), point]


_STALK = [(0, 0.1), (0.32, 1), (-0.32, 1)]
_ARROW = [(-1, -0.66), (0.25, -0.66), (0.25, -1.05), (1, -0.5), (0.25, 0.05), (0.25, -0.34), (-1, -0.34)]

SIGNS: dict[str, Sequence[Sequence[Vector]]] = {
    "♥": _heart(0.95),
    "♦": [[(0, -1), (0.8, 0), (0, 1), (-0.8, 0)]],
    "♠": [*([(x, -y - 0.25) for x, y in part] for part in _heart(0.8)), _STALK],
    "♣": [*(_circle(x, y, 0.44) for x, y in regular(3, 0.56)), _circle(0, 0, 0.2), _STALK],
    "★": [[(x, y + 0.1) for x, y in spiked(5, 1.15, 0.5)]],
    "⇄": [_ARROW, _half_turned(_ARROW)],
    CROWN: [[(-0.9, 0.75), (-1.15, -0.55), (-0.5, 0), (0, -0.9), (0.5, 0), (1.15, -0.55), (0.9, 0.75)]],
}


def sign(character: str, radius: float) -> Stencil:
    return polygons([scaled(outline, radius) for outline in SIGNS[character]])
