"""Where everything lies in the picture.

An arm's *slot* is its place on the screen: 0 at the bottom, then clockwise. Positions are worked out for
slot 0, in units of the distance between two holes, and turned about the centre for the others.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine import CENTRE, HOME1, START, Board, Colour, Marble, Place, Position
from engine.board import ARM_HOLES, CORNER_OFFSET, HOME_LINE, at_home
from rendering.canvas import Point
from rendering.stencils import Vector, turned

ARM_HALF_WIDTH = 2


# Compared by identity, which makes it a cheap cache key: there is one for each board.
@dataclass(frozen=True, eq=False)
class Layout:
    board: Board
    width: int
    height: int
    pitch: int
    """Pixels from one hole to the next."""
    circles: tuple[Vector, ...]
    """Slot 0's starting circles, by marble number."""
    plates: tuple[Point, ...]
    """The middle of each slot's name plate."""
    plate_size: Point
    card_distance: float
    """From the centre to the card last laid."""

    @property
    def centre(self) -> Point:
        return self.width // 2, self.height // 2

    @property
    def arm_root(self) -> float:
        """How far out an arm's two inner corners lie, along the arm."""
        return ARM_HALF_WIDTH / math.tan(math.pi / self.board)

    @property
    def arm_end(self) -> float:
        return self.arm_root + CORNER_OFFSET

    def angle(self, slot: int) -> float:
        return slot * 360 / self.board

    def offset(self, slot: int, vector: Vector) -> Vector:
        """In pixels from the centre."""
        x, y = turned(vector, self.angle(slot))
        return x * self.pitch, y * self.pitch

    def point(self, slot: int, vector: Vector) -> Point:
        x, y = self.offset(slot, vector)
        return self.width // 2 + round(x), self.height // 2 + round(y)


def _between_arms(distance: float, sideways: float = 0) -> Vector:
    return turned((sideways, distance), 30)


LAYOUTS = {
    Board.CROSS: Layout(
        Board.CROSS,
        width=1000,
        height=1000,
        pitch=63,
        circles=((-3.55, 7), (-4.6, 7), (-3.55, 5.95), (-4.6, 5.95)),
        plates=((173, 756), (173, 92), (827, 244), (827, 908)),
        plate_size=(306, 116),
        card_distance=1.5,
    ),
    Board.STAR: Layout(
        Board.STAR,
        width=1000,
        height=1120,
        pitch=53,
        circles=(_between_arms(7.6, 0.54), _between_arms(7.6, -0.54), _between_arms(6.7), _between_arms(8.5)),
        plates=((500, 1080), (170, 1080), (170, 40), (500, 40), (830, 40), (830, 1080)),
        plate_size=(316, 64),
        card_distance=2.3,
    ),
}


@cache
def track_points(layout: Layout) -> tuple[Point, ...]:
    """Every track hole, clockwise from slot 0's start hole."""
    root, end, side = layout.arm_root, layout.arm_end, ARM_HALF_WIDTH
    inwards = [(-side, end - step) for step in range(CORNER_OFFSET + 1)]
    outwards = [(side, root + step) for step in range(1, CORNER_OFFSET + 1)]
    across = [(side - step, end) for step in range(1, 2 * side)]
    points = []
    for slot in range(layout.board):
        points += [layout.point(slot, vector) for vector in inwards]
        points += [layout.point(slot + 1, vector) for vector in outwards + across]
    return tuple(points)


@cache
def home_points(layout: Layout, slot: int) -> tuple[Point, ...]:
    return tuple(layout.point(slot, (0, layout.arm_end - 1 - depth)) for depth in range(len(HOME_LINE)))


@cache
def circle_points(layout: Layout, slot: int) -> tuple[Point, ...]:
    return tuple(layout.point(slot, vector) for vector in layout.circles)


@dataclass(frozen=True)
class View:
    """A layout, turned so that one colour is at the bottom."""

    layout: Layout
    bottom: Colour

    def slot(self, colour: Colour) -> int:
        return (colour - self.bottom) % self.layout.board

    def point(self, marble: Marble, place: Place) -> Point:
        """Where this marble would be drawn if it stood in that place."""
        if place == CENTRE:
            return self.layout.centre
        if place == START:
            return circle_points(self.layout, self.slot(marble.colour))[marble.number - 1]
        if at_home(place):
            return home_points(self.layout, self.slot(marble.colour))[place - HOME1]
        track = track_points(self.layout)
        return track[(place - self.bottom * ARM_HOLES) % len(track)]

    def marble_points(self, position: Position) -> Iterator[tuple[Marble, Point]]:
        for colour in position.colours:
            for number, place in enumerate(position.marbles[colour], 1):
                marble = Marble(colour, number)
                yield marble, self.point(marble, place)
