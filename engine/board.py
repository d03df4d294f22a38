"""Colours, places and the shape of the track."""

from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypeAlias

Place: TypeAlias = int
"""A track hole's number, or one of the constants below."""

START: Place = -1
CENTRE: Place = -2
FRESH: Place = 200
"""On its own start hole and not moved since it came out, where that hole is also the home entry."""
HOME1: Place = 201

# The sheet's board. For a table's own, read its Shape.
ARM_HOLES = 14
ENTRY_HOLES = 2
MARBLES = 4
CORNER_OFFSET = ARM_HOLES // 2 - ENTRY_HOLES
HOME_LINE = range(HOME1, HOME1 + MARBLES)
HOME4: Place = HOME_LINE[-1]


class Colour(IntEnum):
    """The colours in clockwise order."""

    ORANGE = 0
    GREEN = 1
    BLUE = 2
    YELLOW = 3
    BLACK = 4
    WHITE = 5

    @property
    def label(self) -> str:
        return self.name.capitalize()


COLOURS = tuple(Colour)


class Marble(NamedTuple):
    colour: Colour
    number: int
    """From 1, and the same for the whole game."""


def on_track(place: Place) -> bool:
    return 0 <= place < HOME1


def at_home(place: Place) -> bool:
    return place >= HOME1


def is_corner(place: Place) -> bool:
    """On the sheet's boards. Any other has `Shape.corners`."""
    return place in Board.STAR.shape.corners


class Shape(NamedTuple):
    """The four numbers from which every place on a board follows."""

    arms: int
    arm: int = ARM_HOLES
    """Track holes an arm."""
    entry: int = ENTRY_HOLES
    """How many holes the home entry lies before the start hole."""
    marbles: int = MARBLES
    """Of each colour in a full game, and so the length of a home line."""

    @property
    def holes(self) -> int:
        return self.arms * self.arm

    @property
    def colours(self) -> tuple[Colour, ...]:
        return COLOURS[: self.arms]

    @property
    def home_line(self) -> range:
        return range(HOME1, HOME1 + self.marbles)

    @property
    def last_home(self) -> Place:
        return HOME1 + self.marbles - 1

    @property
    def corners(self) -> range:
        """The inner corners, half an arm past each home entry."""
        return range(self.arm // 2 - self.entry, self.holes, self.arm)

    @property
    def has_fresh(self) -> bool:
        """Whether the way home is through the start hole, so that a marble there may be FRESH."""
        return self.entry == 0

    def start_hole(self, colour: Colour) -> Place:
        return colour * self.arm

    def out_place(self, colour: Colour) -> Place:
        """The place of a marble that has just come out."""
        return FRESH if self.has_fresh else colour * self.arm

    def hole(self, colour: Colour, place: Place) -> Place:
        """Where a marble physically stands: FRESH becomes the start hole, and any other place is itself."""
        return colour * self.arm if place == FRESH else place

    def home_entry(self, colour: Colour) -> Place:
        return (colour * self.arm - self.entry) % self.holes

    def centre_exit(self, colour: Colour) -> Place:
        return (self.home_entry(colour) - self.arm // 2) % self.holes

    def steps_to_go(self, colour: Colour, place: Place) -> int:
        """Forward steps from a place to the deepest home hole. The centre is one before its exit."""
        if at_home(place):
            return self.last_home - place
        if place == CENTRE:
            return self.steps_to_go(colour, self.centre_exit(colour)) + 1
        if place == FRESH:
            return self.holes + self.marbles
        return (self.home_entry(colour) - place) % self.holes + self.marbles

    def progress(self, colour: Colour, place: Place) -> int:
        """0 in the starting circles, 1 on coming out, and one more for each step nearer home."""
        if place == START:
            return 0
        return self.holes - self.entry + self.marbles - self.steps_to_go(colour, place) + 1


class Board(IntEnum):
    """The cross or the star, valued by its number of arms. Its holes are the sheet's: see `Rules.shape`."""

    CROSS = 4
    STAR = 6

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.value)

    @property
    def holes(self) -> int:
        return self.shape.holes

    @property
    def colours(self) -> tuple[Colour, ...]:
        return COLOURS[:self]

    def start_hole(self, colour: Colour) -> Place:
        return self.shape.start_hole(colour)

    def home_entry(self, colour: Colour) -> Place:
        return self.shape.home_entry(colour)

    def centre_exit(self, colour: Colour) -> Place:
        return self.shape.centre_exit(colour)

    def opposite(self, colour: Colour) -> Colour:
        return COLOURS[(colour + self // 2) % self]

    def steps_to_go(self, colour: Colour, place: Place) -> int:
        return self.shape.steps_to_go(colour, place)

    def progress(self, colour: Colour, place: Place) -> int:
        return self.shape.progress(colour, place)

    def default_seats(self, players: int) -> tuple[Colour, ...]:
        """The colours used when nobody chooses, spread as evenly as the board allows."""
        if players == 2:
            return (Colour.ORANGE, self.opposite(Colour.ORANGE))
        if self is Board.STAR and players == 3:
            return COLOURS[::2]
        if self is Board.STAR and players == 4:
            return (Colour.ORANGE, Colour.GREEN, Colour.YELLOW, Colour.BLACK)
        return COLOURS[:players]
