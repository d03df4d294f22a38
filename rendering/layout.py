"""Where everything lies in the picture.

An arm's *slot* is its place on the screen: 0 at the bottom, then clockwise. Positions are worked out for
slot 0, in units of the distance between two holes, and turned about the centre for the others.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from engine import CENTRE, HOME1, START, Colour, Kind, Marble, Place, Position, Step
from engine.board import Shape, at_home
from rendering.stencils import Point, Vector, arc, shifted, turned

WIDTH = 780
"""Two and a half times the width that a phone gives a picture."""
_HOP_BEND = 0.8


class Box(NamedTuple):
    """An upright rectangle, by its middle."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.x, self.y

    def overlaps(self, other: "Box") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )

    def distance(self, point: Point) -> float:
        across, down = abs(point[0] - self.x) - self.width / 2, abs(point[1] - self.y) - self.height / 2
        return math.hypot(max(across, 0), max(down, 0))


# Compared by identity, which makes it a cheap cache key: there is one for each shape.
@dataclass(frozen=True, eq=False)
class Layout:
    shape: Shape
    height: int
    pitch: int
    """Pixels from one hole to the next."""
    headings: tuple[int, ...]
    """Each step from an inner corner to the arm's tip, in degrees away from the home line."""
    circles: tuple[Vector, ...]
    """Slot 0's starting circles, by marble number."""
    plates: tuple[Box, ...]
    """From the centre, for the first half of the slots. The rest lie opposite."""
    last_cards: tuple[Box, ...]
    """Measured from the centre too, for the first half of the slots."""
    mark_size: Point

    @property
    def slots(self) -> range:
        return range(self.shape.arms)

    @property
    def centre(self) -> Point:
        return WIDTH // 2, self.height // 2

    @property
    def marble_radius(self) -> int:
        return (self.pitch - 2) // 2

    @cached_property
    def arm_side(self) -> list[Vector]:
        """The holes from slot 0's right inner corner to its tip."""
        steps = [turned((0, 1), -heading) for heading in self.headings]
        half_width = -sum(dx for dx, _ in steps)
        holes = [(half_width, half_width / math.tan(math.pi / self.shape.arms))]
        for dx, dy in steps:
            holes.append((holes[-1][0] + dx, holes[-1][1] + dy))
        return holes

    @property
    def tip(self) -> float:
        return self.arm_side[-1][1]

    def point(self, slot: int, vector: Vector) -> Point:
        x, y = turned(vector, slot * 360 / self.shape.arms)
        return self.centre[0] + round(x * self.pitch), self.centre[1] + round(y * self.pitch)

    def plate(self, slot: int) -> Box:
        return self._placed(self.plates, slot)

    def last_card(self, slot: int) -> Box:
        return self._placed(self.last_cards, slot)

    def _placed(self, boxes: tuple[Box, ...], slot: int) -> Box:
        box, way = boxes[slot % len(boxes)], 1 if slot < len(boxes) else -1
        return box._replace(x=self.centre[0] + way * box.x, y=self.centre[1] + way * box.y)


@cache
def track_points(layout: Layout) -> tuple[Point, ...]:
    """Every track hole, clockwise from slot 0's start hole."""
    inwards = [(-x, y) for x, y in reversed(layout.arm_side[1:-1])]
    arms = [layout.point(slot, v) for slot in layout.slots for v in (*layout.arm_side, *inwards)]
    start = layout.shape.arm - layout.shape.corners[0]
    return (*arms[start:], *arms[:start])


@cache
def home_points(layout: Layout, slot: int) -> tuple[Point, ...]:
    return tuple(layout.point(slot, (0, layout.tip - 1 - depth)) for depth in range(layout.shape.marbles))


@cache
def circle_points(layout: Layout, slot: int) -> tuple[Point, ...]:
    return tuple(layout.point(slot, vector) for vector in layout.circles)


def way_out(layout: Layout, slot: int) -> list[Point]:
    """From the starting circles to the start hole: straight, or else back along the track's outer edge."""
    track, first = track_points(layout), slot * layout.shape.arm
    start, ahead = track[first], track[first : first + layout.shape.arm // 2]

    def nearest_circle(to: Point) -> Point:
        return min(circle_points(layout, slot), key=lambda circle: math.dist(circle, to))

    # The arm's tip ends where its side begins to lead inwards.
    along_tip = sum(heading < 0 for heading in layout.headings) - layout.shape.entry
    if along_tip <= 0:
        return [nearest_circle(start), start]
    edge = shifted(ahead[: along_tip + 2], -0.5 * layout.pitch)[:-1]
    return [nearest_circle(edge[-1]), *reversed(edge), start]


@dataclass(frozen=True)
class View:
    """A layout, turned so that one colour is at the bottom."""

    layout: Layout
    bottom: Colour

    def slot(self, colour: Colour) -> int:
        return (colour - self.bottom) % self.layout.shape.arms

    def point(self, marble: Marble, place: Place) -> Point:
        """Where this marble would be drawn if it stood in that place."""
        if place == CENTRE:
            return self.layout.centre
        if place == START:
            return circle_points(self.layout, self.slot(marble.colour))[marble.number - 1]
        if at_home(place):
            return home_points(self.layout, self.slot(marble.colour))[place - HOME1]
        shape = self.layout.shape
        hole = shape.hole(marble.colour, place) - shape.start_hole(self.bottom)
        return track_points(self.layout)[hole % shape.holes]

    def shield_point(self, colour: Colour) -> Point:
        """Where this colour's fresh marble wears its shield: in the gap between three holes."""
        return self.layout.point(self.slot(colour), (-0.52, self.layout.tip - 0.54))

    def hit_point(self, step: Step) -> Point:
        """Where the marble stood that this step sends back."""
        return self.point(step.marble, step.origin if step.kind is Kind.SWEPT else step.target)

    def route(self, step: Step) -> list[Point]:
        """From where the marble stood, through every hole counted."""
        origin, *holes = (self.point(step.marble, place) for place in (step.origin, *step.path))
        detour = way_out(self.layout, self.slot(step.colour))[1:-1] if step.kind is Kind.OUT else []
        return [origin, *detour, *holes]

    def hops(self, step: Step) -> list[list[Point]]:
        """The bow of each hop, from star hole to star hole."""
        stars = self.route(step)[: step.hops + 1]
        return [[here, *arc(here, there, 12, _HOP_BEND), there] for here, there in pairwise(stars)]

    def walk(self, step: Step) -> list[Point]:
        """The route after any hops."""
        return self.route(step)[step.hops :]

    def marble_points(self, position: Position) -> Iterator[tuple[Marble, Point]]:
        for colour in position.colours:
            for number, place in enumerate(position.marbles[colour], 1):
                marble = Marble(colour, number)
                yield marble, self.point(marble, place)
