"""Draws a player's choices: the card at each destination, tied to the marble that would go there."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from rendering.canvas import Canvas, Point, Sprite, Stencil, flatten
from rendering.lettering import centred, fitted, typeset
from rendering.marbles import marble_sprite
from rendering.palette import RED, VIOLET, WHITE
from rendering.placing import DEGREES_APART
from rendering.stencils import box, disc, lines, polygon, regular, ring, turned, without
from rendering.tags import MARBLE_SIZE, MARBLE_SPACING, TEXT_SIZE, Tag

_STEM_WIDTH = 8
_STEM_START = 22
_RIM = 2
_LONGEST_CAPSULE = 70
"""A marble that had to stand further than this from its hole is tied to it by a stem."""


@cache
def _ring(radius: float, harmful: bool) -> Sprite:
    """Round, or eight-sided like a stop sign."""

    def band(outer: float, width: float) -> Stencil:
        if not harmful:
            return ring(outer, width)
        return without(*(polygon(regular(8, across * 1.08, 22.5)) for across in (outer, outer - width)))

    return flatten((band(radius, 8 + 2 * _RIM), WHITE), (band(radius - _RIM, 8), RED if harmful else VIOLET))


@lru_cache(maxsize=512)
def _stem(degrees: int, length: int, width: int) -> Stencil:
    return lines([[turned((_STEM_START, 0), degrees), turned((length, 0), degrees)]], width)


@lru_cache(maxsize=256)
def _capsule(dx: int, dy: int, pitch: int) -> Sprite:
    """A white disc in the hole, for the text, drawn out to hold the marble beside it."""

    def outline(inset: int) -> tuple[Stencil, Stencil]:
        return disc(pitch / 2 + 1 - inset), lines([[(0, 0), (dx, dy)]], MARBLE_SPACING + 6 - 2 * inset)

    body = [*((part, WHITE) for part in outline(0)), *((part, VIOLET) for part in outline(_RIM))]
    return flatten(*body, (disc(pitch / 2 - 4.5), WHITE))


@lru_cache(maxsize=64)
def _frame(size: Point, harmful: bool) -> Sprite:
    width, height = size
    if harmful:
        return flatten((box(width, height, 3), RED), (box(width - 10, height - 10, 1), WHITE))
    return flatten((box(width, height, 22), WHITE), (box(width - 2 * _RIM, height - 2 * _RIM, 20), VIOLET))


@lru_cache(maxsize=128)
def _text_in_hole(text: str, pitch: int) -> Stencil:
    return centred(*fitted(text, round(pitch * 0.76), round(pitch * 0.7)))


def _offset(tag: Tag, middle: Point) -> Point:
    return middle[0] - tag.hole[0], middle[1] - tag.hole[1]


def _is_capsule(tag: Tag, middle: Point) -> bool:
    return tag.in_hole and math.dist(tag.hole, middle) <= _LONGEST_CAPSULE


def _draw_stem(canvas: Canvas, tag: Tag, middle: Point) -> None:
    dx, dy = _offset(tag, middle)
    # Directions and lengths come in steps, so that stems repeat and can be kept.
    degrees = round(math.degrees(math.atan2(dy, dx)) / DEGREES_APART) * DEGREES_APART % 360
    length = round(math.hypot(dx, dy) / 28) * 28
    canvas.paint(_stem(degrees, length, _STEM_WIDTH + 2 * _RIM), WHITE, tag.hole)
    canvas.paint(_stem(degrees, length, _STEM_WIDTH), RED if tag.harmful else VIOLET, tag.hole)


def draw_destinations(canvas: Canvas, tags: Sequence[tuple[Tag, Point]], pitch: int) -> None:
    """What lies under the marbles, so that one about to be hit stays in plain sight."""
    for tag, middle in tags:
        if not _is_capsule(tag, middle):
            _draw_stem(canvas, tag, middle)
    # Harmful rings go last, so that a hole with both kinds of play keeps its warning.
    for tag, middle in sorted(tags, key=lambda placed: placed[0].harmful):
        if tag.in_hole:
            reach = _offset(tag, middle) if _is_capsule(tag, middle) else (0, 0)
            canvas.stamp(_capsule(*reach, pitch), tag.hole)
        else:
            canvas.stamp(_ring(tag.radius(pitch), tag.harmful), tag.hole)


def draw_tags(canvas: Canvas, tags: Sequence[tuple[Tag, Point]], pitch: int) -> None:
    for tag, (x, y) in tags:
        if not _is_capsule(tag, (x, y)):
            canvas.stamp(_frame(tag.size, tag.harmful), (x, y))
        if tag.in_hole:
            canvas.paint(_text_in_hole(tag.label, pitch), VIOLET, tag.hole)
        else:
            half_width = tag.size[0] // 2
            canvas.paint(
                typeset(tag.label, TEXT_SIZE), RED if tag.harmful else WHITE, (x - half_width + 12, y)
            )
            x += half_width - 8 - MARBLE_SIZE // 2
        for from_right, (colour, number) in enumerate(reversed(tag.marbles)):
            sprite = marble_sprite(colour, MARBLE_SIZE, number, 1.5)
            canvas.stamp(sprite, (x - from_right * MARBLE_SPACING, y))
