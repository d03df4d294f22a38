"""Inviting people to a lobby. Each is alerted once, and only they can take the seat."""

from collections.abc import Sequence

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import lobby
from bot.tables.people import lobby_seats
from bot.tables.timing import turn_clock, waits
from data import tables
from data.records import Call, Table, Venue
from data.store import Db

MOST_INVITATIONS = 20


def may_invite(table: Table, person: Person) -> bool:
    is_at_table = table.seat_of(person.id) is not None or person.id == table.host_id
    return table.venue.has_channel and (is_at_table or person.moderator)


def table_meant(db: Db, venue: Venue, user_id: int) -> Table | None:
    """The channel's or, where games open in threads, a lobby under it at which this person already is."""
    under = tables.open_under_channel(db, venue.server_id, venue.channel_id)
    theirs = (each for each in under if not each.game and (each.host_id == user_id or each.seat_of(user_id)))
    return tables.open_in_channel(db, venue.channel_id) or next(theirs, None)


def invite(table: Table, txn: Transaction, person: Person, user_ids: Sequence[int]) -> list[int]:
    """Returns those whom it is news to. Someone who has said no may be asked again, but is not alerted."""
    lobby.check_lobby(table, person)
    if not may_invite(table, person):
        raise Refusal(Reason.NOT_AT_TABLE)
    if not lobby_seats.has_room_for_a_person(table):
        raise Refusal(Reason.TABLE_FULL)
    known = {person.id, table.host_id, *(seat.user_id for seat in table.seats)}
    new = [each for each in user_ids if each not in known and not table.invited.get(each)]
    if not new:
        raise Refusal(Reason.NOBODY_TO_INVITE)
    if len({*table.invited, *new}) > MOST_INVITATIONS:
        raise Refusal(Reason.TOO_MANY_INVITATIONS, limit=MOST_INVITATIONS)
    for user_id in set(new) - table.members().keys():
        waits.alert_on_waking(table, txn, user_id, Call.INVITATION)
    table.invited |= dict.fromkeys(new, True)
    waits.end(table, lambda each: each.reason is Call.NEWCOMER)
    turn_clock.note_activity(table, txn)
    return new


def decline(table: Table, txn: Transaction, person: Person) -> None:
    lobby.check_lobby(table, person)
    if not table.invited.get(person.id):
        raise Refusal(Reason.NOT_INVITED)
    _note_answer(table, txn, person.id)
    turn_clock.note_activity(table, txn)


def note_answers(table: Table, txn: Transaction) -> None:
    """After any change: sitting down is an answer, by whichever button or command."""
    for seat in table.people if table.invited else ():
        if seat.user_id and table.invited.get(seat.user_id):
            _note_answer(table, txn, seat.user_id)


def _note_answer(table: Table, txn: Transaction, user_id: int) -> None:
    table.invited[user_id] = False
    if table.host_id and not any(table.invited.values()):
        waits.begin(table, txn, table.host_id, Call.NEWCOMER)


def forget(table: Table, user_id: int) -> None:
    table.invited.pop(user_id, None)


def close(table: Table, txn: Transaction) -> None:
    table.invited.clear()
    waits.end(table, lambda each: each.reason in (Call.NEWCOMER, Call.HOST))
