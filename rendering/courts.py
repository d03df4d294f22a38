"""The portraits on the Jack, Queen, King and Joker."""

from collections.abc import Sequence
from functools import lru_cache

from engine import Rank
from rendering.palette import DARK, GOLD, RED, ROYAL, WHITE
from rendering.signs import scaled
from rendering.stencils import Ink, Layer, Sprite, Vector, flatten, line, polygon

_SKIN: Ink = (255, 220, 184)
_BLUSH: Ink = (246, 160, 140)
_AUBURN: Ink = (150, 74, 30)
_SILVER: Ink = (226, 226, 232)
_OUTLINE = 1.4


class _Portrait:
    """Outlined shapes, in units of half the portrait's height."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.layers: list[Layer] = []

    def shape(self, ink: Ink, corners: Sequence[Vector], rounding: float = 0.01) -> None:
        points, grown = scaled(corners, self._size), rounding * self._size
        self.layers += [(polygon(points, grown + _OUTLINE), DARK), (polygon(points, grown), ink)]

    def mirrored(self, ink: Ink, half: Sequence[Vector], rounding: float = 0.01) -> None:
        self.shape(ink, [*half, *((-x, y) for x, y in reversed(half))], rounding)

    def beads(self, ink: Ink, radius: float, *middles: Vector) -> None:
        for middle in middles:
            self.shape(ink, [middle] * 3, radius)

    def stroke(self, ink: Ink, width: float, *points: Vector) -> None:
        self.layers.append((line(scaled(points, self._size), width * self._size), ink))

    def face(self) -> None:
        self.mirrored(_SKIN, [(0.02, -0.05), (0.02, 0.15)], 0.34)
        for side in (-1, 1):
            self.stroke(_BLUSH, 0.14, (side * 0.23, 0.2), (side * 0.23, 0.2))
            self.stroke(DARK, 0.085, (side * 0.14, 0.02), (side * 0.14, 0.05))

    def smile(self) -> None:
        self.stroke(RED, 0.05, (-0.11, 0.29), (-0.04, 0.34), (0.04, 0.34), (0.11, 0.29))


def _king(portrait: _Portrait) -> None:
    portrait.mirrored(WHITE, [(0.42, 0.52), (0.3, 0.9)], 0.06)
    portrait.mirrored(_SILVER, [(0.3, -0.1), (0.38, 0.3)], 0.12)
    portrait.face()
    portrait.mirrored(_SILVER, [(0.04, 0.25), (0.33, 0.3), (0.24, 0.6), (0, 0.82)], 0.02)
    portrait.smile()
    portrait.mirrored(GOLD, [(0, -0.85), (0.22, -0.48), (0.54, -0.74), (0.4, -0.2)])
    portrait.beads(RED, 0.06, (0, -0.88), (-0.54, -0.76), (0.54, -0.76), (0, -0.38))


def _queen(portrait: _Portrait) -> None:
    portrait.mirrored(_AUBURN, [(0.2, -0.14), (0.36, 0.5)], 0.22)
    portrait.mirrored(_SKIN, [(0.12, 0.4), (0.26, 0.68), (0, 0.86)])
    portrait.face()
    portrait.smile()
    portrait.mirrored(
        GOLD, [(0, -0.76), (0.12, -0.48), (0.26, -0.66), (0.3, -0.42), (0.48, -0.52), (0.34, -0.22)]
    )
    portrait.beads(WHITE, 0.05, (0, -0.8), (-0.27, -0.7), (0.27, -0.7), (-0.5, -0.55), (0.5, -0.55))


def _jack(portrait: _Portrait, robe: Ink) -> None:
    portrait.mirrored(WHITE, [(0.34, 0.48), (0.4, 0.66), (0, 0.8)])
    portrait.mirrored(GOLD, [(0.3, -0.1), (0.36, 0.28)], 0.13)
    portrait.face()
    portrait.smile()
    portrait.shape(WHITE, [(0.1, -0.45), (0.26, -0.82), (0.66, -0.92), (0.52, -0.6)], 0.02)
    portrait.shape(robe, [(-0.48, -0.3), (-0.25, -0.52), (0.22, -0.5), (0.38, -0.28)], 0.1)
    portrait.beads(GOLD, 0.06, (0.22, -0.38))


def _joker(portrait: _Portrait) -> None:
    portrait.mirrored(GOLD, [(0.3, 0.42), (0.62, 0.66), (0.3, 0.64), (0.3, 0.9), (0, 0.7)])
    portrait.face()
    portrait.smile()
    portrait.shape(GOLD, [(-0.2, -0.25), (0, -0.86), (0.2, -0.25)])
    for side, ink in ((-1, RED), (1, ROYAL)):
        horn = [(0, -0.2), (0.18, -0.58), (0.5, -0.68), (0.72, -0.34), (0.48, -0.42), (0.37, -0.14)]
        portrait.shape(ink, [(side * x, y) for x, y in horn])
    portrait.beads(GOLD, 0.07, (0, -0.88), (-0.72, -0.28), (0.72, -0.28))


@lru_cache(maxsize=32)
def court(rank: Rank, red: bool, size: int) -> Sprite:
    """Head and shoulders, reaching `size` pixels above and below the middle."""
    portrait, robe = _Portrait(size), RED if red else ROYAL
    portrait.mirrored(robe, [(0.2, 0.55), (0.6, 0.72), (0.68, 0.92)], 0.07)
    if rank is Rank.JACK:
        _jack(portrait, robe)
    else:
        {Rank.QUEEN: _queen, Rank.KING: _king, Rank.JOKER: _joker}[rank](portrait)
    return flatten(*portrait.layers)
