"""Why a play is illegal, in a player's words."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from engine.board import CENTRE, HOME1, START, Colour, Marble, at_home
from engine.card_meanings import HIT, JUMP, MEANING_OF, OUT, SPLIT, SWAP, Use
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.legal import any_compulsory, legal_plays, legal_plays_in_every_form
from engine.plays import Discard, Fold, Kind
from engine.position import Position
from engine.reasons import Explanation, Part, Why, a_card, as_explanation, explain
from engine.rulebook import blocked_at_home
from engine.rules import Rules

__all__ = [
    "EXCHANGE_FIRST",
    "GAME_OVER",
    "MUST_PLAY",
    "NOTHING_TO_DRAW",
    "NOTHING_TO_GIVE",
    "Explanation",
    "IllegalPlay",
    "Why",
    "a_card",
    "cards_that",
    "in_terms_of",
    "not_held",
    "why_not",
    "why_not_pass",
]

GAME_OVER = explain(Why.GAME_OVER)
MUST_PLAY = explain(Why.MUST_PLAY)
NOTHING_TO_DRAW = explain(Why.NOTHING_TO_DRAW)
NOTHING_TO_GIVE = explain(Why.NOTHING_TO_GIVE)
EXCHANGE_FIRST = explain(Why.EXCHANGE_FIRST)


class IllegalPlay(Exception):
    """The rules forbid this action. Its text can name a card, so show it to that player alone."""

    @cached_property
    def reason(self) -> Explanation:
        given = self.args[0] if len(self.args) == 1 else None
        return as_explanation(given if isinstance(given, str) else str(self))


_FOR_A_ROLL = {
    Why.MUST_PLAY: Why.MUST_MOVE,
    Why.NO_FOLDING: Why.NO_CARDS,
    Why.NOTHING_TO_DRAW: Why.NO_CARDS,
    Why.NOTHING_TO_GIVE: Why.NO_CARDS,
    Why.NOT_HELD: Why.NOT_ROLLED,
    Why.NOT_THAT_WAY: Why.ROLL_NOT_THAT_WAY,
    Why.NO_MARBLE_OUT: Why.ROLL_NO_MARBLE_OUT,
    Why.ANOTHER_COLOUR: Why.ROLL_ANOTHER_COLOUR,
    Why.IN_START: Why.ROLL_IN_START,
    Why.IN_CENTRE: Why.ROLL_IN_CENTRE,
}


def _for_a_roll(why: Why, facts: dict[str, Any]) -> Part:
    kept = {name: fact for name, fact in facts.items() if name not in ("rank", "a_card", "cards")}
    rank = facts.get("rank") or facts.get("a_card")
    return _FOR_A_ROLL.get(why, why), kept | {"roll": int(rank)} if rank else kept


def in_terms_of(rules: Rules, reason: Explanation) -> Explanation:
    """The reason as this game gives it: one with a die speaks of rolls, and never of cards."""
    return Explanation(*(_for_a_roll(*part) for part in reason.parts)) if rules.variant.has_die else reason


def not_held(rank: Rank) -> Explanation:
    return explain(Why.NOT_HELD, a_card=rank)


def cards_that(rules: Rules, kind: Kind) -> tuple[Rank, ...]:
    """The ranks that can move one marble in this way at this table."""
    book = rulebook(rules)
    return tuple(rank for rank in Rank if any(power.kind is kind for power in book.powers(rank)))


def _strikes(meanings: Sequence[str]) -> bool:
    return HIT in meanings or JUMP in meanings


def why_not_pass(
    position: Position, hand: Sequence[Rank], action: Discard | Fold, player: Colour | None = None
) -> Explanation:
    """Why a discard or a fold was refused. A game with an idle card needs to know the player."""
    return in_terms_of(position.rules, _why_not_pass(position, hand, action, player))


def _why_not_pass(
    position: Position, hand: Sequence[Rank], action: Discard | Fold, player: Colour | None
) -> Explanation:
    book = rulebook(position.rules)
    offered = action in book.ways_to_pass(hand)
    idle = book.variant.idle_card
    if idle and player is not None and Discard(idle) in book.passes(position, player, hand):
        if not any_compulsory(legal_plays(position, player, hand)):
            return explain(Why.LAY_IDLE_CARD, rank=idle)
        offered = True
    if isinstance(action, Fold):
        return explain(Why.MUST_PLAY_NOT_FOLD if offered else Why.NO_FOLDING)
    if action.rank not in hand:
        return not_held(action.rank)
    return MUST_PLAY if offered else explain(Why.NO_DISCARDING)


def why_not(
    position: Position, player: Colour, hand: Sequence[Rank], rank: Rank, marble: Marble | None = None
) -> Explanation:
    """Why this card or roll can't be played as asked: on one marble, or on any."""
    return in_terms_of(position.rules, _why_not(position, player, hand, rank, marble))


def _why_not(
    position: Position, player: Colour, hand: Sequence[Rank], rank: Rank, marble: Marble | None
) -> Explanation:
    if rank not in hand:
        return not_held(rank)
    legal = [play for play in legal_plays_in_every_form(position, player, hand) if play.rank is rank]
    if any(marble is None or play.steps[0].marble == marble for play in legal):
        return explain(Why.NOT_THAT_WAY, rank=rank)
    if marble is not None:
        return _why_not_marble(position, player, rank, marble)
    moved = position.marbles_of(position.moved_by(player))
    waiting = [each for each in moved if position.place(each) == START]
    meanings = rulebook(position.rules).meanings(rank)
    marbles = waiting[:1] if _strikes(meanings) or rank in cards_that(position.rules, Kind.OUT) else []
    if not marbles or meanings != (OUT,):
        marbles += [each for each in moved if each not in waiting]
    if not marbles:
        return explain(Why.NO_MARBLE_OUT, cards=cards_that(position.rules, Kind.OUT))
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
    book, moved = rulebook(position.rules), position.moved_by(player)
    may_bring_out = colour in book.brings_out(position, player)
    if colour != moved and not (origin == START and may_bring_out):
        if may_bring_out and moved == player:
            return explain(Why.PARTNERS_MARBLE)
        return explain(Why.ANOTHER_COLOUR, colour=moved)

    steps = book.steps(position, rank, marble)
    if not steps:
        return _no_route(position, rank, marble, is_moved=colour == moved)
    step = steps[0]
    if blocked_at_home(position, colour, step.path):
        return explain(Why.BLOCKED_IN_HOME, number=number)
    if objection := book.objection(position, step):
        return as_explanation(objection)
    if step.hit and book.fails_to_bump(position, step):
        return explain(Why.CANNOT_BUMP, number=number, colour=step.hit.colour)
    if step.kind is Kind.BACK_OUT:
        return explain(Why.NEEDLESS_BACK_OUT, number=number)
    if step.hit and step.hit.colour == player:
        return explain(Why.LANDS_ON_OWN, number=number)
    return explain(Why.LANDS_ON_PARTNER, number=number)


def _no_route(position: Position, rank: Rank, marble: Marble, *, is_moved: bool) -> Explanation:
    rules, origin, number = position.rules, position.place(marble), marble.number
    meanings = rulebook(rules).meanings(rank)
    if origin == CENTRE:
        return explain(Why.IN_CENTRE, number=number, cards=cards_that(rules, Kind.LEAVE_CENTRE))
    if origin == START and not (is_moved and _strikes(meanings)):
        return explain(Why.IN_START, number=number, cards=cards_that(rules, Kind.OUT))
    if origin != START and rank in cards_that(rules, Kind.FORWARD):
        return _overshoots(position, marble)
    if origin != START and rank in cards_that(rules, Kind.BACKWARD):
        return explain(Why.STAYS_HOME, number=number, rank=rank)
    if _strikes(meanings):
        return explain(Why.NO_HIT, number=number)
    if SWAP in meanings:
        return explain(Why.NO_SWAP, number=number)
    for use, steps in filter(None, map(MEANING_OF.get, meanings)):
        if use in (Use.SHARE, Use.SWEEP):
            return explain(Why.NO_SHARE, rank=rank, most=steps)
    if any(meaning.startswith(SPLIT) for meaning in meanings):
        return explain(Why.NO_SPLIT, rank=rank)
    return explain(Why.KING_ONLY_BRINGS_OUT) if rank is Rank.KING else explain(Why.ONLY_BRINGS_OUT, rank=rank)


def _overshoots(position: Position, marble: Marble) -> Explanation:
    shape, origin, number = position.rules.shape, position.place(marble), marble.number
    ahead = [place for place in position.marbles[marble.colour] if at_home(place) and place > origin]
    deepest = min(ahead, default=shape.last_home + 1) - 1
    if deepest == origin:
        return explain(Why.FULLY_HOME, number=number)
    if deepest < HOME1:
        return explain(Why.HOME_MOUTH_BLOCKED, number=number)
    most = shape.steps_to_go(marble.colour, origin) - (shape.last_home - deepest)
    if at_home(origin):
        return explain(Why.TOO_DEEP, number=number, most=most)
    fewest = most - (deepest - HOME1)
    if fewest == most:
        return explain(Why.NEEDS_EXACTLY, number=number, most=most)
    return explain(Why.NEEDS_BETWEEN, number=number, fewest=fewest, most=most)
