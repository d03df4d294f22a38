"""Where the marbles stand: all of a game that is on the board for anyone to see."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board import COLOURS, FRESH, HOME1, START, Colour, Marble, Place, at_home
from engine.plays import Kind, Step
from engine.rules import Rules
from engine.sides import sides_by_colour


def _is_shared(place: Place) -> bool:
    """Whether marbles of any colour can meet here: on the track or in the centre."""
    return place != START and not at_home(place)


class Position(NamedTuple):
    rules: Rules
    marbles: tuple[tuple[Place, ...], ...]
    """For each colour of the board, its marbles' places by number; empty where nobody sits."""

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(colour for colour, places in zip(COLOURS, self.marbles, strict=False) if places)

    def marbles_of(self, colour: Colour) -> list[Marble]:
        return [Marble(colour, number) for number in range(1, len(self.marbles[colour]) + 1)]

    def place(self, marble: Marble) -> Place:
        return self.marbles[marble.colour][marble.number - 1]

    def on_own_start(self, marble: Marble) -> bool:
        """Whether the rules about start holes hold for it. On a board with fresh marbles, it must be one."""
        return self.place(marble) == self.rules.shape.out_place(marble.colour)

    @property
    def fresh(self) -> tuple[Colour, ...]:
        """The colours that have a fresh marble."""
        return tuple(colour for colour in self.colours if FRESH in self.marbles[colour])

    def side(self, colour: Colour) -> tuple[Colour, ...]:
        """The colour, then its teammates clockwise."""
        return sides_by_colour(self.rules, len(self.marbles) - self.marbles.count(()))[colour]

    def next_teammate(self, colour: Colour) -> Colour:
        """Who gets the card that this colour passes. A single player has only itself."""
        side = self.side(colour)
        return side[1 % len(side)]

    @property
    def sides(self) -> tuple[tuple[Colour, ...], ...]:
        return tuple(side for colour in self.colours if colour == min(side := self.side(colour)))

    def finished(self, colour: Colour) -> bool:
        return min(self.marbles[colour]) >= HOME1

    def has_won(self, colour: Colour) -> bool:
        return all(self.finished(each) for each in self.side(colour))

    @property
    def winners(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in self.colours if self.has_won(colour))

    def moved_by(self, colour: Colour) -> Colour:
        """Whose marbles this player's cards move: once their own are home, the next unfinished teammate's."""
        if not self.finished(colour):
            return colour
        side = self.side(colour)
        return next((each for each in side if not self.finished(each)), side[-1])

    def occupants(self) -> dict[Place, Marble]:
        """The marbles that can be landed on, by hole: those on the track or in the centre."""
        hole = self.rules.shape.hole
        return {
            hole(colour, place): Marble(colour, number)
            for colour in self.colours
            for number, place in enumerate(self.marbles[colour], 1)
            if _is_shared(place)
        }

    def occupant(self, place: Place) -> Marble | None:
        """The marble that landing on a hole would hit."""
        if _is_shared(place):
            for colour, places in zip(COLOURS, self.marbles, strict=False):
                if place in places:
                    return Marble(colour, places.index(place) + 1)
                if FRESH in places and place == self.rules.shape.start_hole(colour):
                    return Marble(colour, places.index(FRESH) + 1)
        return None

    def step(self, kind: Kind, marble: Marble, path: tuple[Place, ...]) -> Step:
        """A marble's step from where it stands, hitting whatever is at the end of the path."""
        colour, number = marble
        hole = self.rules.shape.start_hole(colour) if path[-1] == FRESH else path[-1]
        return Step(kind, colour, number, self.marbles[colour][number - 1], path, self.occupant(hole))

    def after(self, steps: Iterable[Step]) -> "Position":
        marbles = [list(places) for places in self.marbles]
        for step in steps:
            if step.hit:
                marbles[step.hit.colour][step.hit.number - 1] = START
            marbles[step.colour][step.number - 1] = step.target
        return Position(self.rules, tuple(map(tuple, marbles)))
