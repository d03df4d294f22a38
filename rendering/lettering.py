"""Lines of text, set from cached letters: names are countless, but their letters are few."""

import io
import threading
from functools import cache, lru_cache
from importlib import resources

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rendering.canvas import Stencil
from rendering.signs import SIGNS, sign

_CAPITAL_HEIGHT = 0.71
_NEVER_A_CHARACTER = "\uffff"
# A FreeType face keeps the glyph it is working on, so only one thread may use it at a time.
_font_lock = threading.Lock()


@cache
def _font_file() -> bytes:
    return (resources.files("rendering") / "fonts" / "RobotoCondensed-Bold.ttf").read_bytes()


@lru_cache(maxsize=24)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text is the same on every machine.
    return ImageFont.truetype(io.BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _letter(character: str, size: int) -> tuple[Stencil, int]:
    """Its stencil, from its left end at half a capital's height, and how far it moves the pen."""
    if character in SIGNS:
        drawn = sign(character, size * 0.4)
        return drawn.moved(-drawn.left, 0), drawn.width + 1
    font = _font(size)
    with _font_lock:
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
        advance = round(font.getlength(character))
    return Stencil.from_mask(mask, left, top + round(size * _CAPITAL_HEIGHT / 2)), advance


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """False where the font would draw its box for a missing letter, or nothing at all."""
    drawn, missing = (_letter(c, 32)[0].coverage for c in (character, _NEVER_A_CHARACTER))
    return bool(drawn.any()) and not np.array_equal(drawn, missing)


def text_width(text: str, size: int) -> int:
    return sum(_letter(character, size)[1] for character in text)


def typeset(text: str, size: int) -> Stencil:
    """One line, from its left end at half a capital's height."""
    placed, pen = [], 0
    for character in text:
        (coverage, x, y), advance = _letter(character, size)
        placed.append((coverage, pen + x, y, pen + x + coverage.shape[1], y + len(coverage)))
        pen += advance
    if not placed:
        return Stencil(np.zeros((1, 1), np.uint8), 0, 0)
    _, lefts, tops, rights, bottoms = zip(*placed, strict=True)
    left, top = min(lefts), min(tops)
    line = np.zeros((max(bottoms) - top, max(rights) - left), np.uint8)
    for coverage, x0, y0, x1, y1 in placed:
        slot = line[y0 - top : y1 - top, x0 - left : x1 - left]
        np.maximum(slot, coverage, out=slot)
    return Stencil(line, left, top)


def centred(text: str, size: int) -> Stencil:
    return typeset(text, size).moved(-text_width(text, size) / 2, 0)


@lru_cache(maxsize=4096)
def fitted(text: str, size: int, width: int) -> tuple[str, int]:
    """The text and size that fit the width: a little smaller if that helps, then cut short."""
    for smaller in (size, size - 3, size - 6):
        if text_width(text, smaller) <= width:
            return text, smaller
    while text and text_width(text + "…", smaller) > width:
        text = text[:-1].rstrip()
    return text + "…", smaller
