"""The things that a card can mean, and what each rank means on the sheet."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from engine.cards import Rank

OUT, SWAP, HIT, SPLIT = "out", "swap", "hit", "split"
SHARE, SWEEP, JUMP = "share", "sweep", "jump"
ANY = "any"
"""What a wild Joker means. No card table holds it."""

MOST_STEPS = 15
MOST_SHARED = 7
MOST_MEANINGS = 4


class Use(StrEnum):
    """A kind of meaning. Its value is how a card table spells it, before any count."""

    OUT = OUT
    FORWARD = "+"
    BACKWARD = "-"
    SPLIT = SPLIT
    """Between exactly two marbles."""
    SHARE = SHARE
    """Among one or more marbles."""
    SWEEP = SWEEP
    """A share that also sends back every marble that it passes."""
    SWAP = SWAP
    HIT = HIT
    JUMP = JUMP
    """A hit that is never compulsory, and may bump a teammate."""


class Meaning(NamedTuple):
    use: Use
    steps: int = 0
    """0 where nothing is counted."""


_COUNTS = {
    Use.FORWARD: range(1, MOST_STEPS + 1),
    Use.BACKWARD: range(1, MOST_STEPS + 1),
    Use.SPLIT: range(2, MOST_STEPS + 1),
    Use.SHARE: range(2, MOST_SHARED + 1),
    Use.SWEEP: range(2, MOST_SHARED + 1),
}
MEANING_OF = {f"{use}{steps or ''}": Meaning(use, steps) for use in Use for steps in _COUNTS.get(use, [0])}
MEANINGS = tuple(MEANING_OF)
"""All that a card table may hold, in the order in which a card lists them."""

SHEET: dict[Rank, tuple[str, ...]] = {rank: (f"+{rank.value}",) for rank in Rank} | {
    Rank.ACE: (OUT, "+1"),
    Rank.FOUR: ("-4",),
    Rank.KING: (OUT,),
    Rank.JOKER: (ANY,),
}


def in_order(meanings: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(meanings), key=MEANINGS.index))
