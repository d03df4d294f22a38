"""Ending a game before anybody has won."""

from bot.tables import turns
from bot.tables.clock import DAY
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data.records import Ending, Status, Table

VOTE_LASTS = DAY


def votes_needed(table: Table) -> int:
    return len(table.people) // 2 + 1


def votes(table: Table, now: float) -> set[int]:
    return {voter for voter, when in table.end_votes.items() if now - when < VOTE_LASTS}


def can_end_now(table: Table, person: Person, now: float) -> bool:
    """Whether this person's yes would end the game rather than count as a vote. Refuses outsiders."""
    if table.status is Status.ENDED:
        raise Refusal(refusals.TABLE_CLOSED)
    if person.id == table.host_id or person.moderator:
        return True
    if table.seat_of(person.id) is None:
        raise Refusal(refusals.MAY_NOT_END)
    return len(votes(table, now) | {person.id}) >= votes_needed(table)


def end_or_vote(table: Table, moment: Moment, person: Person) -> None:
    if can_end_now(table, person, moment.now):
        turns.end(table, moment, Ending.STOPPED)
    else:
        table.end_votes[person.id] = moment.now
