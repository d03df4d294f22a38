"""The wooden board, with its holes drilled and its seats stained."""

import io
import random
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageChops

from engine import Position, Shortcut
from rendering.layout import WIDTH, Layout, View, circle_points, home_points, track_points, way_out
from rendering.palette import BURNT, FELT, GOLD, LIVERIES, MAPLE, OAK, WALNUT, WHITE, mixed
from rendering.stencils import (
    Point,
    Sprite,
    Stencil,
    bearing,
    between,
    chevron,
    disc,
    flatten,
    large_box,
    line,
    polygon,
    ring,
    shadow,
    spiked,
    union,
)

HOLE_RADIUS = 10


@cache
def _grain(size: Point) -> Image.Image:
    """White, darkened along the lines of a sawn plank."""
    rng = random.Random(7)

    def noise(across: int, down: int) -> np.ndarray:
        coarse = Image.frombytes("L", (across, down), rng.randbytes(across * down))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC), np.float32) / 255

    rows = np.arange(size[1], dtype=np.float32)[:, None]
    rings = (0.5 + 0.5 * np.sin(rows / 4.6 + 17 * noise(3, 7))) ** 3
    darkness = 17 * rings * noise(4, 9) + 17 * noise(6, 170) + 14 * noise(2, 14)
    return Image.fromarray((255 - darkness).astype(np.uint8))


@cache
def _hole() -> Sprite:
    opening = disc(HOLE_RADIUS)
    return flatten(
        (disc(HOLE_RADIUS + 1).moved(1, 1).faded(0.6), WHITE),
        (opening, (62, 34, 16)),
        (disc(HOLE_RADIUS - 1).moved(2, 4).blurred(2).within(opening), (142, 96, 56)),
    )


def _seat_holes(layout: Layout, slot: int) -> tuple[Point, ...]:
    return (*home_points(layout, slot), *circle_points(layout, slot))


@lru_cache(maxsize=20)
def _stains(layout: Layout, slot: int) -> tuple[Stencil, Stencil]:
    """A seat's home line, and its starting circles joined to its start hole."""
    track, home, pitch = track_points(layout), home_points(layout, slot), layout.pitch
    start, entry = track[slot * layout.shape.arm], track[slot * layout.shape.arm - layout.shape.entry]
    circles, link = circle_points(layout, slot), way_out(layout, slot)
    lane = union(line([home[0], home[-1]], pitch * 0.86), line([entry, home[0]], pitch * 0.3))
    pad = union(
        polygon([circles[0], *circles[1::2], *reversed(circles[2::2])], pitch * 0.52),
        line(link, pitch * (0.3 if len(link) == 2 else 0.2)),
        disc(pitch * 0.45).moved(*start),
    )
    holes = [disc(HOLE_RADIUS + 1).moved(*at) for at in (start, entry, *_seat_holes(layout, slot))]
    arrows = (
        chevron(4, 3, bearing(source, target)).moved(*between(source, target))
        for source, target in ((entry, home[0]), link[:2])
    )
    bare = (*holes, *arrows)
    return lane.without(*bare).faded(0.94), pad.without(*bare).faded(0.94)


def _inlay_centre(picture: Image.Image, layout: Layout) -> None:
    corners = [track_points(layout)[hole] for hole in layout.shape.corners]
    for corner in corners:
        for share in (0.4, 0.52, 0.64, 0.76):
            disc(2.5).faded(0.55).paint(picture, BURNT, between(layout.centre, corner, share))
        ring(HOLE_RADIUS + 7, 2.5).faded(0.6).paint(picture, BURNT, corner)
    ring(layout.pitch * 0.76, 2).faded(0.4).paint(picture, BURNT, layout.centre)
    disc(layout.pitch * 0.6 + 2).faded(0.5).paint(picture, BURNT, layout.centre)
    disc(layout.pitch * 0.6).paint(picture, MAPLE, layout.centre)


def _inlay_stars(picture: Image.Image, layout: Layout) -> None:
    """Large enough for the points to show round a marble."""
    points = spiked(5, layout.pitch * 0.72, layout.pitch * 0.36)
    star = flatten((polygon(points, 2.5), BURNT), (polygon(points), GOLD))
    for hole in layout.shape.corners:
        star.stamp(picture, track_points(layout)[hole])


@cache
def _packed_board(layout: Layout, has_centre: bool, has_die: bool) -> bytes:
    """Every board is kept, since each is slow to draw. Without its grain and holes, it makes a small PNG."""
    size, track, pitch = (WIDTH, layout.height), track_points(layout), layout.pitch
    picture = Image.new("RGB", size, FELT)
    for inset, ink in ((0, BURNT), (4, mixed(WALNUT, MAPLE, 0.3)), (10, WALNUT)):
        large_box(WIDTH - inset, layout.height - inset, 26 - inset / 2).paint(picture, ink, layout.centre)
    loop = [*track, track[0]]
    shape = polygon(track, pitch * 0.5 + 2)
    under, ink = shadow(shape, 4, 0.45)
    under.paint(picture, ink)
    shape.paint(picture, OAK)
    line(loop, pitch * 0.92 + 4).faded(0.5).paint(picture, BURNT)
    line(loop, pitch * 0.92).paint(picture, MAPLE)
    for hole in range(2, len(track), layout.shape.arm // 2):
        here, there = track[hole - 1], track[hole]
        chevron(7, 3.5, bearing(here, there)).faded(0.6).paint(picture, WALNUT, between(here, there))
    if has_centre:
        _inlay_centre(picture, layout)
    for slot in layout.slots:
        for stain in _stains(layout, slot):
            stain.faded(0.16).paint(picture, BURNT)
    if has_centre and has_die:
        _inlay_stars(picture, layout)
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


@lru_cache(maxsize=4)
def _bare_board(layout: Layout, has_centre: bool, has_die: bool) -> Image.Image:
    plain = Image.open(io.BytesIO(_packed_board(layout, has_centre, has_die)))
    picture = ImageChops.multiply(plain, _grain(plain.size).convert("RGB"))
    for at in all_holes(layout) if has_centre else all_holes(layout)[1:]:
        _hole().stamp(picture, at)
    return picture


@cache
def all_holes(layout: Layout) -> tuple[Point, ...]:
    """The centre first."""
    seats = (at for slot in layout.slots for at in _seat_holes(layout, slot))
    return (layout.centre, *track_points(layout), *seats)


def empty_board(view: View, position: Position, room_below: int = 0) -> Image.Image:
    """A new picture of the board on its felt, with no marbles."""
    layout, rules = view.layout, position.rules
    board = _bare_board(layout, rules.shortcut is not Shortcut.OFF, rules.variant.has_die)
    picture = board.crop((0, 0, WIDTH, layout.height + room_below))
    picture.paste(FELT, (0, layout.height, *picture.size))
    for colour in position.colours:
        for stain in _stains(layout, view.slot(colour)):
            stain.paint(picture, LIVERIES[colour].stain)
    return picture
