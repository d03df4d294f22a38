"""What a player can do: a card and its marbles' steps, a discard, a fold or a gift."""

from dataclasses import dataclass, field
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
    HIT = "hit"
    """Straight onto an opponent's marble."""
    BUMP = "bump"
    """A teammate's marble, sent to its home entry by the step before."""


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
    """One step, or two for a swap, a split or a partner's bump."""
    last_resort: bool = False

    @property
    def is_swap(self) -> bool:
        return self.steps[0].kind is Kind.SWAP

    @property
    def is_bump(self) -> bool:
        return self.steps[-1].kind is Kind.BUMP

    @property
    def is_split(self) -> bool:
        return len(self.steps) > 1 and not self.is_swap and not self.is_bump


class Discard(NamedTuple):
    rank: Rank


# These two are not named tuples, which would be equal to other tuples and, when empty, false.
@dataclass(frozen=True)
class Fold:
    """Laying down the whole hand."""


@dataclass(frozen=True)
class Give:
    """Passing a card face down to a teammate."""

    colour: Colour
    """The giver."""
    rank: Rank = field(repr=False)


Action: TypeAlias = Play | Discard | Fold | Give
