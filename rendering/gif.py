"""A looping GIF, written a frame at a time with only the pixels that changed.

Pillow's own writer would hold every frame in memory, and could not stop at a size.
"""

from collections.abc import Sequence

import numpy as np
from PIL import GifImagePlugin, Image

_TRANSPARENT = 255
_LEAVE_IN_PLACE = 1
"""GIF's disposal method for a frame that the next is drawn over."""
_TRAILER = b";"
_TOP_SIX_BITS = np.uint32(0xFCFCFC)


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    # This method keeps the rare colours, such as a marble's, where the usual one spends them on the wood.
    return sheet.quantize(_TRANSPARENT, Image.Quantize.MAXCOVERAGE, kmeans=1)


def _nearest_by_top_six_bits(palette: Image.Image) -> np.ndarray:
    cube = np.moveaxis(np.indices((64, 64, 64), np.uint8) * 4 + 2, 0, -1).reshape(512, 512, 3)
    matched = Image.fromarray(cube).quantize(palette=palette, dither=Image.Dither.NONE)
    return np.asarray(matched).reshape(64, 64, 64)


class Gif:
    def __init__(self, samples: Sequence[Image.Image]) -> None:
        """Its size and colours are those of the samples."""
        palette, (width, height) = _palette(samples), samples[0].size
        self._nearest = _nearest_by_top_six_bits(palette)
        self._shown: np.ndarray | None = None
        first = Image.new("P", (width, height))
        first.putpalette(bytes(palette.getpalette() or ()).ljust(768, b"\0"))
        header, _ = GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})
        self._file = bytearray(b"".join(header))
        # LZW spends at most 12 bits on a pixel.
        self.largest_frame = 2 * width * height

    @property
    def size(self) -> int:
        return len(self._file) + len(_TRAILER)

    def add(self, picture: Image.Image, milliseconds: int, limit: int | None = None) -> None:
        """Unless the file would then pass the limit."""
        pixels = np.frombuffer(picture.tobytes("raw", "RGBX"), "<u4") & _TOP_SIX_BITS
        changed = np.arange(len(pixels)) if self._shown is None else np.flatnonzero(pixels != self._shown)
        if not len(changed):
            changed = np.arange(1)
        rows, columns = np.divmod(changed, picture.width)
        top, left = int(rows[0]), int(columns.min())
        patch = np.full((rows[-1] - top + 1, columns.max() - left + 1), _TRANSPARENT, np.uint8)
        red, green, blue = ((pixels[changed] >> shift) & 63 for shift in (2, 10, 18))
        patch[rows - top, columns - left] = self._nearest[red, green, blue]
        chunks = GifImagePlugin.getdata(
            Image.fromarray(patch),
            (left, top),
            duration=milliseconds,
            transparency=_TRANSPARENT,
            disposal=_LEAVE_IN_PLACE,
        )
        frame = b"".join(chunks)
        if limit is None or self.size + len(frame) <= limit:
            self._file += frame
            self._shown = pixels

    def finished(self) -> bytes:
        return bytes(self._file + _TRAILER)
