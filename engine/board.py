"""Colours, places and the shape of the track."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

Place: TypeAlias = int
"""A track hole's number, or one of the constants below. Stored games hold these values."""

START: Place = -1
CENTRE: Place = -2
HOME1: Place = 101
HOME4: Place = 104
HOME_LINE = range(HOME1, HOME4 + 1)

ARM_HOLES = 14
CORNER_OFFSET = 5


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
    return on_track(place) and place % ARM_HOLES == CORNER_OFFSET


class Board(IntEnum):
    """A board, valued by its number of arms."""

    CROSS = 4
    STAR = 6

    @property
    def holes(self) -> int:
        return self * ARM_HOLES

    @property
    def colours(self) -> tuple[Colour, ...]:
        return COLOURS[:self]

    def start_hole(self, colour: Colour) -> Place:
        return colour * ARM_HOLES

    def home_entry(self, colour: Colour) -> Place:
        return (colour * ARM_HOLES - 2) % self.holes

    def centre_exit(self, colour: Colour) -> Place:
        return (colour * ARM_HOLES - 9) % self.holes

    def opposite(self, colour: Colour) -> Colour:
        return COLOURS[(colour + self // 2) % self]

    def steps_to_go(self, colour: Colour, place: Place) -> int:
        """Forward steps from a hole to the deepest home hole. The centre is one before its exit."""
        if at_home(place):
            return HOME4 - place
        if place == CENTRE:
            return self.steps_to_go(colour, self.centre_exit(colour)) + 1
        return (self.home_entry(colour) - place) % self.holes + len(HOME_LINE)

    def progress(self, colour: Colour, place: Place) -> int:
        """0 in the starting circles, 1 on the start hole, and one more for each step nearer home."""
        if place == START:
            return 0
        return self.steps_to_go(colour, self.start_hole(colour)) - self.steps_to_go(colour, place) + 1

    def default_seats(self, players: int) -> tuple[Colour, ...]:
        """The colours used when nobody chooses, spread as evenly as the board allows."""
        if players == 2:
            return (Colour.ORANGE, self.opposite(Colour.ORANGE))
        if self is Board.STAR and players == 3:
            return COLOURS[::2]
        if self is Board.STAR and players == 4:
            return (Colour.ORANGE, Colour.GREEN, Colour.YELLOW, Colour.BLACK)
        return COLOURS[:players]
