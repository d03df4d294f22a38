"""Palette indices as a PNG. One call to a compressor is quicker than Pillow's row-by-row writer."""

import struct
import zlib
from collections.abc import Callable

import numpy as np

from rendering.palette import Pixels, palette

try:
    from isal.isal_zlib import compress as _compress_quickly
except ImportError:
    from zlib import compress as _compress_quickly

MAX_BYTES = 100_000
_COMPRESSORS: tuple[Callable[[memoryview], bytes], ...] = (_compress_quickly, zlib.compress)
"""ISA-L is several times the faster, and small enough for all but the most crowded boards."""
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def encode_png(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, width + 1), np.uint8)
    # Each row starts with the number of its filter, and 0 is none.
    rows[:, 0], rows[:, 1:] = 0, pixels
    header = struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR)
    opening = _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"PLTE", palette().tobytes())
    for compress in _COMPRESSORS:
        png = opening + _chunk(b"IDAT", compress(rows.data)) + _chunk(b"IEND", b"")
        if len(png) <= MAX_BYTES:
            break
    return png
