"""Smooth-edged painting straight onto palette indices, so that no picture is ever quantised whole."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rendering.palette import INDEX, OPAQUE, Ink, Pixels, blend_table, nearest

Point: TypeAlias = tuple[int, int]


class Stencil(NamedTuple):
    """A shape with no ink. `left` and `top` place its corner relative to the point it is painted at."""

    coverage: Pixels
    left: int
    top: int

    @classmethod
    def from_mask(cls, mask: Image.Image, left: int, top: int) -> "Stencil":
        return cls(_coverage(np.asarray(mask)), left, top)

    @property
    def width(self) -> int:
        return int(self.coverage.shape[1])

    def moved(self, dx: float, dy: float) -> "Stencil":
        return Stencil(self.coverage, self.left + round(dx), self.top + round(dy))


Layer: TypeAlias = tuple[Stencil, Ink]


class Sprite(NamedTuple):
    """Layers flattened ahead of time. Each pixel is the number of its row in the blend table."""

    rows: NDArray[np.uint16]
    left: int
    top: int


def _coverage(alpha: Pixels) -> Pixels:
    return ((alpha.astype(np.uint16) * OPAQUE + 127) // 255).astype(np.uint8)


def flatten(*layers: Layer) -> Sprite:
    """The layers as one sprite, the first at the bottom."""
    stencils = [stencil for stencil, _ in layers]
    left, top = min(s.left for s in stencils), min(s.top for s in stencils)
    right = max(s.left + s.width for s in stencils)
    bottom = max(s.top + len(s.coverage) for s in stencils)
    image = Image.new("RGBA", (right - left, bottom - top))
    for stencil, ink in layers:
        layer = Image.new("RGBA", (stencil.width, len(stencil.coverage)), ink)
        layer.putalpha(Image.fromarray((stencil.coverage.astype(np.uint16) * 255 // OPAQUE).astype(np.uint8)))
        image.alpha_composite(layer, (stencil.left - left, stencil.top - top))
    rgba = np.asarray(image)
    rows = nearest(rgba[..., :3]).astype(np.uint16) * (OPAQUE + 1) + _coverage(rgba[..., 3])
    return Sprite(rows.astype(np.uint16), left, top)


class Canvas:
    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @classmethod
    def filled(cls, width: int, height: int, ink: Ink) -> "Canvas":
        return cls(np.full((height, width), INDEX[ink], np.uint8))

    def paint(self, stencil: Stencil, ink: Ink, at: Point) -> None:
        self._blend(blend_table()[INDEX[ink]], stencil.coverage, at[0] + stencil.left, at[1] + stencil.top)

    def stamp(self, sprite: Sprite, at: Point) -> None:
        self._blend(blend_table(), sprite.rows, at[0] + sprite.left, at[1] + sprite.top)

    def area(self, left: int, top: int, shape: tuple[int, ...]) -> Pixels:
        """A writable view of one rectangle."""
        return self.pixels[top : top + shape[0], left : left + shape[1]]

    def _blend(self, table: Pixels, rows: Pixels | NDArray[np.uint16], left: int, top: int) -> None:
        if left < 0 or top < 0:
            rows, left, top = rows[max(-top, 0) :, max(-left, 0) :], max(left, 0), max(top, 0)
        under = self.area(left, top, rows.shape)
        if under.shape != rows.shape:
            rows = rows[: under.shape[0], : under.shape[1]]
        cells = rows.astype(np.uint32)
        cells <<= 8
        cells |= under
        under[...] = table.take(cells)
