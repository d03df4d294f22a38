"""The inks, and the one fixed palette that holds them with the blends that smooth their edges."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine import Colour

Ink: TypeAlias = tuple[int, int, int]
Pixels: TypeAlias = NDArray[np.uint8]

FELT: Ink = (36, 66, 76)
PLATE: Ink = (22, 43, 51)
GROOVE: Ink = (74, 102, 112)
BOARD: Ink = (250, 243, 226)
RIM: Ink = (205, 176, 128)
FAINT: Ink = (231, 220, 196)
HOLE: Ink = (160, 143, 116)
DARK: Ink = (20, 20, 26)
WHITE: Ink = (255, 255, 255)
RED: Ink = (208, 24, 44)
VIOLET: Ink = (134, 28, 168)
GOLD: Ink = (255, 196, 56)


class Livery(NamedTuple):
    """The inks of one player's colour."""

    body: Ink
    number: Ink
    ground: Ink
    """Under its home line and starting circles."""


LIVERIES = {
    Colour.ORANGE: Livery((252, 128, 24), DARK, (255, 205, 158)),
    Colour.GREEN: Livery((0, 122, 72), WHITE, (164, 220, 180)),
    Colour.BLUE: Livery((28, 104, 240), WHITE, (176, 208, 255)),
    Colour.YELLOW: Livery((255, 228, 40), DARK, (255, 240, 150)),
    Colour.BLACK: Livery((46, 46, 54), WHITE, (168, 168, 176)),
    Colour.WHITE: Livery(WHITE, DARK, (222, 228, 236)),
}

INKS = tuple(
    dict.fromkeys(
        [FELT, PLATE, GROOVE, BOARD, RIM, FAINT, HOLE, DARK, WHITE, RED, VIOLET, GOLD]
        + [ink for livery in LIVERIES.values() for ink in livery]
    )
)
INDEX = {ink: index for index, ink in enumerate(INKS)}
TRANSPARENT = 255
"""No picture uses this index, so a replay can spend it on pixels that did not change."""
OPAQUE = 4
"""Coverage runs from 0 to this."""


def _inks_that_meet() -> Iterator[tuple[Ink, Ink]]:
    yield from [
        (FELT, RIM),
        (FELT, PLATE),
        (FELT, WHITE),
        (FELT, VIOLET),
        (FELT, GOLD),
        (RIM, BOARD),
        (PLATE, WHITE),
    ]
    yield from ((BOARD, ink) for ink in (HOLE, DARK, RED, VIOLET))
    yield from ((WHITE, ink) for ink in (DARK, RED, VIOLET))
    yield from ((DARK, ink) for ink in (GOLD, RED, VIOLET))
    for body, number, ground in LIVERIES.values():
        yield from [(body, DARK), (body, number), (body, ground), (ground, DARK), (ground, BOARD)]


@cache
def palette() -> Pixels:
    """The inks, then again and again the blend that is furthest from every colour chosen so far."""
    shares = np.linspace(0, 1, 25)[:, None]
    blends = np.concatenate(
        [np.rint(shares * np.array(a) + (1 - shares) * np.array(b)) for a, b in _inks_that_meet()]
    )
    chosen = [np.array(ink) for ink in INKS]
    gaps = np.min([((blends - ink) ** 2).sum(axis=1) for ink in chosen], axis=0)
    while len(chosen) < TRANSPARENT:
        chosen.append(blends[gaps.argmax()])
        gaps = np.minimum(gaps, ((blends - chosen[-1]) ** 2).sum(axis=1))
    return np.array(chosen, np.uint8)


@cache
def _nearest_by_top_six_bits() -> Pixels:
    cube = np.moveaxis(np.indices((64, 64, 64), np.uint8) * 4, 0, -1).reshape(512, 512, 3)
    reference = Image.new("P", (1, 1))
    reference.putpalette(palette().tobytes())
    matched = Image.fromarray(cube).quantize(palette=reference, dither=Image.Dither.NONE)
    return np.asarray(matched).reshape(64, 64, 64)


def nearest(colours: Pixels) -> Pixels:
    """The palette index for each RGB triple along the last axis."""
    coarse = colours >> 2
    indices: Pixels = _nearest_by_top_six_bits()[coarse[..., 0], coarse[..., 1], coarse[..., 2]]
    return indices


@cache
def blend_table() -> Pixels:
    """The index that results from laying one index over another: [over, coverage, under]."""
    colours = palette().astype(np.uint16)
    count = len(colours)
    table = np.zeros((count, OPAQUE + 1, 256), np.uint8)
    for coverage in range(1, OPAQUE):
        mixed = (colours[:, None] * coverage + colours[None, :] * (OPAQUE - coverage)) // OPAQUE
        table[:, coverage, :count] = nearest(mixed.astype(np.uint8))
    table[:, 0] = np.arange(256)
    table[:, OPAQUE] = np.arange(count)[:, None]
    return table


def as_image(pixels: Pixels) -> Image.Image:
    height, width = pixels.shape
    image = Image.frombuffer("P", (width, height), np.ascontiguousarray(pixels), "raw", "P", 0, 1)
    image.putpalette(palette().tobytes() + bytes(3))
    return image
