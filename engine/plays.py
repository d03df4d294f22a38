"""What a player can do: a card and its marbles' steps, a discard, a fold or a gift."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from engine.board import CENTRE, Colour, Marble, Place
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
    JUMP = "jump"
    """Like HIT, but never compulsory, and it may bump a teammate."""
    SWEPT = "swept"
    """A marble sent back because the share before passed it. The step's `hit` is that marble itself."""
    HOP = "hop"
    """From star hole to star hole, then along the track. Hops that end in the centre are ENTER_CENTRE."""


_CONSEQUENCES = (Kind.BUMP, Kind.SWEPT)


class Step(NamedTuple):
    kind: Kind
    colour: Colour
    number: int
    origin: Place
    path: tuple[Place, ...]
    """Every place counted after the origin, ending where the marble lands."""
    hit: Marble | None = None
    """The marble that this step sends back to its starting circles."""

    @property
    def target(self) -> Place:
        return self.path[-1]

    @property
    def marble(self) -> Marble:
        return Marble(self.colour, self.number)

    @property
    def hops(self) -> int:
        """How many of the path's places, from the first, are star holes that the marble hopped to."""
        if self.kind not in (Kind.HOP, Kind.ENTER_CENTRE):
            return 0
        # A walk leads to the next number, round to 0, or into the centre. No star hole is any of these.
        return sum(there not in (here + 1, 0, CENTRE) for here, there in pairwise((self.origin, *self.path)))


class Play(NamedTuple):
    rank: Rank
    steps: tuple[Step, ...]
    """In order: each marble that the card moves, followed by any that it bumps or sweeps."""
    last_resort: bool = False

    @property
    def is_swap(self) -> bool:
        return self.steps[0].kind is Kind.SWAP

    @property
    def is_bump(self) -> bool:
        """One marble's move, and the teammate that it bumps. A split may hold bumps as well."""
        return len(self.steps) == 2 and self.steps[1].kind is Kind.BUMP

    @property
    def is_split(self) -> bool:
        """Whether the card's count is shared between two or more marbles."""
        return len(self.steps) > 1 and not self.is_swap and len(self.moves) > 1

    @property
    def is_optional(self) -> bool:
        """An extra choice, which rules out neither a last resort nor a discard or fold."""
        return self.steps[0].target == CENTRE or self.steps[0].kind in (Kind.JUMP, Kind.HOP)

    @property
    def moves(self) -> tuple[Step, ...]:
        """The steps that the player chose, without the bumps and sweeps that follow from them."""
        return tuple(step for step in self.steps if step.kind not in _CONSEQUENCES)

    @property
    def parts(self) -> tuple[tuple[Step, ...], ...]:
        """Each of `moves`, with the steps that follow from it."""
        starts = [index for index, step in enumerate(self.steps) if step.kind not in _CONSEQUENCES]
        return tuple(self.steps[start:end] for start, end in pairwise([*starts, len(self.steps)]))

    @property
    def hits(self) -> tuple[Marble, ...]:
        """Every marble that is sent back."""
        return tuple(step.hit for step in self.steps if step.hit)


class Discard(NamedTuple):
    """With a die, this is a pass: the roll goes unused."""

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
