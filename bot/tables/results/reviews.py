"""Who may review which game, and whether their play is getting better."""

from dataclasses import replace
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

from bot.tables.core.refusal import Reason, Refusal
from data import skill, tables
from data.records import Participant, Status, Table
from data.store import Db
from engine import Colour, Game
from engine.review import Decision, Review

LEAST_CHOICES = 5
"""A game with fewer says too little about its player to be counted."""
LEAST_FOR_A_TREND = 4
_GAMES_COMPARED = 5
_MOST_SEARCHED = 10


def may_review(table: Table, user_id: int) -> bool:
    player = table.participant(user_id)
    return (
        table.status is Status.ENDED and player is not None and player.has_played and table.turns_played > 0
    )


def last_played(db: Db, user_id: int, server_id: int | None) -> Table:
    """In that server or, with none, anywhere."""
    for table in tables.last_games_of(db, user_id, server_id, _MOST_SEARCHED):
        if may_review(table, user_id):
            return table
    raise Refusal(Reason.NO_REVIEW)


def _left_in_first_release(player: Participant) -> bool:
    return player.left_at is not None and player.left_because is None


def _has_guessed_sittings(table: Table) -> bool:
    """The first release kept none. Only its upgrade dates a promise on a seat that is taken."""
    return any(seat.promised_at and not seat.vacant for seat in table.seats) or any(
        map(_left_in_first_release, table.participants)
    )


def _had_seat_alone(table: Table, player: Participant) -> bool:
    """Whether that is sure without trusting the turns of any sitting."""
    sittings = [each for each in table.sittings if each.colour == player.colour]
    return player.from_the_deal and len(sittings) == 1 and not _left_in_first_release(player)


def sittings_of(table: Table, user_id: int) -> tuple[tuple[Colour, range], ...]:
    player = table.participant(user_id)
    if player is None or not may_review(table, user_id):
        raise Refusal(Reason.NOT_YOURS_TO_REVIEW)
    if _has_guessed_sittings(table) and not _had_seat_alone(table, player):
        raise Refusal(Reason.TURNS_UNKNOWN)
    return tuple(
        (each.colour, range(each.first_turn, table.turns_played if each.end_turn is None else each.end_turn))
        for each in table.sittings
        if each.user_id == user_id
    )


def as_faced(table: Table, decision: Decision) -> Table:
    """The table at that turn, with no cards but those that the player could see. It is never stored."""
    view = decision.view
    hands = tuple(view.hand if each == view.colour else () for each in view.position.rules.board.colours)
    game = Game(view.position, hands, (), view.discards, view.colour, decision.turn)
    return replace(table, game=game, status=Status.PLAYING, recent=[], resigned=None)


def count(db: Db, table: Table, user_id: int, review: Review) -> None:
    if review.choices >= LEAST_CHOICES:
        skill.save(db, table, user_id, skill.Skill(review.choices, review.weighted_cost))


class Progress(NamedTuple):
    """The average cost of a choice."""

    games: int
    """How many are in each figure."""
    lately: float
    before: float | None = None
    is_clear: bool = False
    """Whether the two differ by more than games do by chance."""


def progress(db: Db, server_id: int, user_id: int) -> Progress | None:
    costs = [each.cost / each.choices for each in skill.latest(db, server_id, user_id, 2 * _GAMES_COMPARED)]
    if len(costs) < LEAST_FOR_A_TREND:
        return Progress(len(costs), fmean(costs)) if costs else None
    games = len(costs) // 2
    lately, before = costs[:games], costs[games : 2 * games]
    error = sqrt((variance(lately) + variance(before)) / games)
    return Progress(games, fmean(lately), fmean(before), abs(fmean(lately) - fmean(before)) > 2 * error)
