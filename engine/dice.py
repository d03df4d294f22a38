"""The rulebook of the game with a die. A roll is a hand of one card, and a pass is its discard."""

from collections.abc import Iterator
from functools import lru_cache

from engine.board import CENTRE, Colour, Marble, Place, Shape
from engine.cards import DIE, Card, Rank
from engine.plays import Kind, Step
from engine.position import Position
from engine.routes import Path, Power, route
from engine.rulebook import Routes, Rulebook
from engine.rules import Shortcut


def _hops(shape: Shape, colour: Colour, star: Place, pips: int) -> Iterator[tuple[Kind, Path]]:
    """Each way to hop once or more from a star hole and spend the rest of the roll."""
    hopped: Path = ()
    while pips and star != shape.centre_exit(colour):
        star, pips = (star + shape.arm) % shape.holes, pips - 1
        hopped += (star,)
        yield Kind.HOP, hopped + (route(shape, colour, star, Power(Kind.FORWARD, pips)) or ())
        if pips == 1:
            yield Kind.ENTER_CENTRE, (*hopped, CENTRE)


@lru_cache(maxsize=1 << 12)
def _star_routes(shape: Shape, colour: Colour, origin: Place, roll: Rank) -> Routes:
    """The routes that no card has: hops, and the ways out of the centre other than the colour's own exit."""
    if origin in shape.corners:
        return tuple(_hops(shape, colour, origin, roll))
    if origin == CENTRE and roll is Rank.ACE:
        others = (star for star in shape.corners if star != shape.centre_exit(colour))
        return tuple((Kind.LEAVE_CENTRE, (star,)) for star in others)
    return ()


class DiceRulebook(Rulebook):
    def deck(self) -> tuple[Card, ...]:
        return DIE

    def hand_sizes(self) -> tuple[int, ...]:
        return (1,)

    def draws(self) -> bool:
        return False

    def meanings(self, rank: Rank) -> tuple[str, ...]:
        return super().meanings(rank) if rank <= len(DIE) else ()

    def powers(self, rank: Rank) -> list[Power]:
        powers = [power for meaning in self.uses(rank) for power in self._powers_of(rank, meaning)]
        return [*powers, Power(Kind.LEAVE_CENTRE)] if rank is Rank.ACE else powers

    def forward(self, steps: int) -> list[Power]:
        centre = [] if self.rules.shortcut is Shortcut.OFF else [Power(Kind.ENTER_CENTRE, steps)]
        return [Power(Kind.FORWARD, steps), *centre]

    def steps(self, position: Position, rank: Rank, marble: Marble) -> list[Step]:
        steps = super().steps(position, rank, marble)
        if steps and self.rules.shortcut is not Shortcut.OFF:
            routes = _star_routes(self.shape, marble.colour, position.place(marble), rank)
            steps += [position.step(kind, marble, path) for kind, path in routes]
        return steps
