"""The sheet's game, as the handful of methods that a house rule may override."""

from collections.abc import Iterator

from engine.board import CENTRE, START, Colour, Marble, Place, at_home
from engine.cards import STANDARD_DECK, Card, Rank
from engine.plays import Kind, Play, Step
from engine.position import Position
from engine.routes import Power, route
from engine.rules import Rules, Shortcut

Routes = tuple[tuple[Kind, tuple[Place, ...]], ...]


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._distinct_powers = {rank: tuple(dict.fromkeys(self.powers(rank))) for rank in Rank}

    def opening_places(self, colour: Colour) -> tuple[Place, ...]:
        return (START,) * 4

    def deck(self) -> tuple[Card, ...]:
        return STANDARD_DECK

    def powers(self, rank: Rank) -> list[Power]:
        """What a card can do with a single marble."""
        match rank:
            case Rank.ACE:
                return [Power(Kind.OUT), *self.forward(1), Power(Kind.LEAVE_CENTRE)]
            case Rank.FOUR:
                return [Power(Kind.BACKWARD, 4), Power(Kind.BACK_OUT, 4)]
            case Rank.KING:
                return [Power(Kind.OUT)]
            case Rank.JOKER:
                return []
        return self.forward(rank.value)

    def two_marble_plays(self, position: Position, player: Colour, rank: Rank) -> Iterator[Play]:
        """What a card can do with two marbles at once."""
        return iter(())

    def objection(self, position: Position, step: Step) -> str | None:
        """Why a house rule forbids a step that the sheet allows: an Explanation, or a plain sentence."""
        return None

    def forward(self, steps: int) -> list[Power]:
        """The powers of a forward card, with the way into the centre where this table gives it one."""
        shortcut = self.rules.shortcut
        if shortcut is Shortcut.EXACT or (shortcut is Shortcut.ACE and steps == 1):
            return [Power(Kind.FORWARD, steps), Power(Kind.ENTER_CENTRE, steps)]
        return [Power(Kind.FORWARD, steps)]

    def routes(self, rank: Rank, colour: Colour, origin: Place) -> Routes:
        """Everywhere a card could take a marble if nothing stood in the way."""
        return tuple(
            (power.kind, path)
            for power in self._distinct_powers[rank]
            if (path := route(self.rules.board, colour, origin, power))
        )

    def allows(self, position: Position, step: Step) -> bool:
        """Whether the other marbles let this step be made, if only as a last resort."""
        if any(at_home(place) and place in step.path for place in position.marbles[step.colour]):
            return False
        if step.target == CENTRE and step.hit and step.hit.colour in position.side(step.colour):
            return False
        return self.objection(position, step) is None

    def step_forward(self, position: Position, marble: Marble, steps: int) -> Step | None:
        """One marble's plain forward move, if it can be made."""
        origin = position.place(marble)
        path = route(self.rules.board, marble.colour, origin, Power(Kind.FORWARD, steps))
        if path is None:
            return None
        step = Step(Kind.FORWARD, *marble, origin, path, position.occupant(path[-1]))
        return step if self.allows(position, step) else None
