"""Smooth shapes. Each is drawn large and reduced, then painted wherever it is wanted."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Point: TypeAlias = tuple[int, int]
Vector: TypeAlias = tuple[float, float]
Ink: TypeAlias = tuple[int, int, int]

_OVERSIZE = 3


class Stencil(NamedTuple):
    """A shape of no colour, with its top left corner measured from the point that it is painted at."""

    mask: Image.Image
    left: int
    top: int

    def paint(self, picture: Image.Image, ink: Ink, at: Point = (0, 0)) -> None:
        picture.paste(ink, (at[0] + self.left, at[1] + self.top), self.mask)

    def moved(self, dx: float, dy: float) -> "Stencil":
        return Stencil(self.mask, self.left + round(dx), self.top + round(dy))

    def faded(self, strength: float) -> "Stencil":
        return self._replace(mask=self.mask.point([round(level * strength) for level in range(256)]))

    def blurred(self, radius: int) -> "Stencil":
        room = 2 * radius
        roomy = self.mask.crop((-room, -room, self.mask.width + room, self.mask.height + room))
        return Stencil(roomy.filter(ImageFilter.GaussianBlur(radius)), self.left - room, self.top - room)

    def without(self, *others: "Stencil") -> "Stencil":
        mask = self.mask.copy()
        for other in others:
            mask.paste(0, (other.left - self.left, other.top - self.top), other.mask)
        return self._replace(mask=mask)

    def within(self, other: "Stencil") -> "Stencil":
        return self._replace(mask=ImageChops.subtract(self.mask, self.without(other).mask))


class Sprite(NamedTuple):
    """A small picture with a clear ground, placed like a stencil."""

    image: Image.Image
    left: int
    top: int

    def stamp(self, picture: Image.Image, at: Point) -> None:
        picture.paste(self.image, (at[0] + self.left, at[1] + self.top), self.image)

    def halved(self) -> "Sprite":
        return Sprite(self.image.reduce(2), self.left // 2, self.top // 2)

    def tilted(self, degrees: float) -> "Sprite":
        """About its middle."""
        image = self.image.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        wider, taller = image.width - self.image.width, image.height - self.image.height
        return Sprite(image, self.left - wider // 2, self.top - taller // 2)


Layer: TypeAlias = tuple[Stencil, Ink]


def _frame(parts: Sequence[Stencil | Sprite]) -> tuple[int, int, Point]:
    """The left, top and size of the least box round them all."""
    left, top = min(part.left for part in parts), min(part.top for part in parts)
    right = max(x + image.width for image, x, _ in parts)
    bottom = max(y + image.height for image, _, y in parts)
    return left, top, (right - left, bottom - top)


def union(*stencils: Stencil) -> Stencil:
    left, top, size = _frame(stencils)
    mask = Image.new("L", size)
    for stencil in stencils:
        mask.paste(255, (stencil.left - left, stencil.top - top), stencil.mask)
    return Stencil(mask, left, top)


def _inked(stencil: Stencil, ink: Ink) -> Sprite:
    image = Image.new("RGBA", stencil.mask.size, ink)
    image.putalpha(stencil.mask)
    return Sprite(image, stencil.left, stencil.top)


def flatten(*layers: Layer | Sprite) -> Sprite:
    """The layers as one sprite, the first at the bottom."""
    sprites = [layer if isinstance(layer, Sprite) else _inked(*layer) for layer in layers]
    left, top, size = _frame(sprites)
    image = Image.new("RGBA", size)
    for sprite in sprites:
        image.alpha_composite(sprite.image, (sprite.left - left, sprite.top - top))
    return Sprite(image, left, top)


def shadow(stencil: Stencil, height: int = 3, strength: float = 0.5) -> Layer:
    """Light falls from the top left."""
    return stencil.blurred(height).faded(strength).moved(height / 2, height), (24, 12, 4)


def _traced(points: Sequence[Vector], reach: float, filled: bool) -> Stencil:
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - reach), math.floor(min(ys) - reach)
    width, height = math.ceil(max(xs) + reach) - left + 1, math.ceil(max(ys) + reach) - top + 1
    mask = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
    draw, radius = ImageDraw.Draw(mask), reach * _OVERSIZE
    large = [((x - left) * _OVERSIZE, (y - top) * _OVERSIZE) for x, y in points]
    if filled:
        draw.polygon(large, 255)
        large.append(large[0])
    if reach:
        draw.line(large, 255, round(2 * radius))
        for x, y in large:
            draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), 255)
    return Stencil(mask.reduce(_OVERSIZE), left, top)


def polygon(points: Sequence[Vector], grown: float = 0) -> Stencil:
    """Growing it rounds its corners."""
    return _traced(points, grown, filled=True)


def line(points: Sequence[Vector], width: float) -> Stencil:
    return _traced(points, width / 2, filled=False)


@lru_cache(maxsize=1024)
def _stroke(dx: int, dy: int, width: int) -> Stencil:
    return line([(0, 0), (dx, dy)], width)


def paint_strokes(picture: Image.Image, legs: Iterable[tuple[Point, Point]], width: int, ink: Ink) -> None:
    """Short straight lines, which recur from picture to picture and so are kept."""
    for (x, y), (next_x, next_y) in legs:
        _stroke(next_x - x, next_y - y, width).paint(picture, ink, (x, y))


@lru_cache(maxsize=128)
def disc(radius: float) -> Stencil:
    return line([(0, 0), (0, 0)], 2 * radius)


@lru_cache(maxsize=64)
def ring(radius: float, width: float) -> Stencil:
    return disc(radius).without(disc(radius - width))


def large_box(width: float, height: float, rounding: float) -> Stencil:
    """Drawn afresh each time, since one the size of a board is too large to keep."""
    x, y = width / 2 - rounding, height / 2 - rounding
    return polygon([(-x, -y), (x, -y), (x, y), (-x, y)], rounding)


box = lru_cache(maxsize=128)(large_box)


def turned(vector: Vector, degrees: float) -> Vector:
    """Clockwise, as seen on the screen."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return vector[0] * cosine - vector[1] * sine, vector[0] * sine + vector[1] * cosine


def regular(sides: int, radius: float, degrees: float = 0) -> list[Vector]:
    """A regular polygon's corners, the first at the top unless it is turned."""
    return [turned((0, -radius), degrees + corner * 360 / sides) for corner in range(sides)]


def spiked(spikes: int, outer: float, inner: float) -> list[Vector]:
    return [turned((0, -inner if i % 2 else -outer), i * 180 / spikes) for i in range(2 * spikes)]


@lru_cache(maxsize=256)
def chevron(size: float, width: float, degrees: int) -> Stencil:
    """It points up unless it is turned."""
    return line([turned(v, degrees) for v in ((-size, size / 2), (0, -size / 2), (size, size / 2))], width)


def bearing(start: Vector, end: Vector) -> int:
    """Clockwise from straight up, to the nearest five degrees."""
    return round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) / 5) * 5


def between(start: Vector, end: Vector, share: float = 0.5) -> Point:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def shifted(route: Sequence[Point], aside: float) -> list[Point]:
    """The route, moved to the right of one who follows it."""
    moved = []
    for index, (x, y) in enumerate(route):
        (x0, y0), (x1, y1) = route[max(index - 1, 0)], route[min(index + 1, len(route) - 1)]
        length = math.hypot(x1 - x0, y1 - y0) or 1
        moved.append((round(x - (y1 - y0) / length * aside), round(y + (x1 - x0) / length * aside)))
    return moved


def arc(start: Point, end: Point, spacing: float, bend: float = 0.5) -> list[Point]:
    """Points along a bow, without its two ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    count = round(math.hypot(dx, dy) / spacing)
    shares = [(step / count, bend * step / count * (1 - step / count)) for step in range(1, count)]
    return [
        (round(start[0] + dx * along - dy * aside), round(start[1] + dy * along + dx * aside))
        for along, aside in shares
    ]
