"""Where the marbles stand: all of a game that is on the board for anyone to see."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board import COLOURS, HOME1, START, Board, Colour, Marble, Place
from engine.plays import Step
from engine.rules import Rules

_MARBLES = [[Marble(colour, number) for number in range(1, 5)] for colour in COLOURS]
_TEAMS = {board: [(colour, board.opposite(colour)) for colour in board.colours] for board in Board}


class Position(NamedTuple):
    rules: Rules
    marbles: tuple[tuple[Place, ...], ...]
    """For each colour of the board, its marbles' places by number; empty where nobody sits."""

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(colour for colour, places in zip(COLOURS, self.marbles, strict=False) if places)

    def place(self, marble: Marble) -> Place:
        return self.marbles[marble.colour][marble.number - 1]

    def side(self, colour: Colour) -> tuple[Colour, ...]:
        """The colour, then its partner if it has one."""
        rules = self.rules
        return _TEAMS[rules.board][colour] if rules.teams else (colour,)

    @property
    def sides(self) -> tuple[tuple[Colour, ...], ...]:
        return tuple(side for colour in self.colours if colour == min(side := self.side(colour)))

    def finished(self, colour: Colour) -> bool:
        return min(self.marbles[colour]) >= HOME1

    def has_won(self, colour: Colour) -> bool:
        return min(self.marbles[colour]) >= HOME1 and self.finished(self.side(colour)[-1])

    @property
    def winners(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in self.colours if self.has_won(colour))

    def moved_by(self, colour: Colour) -> Colour:
        """Whose marbles this player's cards move: the partner's, once their own are home."""
        return self.side(colour)[-1] if self.finished(colour) else colour

    def occupants(self) -> dict[Place, Marble]:
        """The marbles that can be landed on: those on the track or in the centre."""
        return {
            place: marble
            for its_marbles, places in zip(_MARBLES, self.marbles, strict=False)
            for marble, place in zip(its_marbles, places, strict=False)
            if place != START and place < HOME1
        }

    def occupant(self, place: Place) -> Marble | None:
        """The marble that landing on a place would hit."""
        if place != START and place < HOME1:
            for colour, places in enumerate(self.marbles):
                if place in places:
                    return _MARBLES[colour][places.index(place)]
        return None

    def after(self, steps: Iterable[Step]) -> "Position":
        marbles = list(self.marbles)
        for _, colour, number, _, path, hit in steps:
            if hit is not None:
                places = list(marbles[hit.colour])
                places[hit.number - 1] = START
                marbles[hit.colour] = tuple(places)
            places = list(marbles[colour])
            places[number - 1] = path[-1]
            marbles[colour] = tuple(places)
        return Position(self.rules, tuple(marbles))
