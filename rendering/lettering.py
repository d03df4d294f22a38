"""Draws text. Letters are cached rather than whole lines, since names seldom repeat."""

import io
import threading
import unicodedata
from functools import cache, lru_cache
from importlib import resources

from PIL import Image, ImageDraw, ImageFont

from rendering.signs import SIGNS, sign
from rendering.stencils import Stencil, union

_CAPITAL_HEIGHT = 0.71
_LINE_HEIGHT = 1.08
_SMALLEST = 12
_NEVER_A_CHARACTER = "\uffff"
# A FreeType face keeps the glyph it is working on, so only one thread may use it at a time.
_font_lock = threading.Lock()


@cache
def _font_file() -> bytes:
    return (resources.files("rendering") / "fonts" / "RobotoCondensed-Bold.ttf").read_bytes()


# Each holds a copy of the file, and is needed only for a letter that is not yet kept.
@lru_cache(maxsize=4)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text is the same on every machine.
    return ImageFont.truetype(io.BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _letter(character: str, size: int) -> tuple[Stencil, int]:
    """Its stencil, from its left end at half a capital's height, and how far it moves the pen."""
    if character in SIGNS:
        drawn = sign(character, size * 0.4)
        return drawn.moved(-drawn.left, 0), drawn.mask.width
    font = _font(size)
    with _font_lock:
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
        advance = round(font.getlength(character))
    return Stencil(mask, left, top + round(size * _CAPITAL_HEIGHT / 2)), advance


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """False where the font would draw its box for a missing letter, or nothing at all."""
    drawn, missing = (_letter(c, 32)[0].mask for c in (character, _NEVER_A_CHARACTER))
    return drawn.getbbox() is not None and drawn != missing


def text_width(text: str, size: int) -> int:
    return sum(_letter(character, size)[1] for character in text)


@lru_cache(maxsize=256)
def typeset(text: str, size: int) -> Stencil:
    """One line, from its left end at half a capital's height."""
    letters, pen = [], 0
    for character in unicodedata.normalize("NFC", text) or " ":
        stencil, advance = _letter(character, size)
        letters.append(stencil.moved(pen, 0))
        pen += advance
    return union(*letters)


def centred(text: str, size: int) -> Stencil:
    return typeset(text, size).moved(-text_width(text, size) / 2, 0)


@lru_cache(maxsize=2048)
def fitted(text: str, size: int, width: int, smallest: int = _SMALLEST) -> tuple[str, int]:
    """The text and size that fit the width: smaller if that helps, then cut short."""
    for smaller in (*range(size, smallest, -2), smallest):
        if text_width(text, smaller) <= width:
            return text, smaller
    room = width - text_width("…", smallest)
    for count, character in enumerate(text):
        room -= text_width(character, smallest)
        if room < 0:
            return text[:count].rstrip() + "…", smallest
    return text, smallest


@lru_cache(maxsize=256)
def squeezed(text: str, size: int, width: int) -> Stencil:
    """Centred, and narrowed before it is shrunk, so that a 10 stands as tall as a 9."""
    mask, _, top = typeset(*fitted(text, size, round(width * 1.4)))
    if mask.width > width:
        mask = mask.resize((width, mask.height), Image.Resampling.LANCZOS)
    return Stencil(mask, -(mask.width // 2), top)


def _wrapped(text: str, size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines or [""]


@lru_cache(maxsize=128)
def paragraph(texts: tuple[str, ...], size: int, width: int, height: int, centre: bool = True) -> Stencil:
    """The texts, each on a new line, wrapped and shrunk to fit a box. From its middle, or its left side's."""
    for smaller in range(size, _SMALLEST - 1, -2):
        lines = [line for text in texts for line in _wrapped(text, smaller, width)]
        spacing = smaller * _LINE_HEIGHT
        if len(lines) * spacing <= height and all(text_width(line, smaller) <= width for line in lines):
            break
    lines, set_line = lines[: int(height / spacing)], centred if centre else typeset
    return union(
        *(
            set_line(*fitted(line, smaller, width)).moved(0, (row - (len(lines) - 1) / 2) * spacing)
            for row, line in enumerate(lines)
        )
    )
