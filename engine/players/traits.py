"""What each card can do at a table, worked out from its rulebook rather than from rules' names."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.board import HOME4, START, Colour, Marble, Place
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.legal import possible_plays
from engine.plays import Kind, Play
from engine.position import Position
from engine.routes import Power
from engine.rules import Rules

_PLAIN_RANKS = [rank for rank in Rank if Rank.TWO <= rank <= Rank.QUEEN and rank is not Rank.FOUR]
_MOST_MEANINGS = 4


class Traits(NamedTuple):
    stand_in: Mapping[Rank, Rank]
    """For each rank, the card of the sheet's game that is most like it."""
    distances: Mapping[Rank, frozenset[int]]
    """How far each rank moves a marble; negative is backward."""
    bring_out: frozenset[Rank]
    strike: frozenset[Rank]
    """The ranks that hit an opponent from anywhere."""
    swaps: bool
    splits: bool
    own_marbles_block: bool
    start_is_safe: bool
    start_blocks: bool
    backs_out_of_home: bool
    brings_teammates_out: bool
    draws: bool


def _position(rules: Rules, orange: tuple[Place, Place], green: Place) -> Position:
    others = ((START, START),) * (len(rules.board.colours) - 2)
    return Position(rules, (orange, (green, START), *others))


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
    book, green_start = rulebook(rules), rules.board.start_hole(Colour.GREEN)
    powers = {rank: book.powers(rank) for rank in Rank}
    distances = {rank: _distances(powers[rank]) for rank in Rank}
    bring_out = frozenset(rank for rank in Rank if Power(Kind.OUT) in powers[rank])

    def plays_from(orange: tuple[Place, Place]) -> list[Play]:
        ranks = {card.rank for card in book.deck()}
        return possible_plays(_position(rules, orange, green_start + 6), Colour.ORANGE, ranks)

    plays = plays_from((1, 30))
    strike = frozenset(play.rank for play in plays if play.steps[0].kind is Kind.HIT)

    def forbids_two_steps(orange: tuple[Place, Place]) -> bool:
        return book.step_forward(_position(rules, orange, green_start), Marble(Colour.ORANGE, 1), 2) is None

    return Traits(
        {rank: _stand_in(rank, distances[rank], rank in bring_out, rank in strike) for rank in Rank},
        distances,
        bring_out,
        strike,
        swaps=any(play.is_swap for play in plays),
        splits=any(play.is_split for play in plays),
        own_marbles_block=forbids_two_steps((1, 2)),
        start_is_safe=forbids_two_steps((green_start - 2, START)),
        start_blocks=forbids_two_steps((green_start - 1, START)),
        backs_out_of_home=any(play.steps[0].kind is Kind.BACK_OUT for play in plays_from((HOME4, START))),
        brings_teammates_out=any(play.steps[0].colour != Colour.ORANGE for play in plays),
        draws=book.draws(),
    )
