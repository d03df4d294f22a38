"""What each card can do at a table, worked out from its rulebook rather than from rules' names."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.card_meanings import Use
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.plays import Kind
from engine.routes import Power
from engine.rulebook import Rulebook
from engine.rules import Rules

_PLAIN_RANKS = [rank for rank in Rank if Rank.TWO <= rank <= Rank.QUEEN and rank is not Rank.FOUR]
_MOST_MEANINGS = 4

PRIZED = (Rank.JOKER, Rank.ACE, Rank.KING, Rank.FOUR)
"""The sheet's cards that are worth keeping, the best first."""


class Traits(NamedTuple):
    stand_in: Mapping[Rank, Rank]
    """For each rank, the card of the sheet's game that is most like it."""
    powers: Mapping[Rank, tuple[Power, ...]]
    """What each rank can do with one marble, which may take the whole of a shared count."""
    short_shares: Mapping[Rank, tuple[Power, ...]]
    """The lesser moves that a shared count is made of. Each can hit."""
    distances: Mapping[Rank, frozenset[int]]
    """How far each rank moves a marble; negative is backward."""
    bring_out: frozenset[Rank]
    strike: frozenset[Rank]
    """The ranks that hit an opponent from anywhere."""
    swaps: bool
    splits: bool
    """Whether some card's count can go to several marbles."""
    own_marbles_block: bool
    start_is_safe: bool
    """Under either of the rules that keep a marble on its start hole from being hit."""
    start_blocks: bool
    backs_out_of_home: bool
    brings_teammates_out: bool
    draws: bool


def _ranks_that(book: Rulebook, *uses: Use) -> frozenset[Rank]:
    return frozenset(rank for rank in Rank if any(meaning.use in uses for meaning in book.uses(rank)))


def _shared_counts(book: Rulebook, rank: Rank) -> list[int]:
    return [steps for use, steps in book.uses(rank) if use in (Use.SHARE, Use.SWEEP)]


def _powers(book: Rulebook, rank: Rank) -> tuple[Power, ...]:
    whole_counts = (Power(Kind.FORWARD, steps) for steps in _shared_counts(book, rank))
    return tuple(dict.fromkeys([*book.powers(rank), *whole_counts]))


def _short_shares(book: Rulebook, rank: Rank) -> tuple[Power, ...]:
    return tuple(Power(Kind.FORWARD, steps) for steps in range(1, max(_shared_counts(book, rank), default=0)))


def _distances(powers: Sequence[Power]) -> frozenset[int]:
    signs = {Kind.FORWARD: 1, Kind.BACKWARD: -1}
    return frozenset(signs[power.kind] * power.steps for power in powers if power.kind in signs)


def _stand_in(rank: Rank, distances: frozenset[int], brings_out: bool, strikes: bool) -> Rank:
    if strikes or len(distances) > _MOST_MEANINGS:
        return Rank.JOKER
    if brings_out:
        return Rank.ACE if 1 in distances else Rank.KING
    if not distances:
        return Rank.JOKER if rank is Rank.JOKER else Rank.JACK
    if min(distances) < 0:
        return Rank.FOUR
    return min(_PLAIN_RANKS, key=lambda plain: abs(plain - min(distances)))


@lru_cache(maxsize=256)
def traits(rules: Rules) -> Traits:
    book = rulebook(rules)
    powers = {rank: _powers(book, rank) for rank in Rank}
    distances = {rank: _distances(powers[rank]) for rank in Rank}
    bring_out = frozenset(rank for rank in Rank if Power(Kind.OUT) in powers[rank])
    strike = _ranks_that(book, Use.HIT, Use.JUMP)
    return Traits(
        {rank: _stand_in(rank, distances[rank], rank in bring_out, rank in strike) for rank in Rank},
        powers,
        {rank: _short_shares(book, rank) for rank in Rank},
        distances,
        bring_out,
        strike,
        swaps=bool(_ranks_that(book, Use.SWAP)),
        splits=bool(_ranks_that(book, Use.SPLIT, Use.SHARE, Use.SWEEP)),
        own_marbles_block=not book.passes_own,
        start_is_safe=book.start_is_safe or book.start_blocks,
        start_blocks=book.start_blocks,
        backs_out_of_home=any(power.kind is Kind.BACK_OUT for each in powers.values() for power in each),
        brings_teammates_out=rules.teams and book.brings_teammates_out,
        draws=book.draws(),
    )
