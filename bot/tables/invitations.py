"""Inviting people to a lobby. Each is asked once, and only they can take the seat."""

from collections.abc import Sequence

from bot.tables import events, lobby, seating, waiting, waits
from bot.tables.moment import Moment, Person
from bot.tables.refusal import Reason, Refusal
from data.records import Call, Table

MOST_INVITATIONS = 20


def may_invite(table: Table, person: Person) -> bool:
    is_at_table = table.seat_of(person.id) is not None or person.id == table.host_id
    return table.venue.has_channel and (is_at_table or person.moderator)


def invite(table: Table, moment: Moment, person: Person, user_ids: Sequence[int]) -> list[int]:
    """Returns those who are to be alerted."""
    lobby.check_lobby(table)
    if not may_invite(table, person):
        raise Refusal(Reason.NOT_AT_TABLE)
    if not seating.has_room_for_a_person(table):
        raise Refusal(Reason.TABLE_FULL)
    new = [each for each in user_ids if each not in table.members() and each != person.id]
    if not new:
        raise Refusal(Reason.NOBODY_TO_INVITE)
    if len(table.invited) + len(new) > MOST_INVITATIONS:
        raise Refusal(Reason.TOO_MANY_INVITATIONS, limit=MOST_INVITATIONS)
    table.invited |= dict.fromkeys(new, True)
    waits.end(table, lambda each: each.reason is Call.NEWCOMER)
    for user_id in new:
        waits.alert_on_waking(table, moment, user_id, Call.INVITATION)
    waiting.note_activity(table, moment)
    return new


def decline(table: Table, moment: Moment, person: Person) -> None:
    if not table.invited.get(person.id):
        raise Refusal(Reason.NOT_INVITED)
    _note_answer(table, moment, person.id)
    waiting.note_activity(table, moment)


def note_answers(table: Table, moment: Moment) -> None:
    """After any change: sitting down is an answer, by whichever button or command."""
    for seat in table.people if table.invited else ():
        if seat.user_id and table.invited.get(seat.user_id):
            _note_answer(table, moment, seat.user_id)


def _note_answer(table: Table, moment: Moment, user_id: int) -> None:
    table.invited[user_id] = False
    if table.host_id and not any(table.invited.values()):
        waits.begin(table, moment, table.host_id, Call.NEWCOMER)


def forget(table: Table, user_id: int) -> None:
    table.invited.pop(user_id, None)


@events.dealt.listener
@events.ended.listener
def _close(table: Table, moment: Moment) -> None:
    table.invited.clear()
    waits.end(table, lambda each: each.reason in (Call.NEWCOMER, Call.HOST))
