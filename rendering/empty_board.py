"""The board before any marble is on it.

There are over a thousand ways to seat and turn a board, too many to keep. So only the bare board is kept,
with a small patch for each colour in each slot.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from engine import Colour, Position, Shortcut
from engine.board import ARM_HOLES, CORNER_OFFSET
from rendering.canvas import Canvas, flatten
from rendering.layout import ARM_HALF_WIDTH, Layout, View, circle_points, home_points, track_points
from rendering.marbles import silhouette
from rendering.palette import BOARD, DARK, FAINT, FELT, HOLE, LIVERIES, RIM, WHITE, Pixels
from rendering.stencils import Vector, arrow, chevron, disc, lines, polygon, polygons, ring

_EDGE = 0.6
"""From the outermost holes to the edge of the board, in pitches."""


class _Patch(NamedTuple):
    """The XOR of a drawing with the bare board: the cheapest way to apply a shape that is no rectangle."""

    difference: Pixels
    left: int
    top: int


@cache
def _bare_board(layout: Layout) -> Pixels:
    canvas = Canvas.filled(layout.width, layout.height, FELT)
    pitch, end, side = layout.pitch, layout.arm_end, ARM_HALF_WIDTH
    slots = range(layout.board)

    def on_arm(slot: int, *vectors: Vector) -> list[Vector]:
        return [layout.offset(slot, vector) for vector in vectors]

    for ink, grow in ((RIM, pitch * _EDGE + 3), (BOARD, pitch * _EDGE - 1)):
        for slot in slots:
            arm = on_arm(slot, (-side, 0), (-side, end), (side, end), (side, 0))
            canvas.paint(polygon(arm, grow), ink, layout.centre)
    for slot in slots:
        root = layout.arm_root
        track = on_arm(slot, (-side, root), (-side, end), (side, end), (side, root))
        canvas.paint(lines([track], pitch * 0.14), FAINT, layout.centre)
        canvas.paint(lines([on_arm(slot, (0, end), (0, root + 1))], pitch * 0.14), FAINT, layout.centre)
        for lane, heading in ((-1.1, 0), (1.1, 180)):
            pointer = chevron(pitch * 0.2, pitch * 0.1, layout.angle(slot) + heading)
            for along in (2.3, 2.7):
                canvas.paint(pointer, RIM, layout.point(slot, (lane, root + along)))
        for point in home_points(layout, slot):
            canvas.paint(disc(pitch * 0.2), FAINT, point)
    hole = disc(pitch * 0.22)
    for point in track_points(layout):
        canvas.paint(hole, HOLE, point)
    return canvas.pixels


def _patch(layout: Layout, draw: Callable[[Canvas], None]) -> _Patch:
    bare = _bare_board(layout)
    canvas = Canvas(bare.copy())
    draw(canvas)
    difference = canvas.pixels ^ bare
    rows, columns = (np.flatnonzero(difference.any(axis=axis)) for axis in (1, 0))
    top, left = int(rows[0]), int(columns[0])
    return _Patch(difference[top : rows[-1] + 1, left : columns[-1] + 1].copy(), left, top)


@cache
def _shortcut(layout: Layout) -> _Patch:
    def draw(canvas: Canvas) -> None:
        pitch, side, root = layout.pitch, ARM_HALF_WIDTH, layout.arm_root
        for slot in range(layout.board):
            spoke = [layout.offset(slot, (-side * share, root * share)) for share in (0.1, 0.9)]
            canvas.paint(lines([spoke], pitch * 0.07), FAINT, layout.centre)
        for corner in track_points(layout)[CORNER_OFFSET::ARM_HOLES]:
            canvas.paint(ring(pitch * 0.4, pitch * 0.07), HOLE, corner)
        canvas.paint(disc(pitch * 0.62), FAINT, layout.centre)
        canvas.paint(ring(pitch * 0.62, pitch * 0.07), HOLE, layout.centre)
        canvas.paint(disc(pitch * 0.3), HOLE, layout.centre)

    return _patch(layout, draw)


@cache
def _home_line(layout: Layout, slot: int, colour: Colour) -> _Patch:
    def draw(canvas: Canvas) -> None:
        pitch, livery = layout.pitch, LIVERIES[colour]
        lane = [layout.offset(slot, (0, layout.arm_end - depth)) for depth in (1, 4)]
        canvas.paint(polygon(lane, pitch * 0.6), livery.ground, layout.centre)
        edge = HOLE if colour in (Colour.WHITE, Colour.YELLOW) else livery.body
        hole = flatten(
            (silhouette(colour, pitch * 0.52), edge), (silhouette(colour, pitch * 0.52, -3), BOARD)
        )
        for point in home_points(layout, slot):
            canvas.stamp(hole, point)

    return _patch(layout, draw)


@cache
def _starting_circles(layout: Layout, slot: int, colour: Colour, marbles: int) -> _Patch:
    def draw(canvas: Canvas) -> None:
        pitch, livery = layout.pitch, LIVERIES[colour]
        circles = [layout.offset(slot, vector) for vector in layout.circles[:marbles]]
        start = (-ARM_HALF_WIDTH, layout.arm_end)
        way_out = [circles[0], layout.offset(slot, start)]
        canvas.paint(lines([way_out], pitch * 0.36), livery.ground, layout.centre)
        pad = [circles[:3], circles[1:], [*circles[:2], circles[-1]]]
        canvas.paint(polygons(pad, pitch * 0.64), livery.ground, layout.centre)
        circle = flatten((disc(pitch * 0.3), HOLE), (disc(pitch * 0.3 - 3), BOARD))
        for point in circle_points(layout, slot)[:marbles]:
            canvas.stamp(circle, point)
        start_hole = flatten(
            (disc(pitch * 0.5), livery.ground),
            (disc(pitch * 0.35), DARK if livery.body == WHITE else livery.body),
            (disc(pitch * 0.35 - 2), livery.body),
            (arrow(pitch * 0.19, pitch * 0.08, layout.angle(slot)), livery.number),
        )
        canvas.stamp(start_hole, layout.point(slot, start))

    return _patch(layout, draw)


def empty_board(view: View, position: Position) -> Canvas:
    layout = view.layout
    patches = [] if position.rules.shortcut is Shortcut.OFF else [_shortcut(layout)]
    for colour in position.colours:
        slot, marbles = view.slot(colour), len(position.marbles[colour])
        patches += [_home_line(layout, slot, colour), _starting_circles(layout, slot, colour, marbles)]
    canvas = Canvas(_bare_board(layout).copy())
    for difference, left, top in patches:
        area = canvas.area(left, top, difference.shape)
        area ^= difference
    return canvas
