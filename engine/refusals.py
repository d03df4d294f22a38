"""Why a play is illegal, in a player's words."""

from collections.abc import Sequence
from functools import cached_property

from engine.board import CENTRE, HOME1, HOME4, START, Colour, Marble, at_home
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.legal import legal_spellings
from engine.plays import Kind, Step
from engine.position import Position
from engine.reasons import Explanation, Why, a_card, as_explanation, explain

__all__ = [
    "GAME_OVER",
    "MUST_PLAY",
    "NOTHING_TO_DRAW",
    "Explanation",
    "IllegalPlay",
    "Why",
    "a_card",
    "not_held",
    "why_not",
]

GAME_OVER = explain(Why.GAME_OVER)
MUST_PLAY = explain(Why.MUST_PLAY)
NOTHING_TO_DRAW = explain(Why.NOTHING_TO_DRAW)


class IllegalPlay(Exception):
    """The rules forbid this action. Its text can name a card, so show it to that player alone."""

    @cached_property
    def reason(self) -> Explanation:
        given = self.args[0] if len(self.args) == 1 else None
        return as_explanation(given if isinstance(given, str) else str(self))


def not_held(rank: Rank) -> Explanation:
    return explain(Why.NOT_HELD, a_card=rank)


def why_not(
    position: Position, player: Colour, hand: Sequence[Rank], rank: Rank, marble: Marble | None = None
) -> Explanation:
    """Why this card can't be played as asked: on one marble, or on any."""
    if rank not in hand:
        return not_held(rank)
    legal = [play for play in legal_spellings(position, player, hand) if play.rank is rank]
    if any(marble is None or play.steps[0].marble == marble for play in legal):
        return explain(Why.NOT_THAT_WAY, rank=rank)
    if marble is not None:
        return _why_not_marble(position, player, rank, marble)
    moved = position.marbles_of(position.moved_by(player))
    waiting = [each for each in moved if position.place(each) == START]
    marbles = (
        waiting[:1] if rank is Rank.KING and waiting else [each for each in moved if each not in waiting]
    )
    if not marbles:
        return explain(Why.NO_MARBLE_OUT)
    reasons = dict.fromkeys(_why_not_marble(position, player, rank, each) for each in marbles)
    return Explanation(*(part for reason in reasons for part in reason.parts))


def _why_not_marble(position: Position, player: Colour, rank: Rank, marble: Marble) -> Explanation:
    colour, number = marble
    if colour not in position.side(player):
        return explain(Why.OPPONENTS_MARBLE, colour=colour)
    if marble not in position.marbles_of(colour):
        return explain(Why.NO_SUCH_MARBLE, number=number)
    origin = position.place(marble)
    if position.finished(colour):
        return explain(Why.ALL_HOME, colour=colour)
    if colour != position.moved_by(player) and origin != START:
        return explain(Why.PARTNERS_MARBLE)

    book = rulebook(position.rules)
    routes = book.routes(rank, colour, origin)
    if not routes:
        return _no_route(position, rank, marble)
    kind, path = routes[0]
    step = Step(kind, *marble, origin, path, position.occupant(path[-1]))
    if any(at_home(place) and place in path for place in position.marbles[colour]):
        return explain(Why.BLOCKED_IN_HOME, number=number)
    if objection := book.objection(position, step):
        return as_explanation(objection)
    if kind is Kind.BACK_OUT:
        return explain(Why.NEEDLESS_BACK_OUT, number=number)
    if step.hit and step.hit.colour == player:
        return explain(Why.LANDS_ON_OWN, number=number)
    return explain(Why.LANDS_ON_PARTNER, number=number)


def _no_route(position: Position, rank: Rank, marble: Marble) -> Explanation:
    origin, number = position.place(marble), marble.number
    if origin == START:
        return explain(Why.IN_START, number=number)
    if origin == CENTRE:
        return explain(Why.IN_CENTRE, number=number)
    if rank is Rank.KING and Kind.FORWARD not in [p.kind for p in rulebook(position.rules).powers(rank)]:
        return explain(Why.KING_ONLY_BRINGS_OUT)
    ahead = [place for place in position.marbles[marble.colour] if at_home(place) and place > origin]
    deepest = min(ahead, default=HOME4 + 1) - 1
    if deepest == origin:
        return explain(Why.FULLY_HOME, number=number)
    if deepest < HOME1:
        return explain(Why.HOME_MOUTH_BLOCKED, number=number)
    most = position.rules.board.steps_to_go(marble.colour, origin) - (HOME4 - deepest)
    if at_home(origin):
        return explain(Why.TOO_DEEP, number=number, most=most)
    fewest = most - (deepest - HOME1)
    if fewest == most:
        return explain(Why.NEEDS_EXACTLY, number=number, most=most)
    return explain(Why.NEEDS_BETWEEN, number=number, fewest=fewest, most=most)
