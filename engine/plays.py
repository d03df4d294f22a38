"""What a player can do with a turn: a card and its marbles' steps, or a discard."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from engine.board import Colour, Marble, Place
from engine.cards import Rank


class Kind(StrEnum):
    """How one marble travels."""

    OUT = "out"
    FORWARD = "forward"
    BACKWARD = "backward"
    BACK_OUT = "back_out"
    ENTER_CENTRE = "enter_centre"
    LEAVE_CENTRE = "leave_centre"
    SWAP = "swap"


class Step(NamedTuple):
    kind: Kind
    colour: Colour
    number: int
    origin: Place
    path: tuple[Place, ...]
    """Every place counted after the origin, ending where the marble lands."""
    hit: Marble | None = None

    @property
    def target(self) -> Place:
        return self.path[-1]

    @property
    def marble(self) -> Marble:
        return Marble(self.colour, self.number)


class Play(NamedTuple):
    rank: Rank
    steps: tuple[Step, ...]
    """One step, or two for a swap or a split."""
    last_resort: bool = False

    @property
    def is_swap(self) -> bool:
        return self.steps[0].kind is Kind.SWAP

    @property
    def is_split(self) -> bool:
        return len(self.steps) > 1 and not self.is_swap


class Discard(NamedTuple):
    rank: Rank


Action: TypeAlias = Play | Discard
