"""Released names. An exchange waits as a turn does."""

from collections.abc import Collection

from bot.tables import waiting, waits
from bot.tables.moment import Moment
from data.records import Call, Seat, Table

keep_in_step = waiting.keep_in_step


def note_alerted(table: Table, moment: Moment, user_ids: Collection[int | None]) -> None:
    waits.note_alerted(table, moment, user_ids, table.call)


def alert_again(table: Table, moment: Moment, seat: Seat, *, is_reminder: bool) -> None:
    if wait := table.wait_for(seat.user_id):
        wait.reminded |= is_reminder
        waits.alert(table, moment, wait, Call.TURN)


def start_afresh(table: Table) -> None:
    waits.end(table, lambda each: each.reason is Call.TURN and each.user_id != table.awaited_id)
