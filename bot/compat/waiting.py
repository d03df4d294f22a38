"""The released ways to work a turn's clock and an exchange's, on top of waits."""

from collections.abc import Collection, Iterator

from bot.tables.core.transaction import Transaction
from bot.tables.runtime.deadlines import Due, plays_due
from bot.tables.timing import alerts, countdown, waits
from data.records import Alert, Call, Seat, Table


def note_announced(table: Table, txn: Transaction, call: int) -> None:
    waits.note_alerted(table, txn, table.members(), call)


def note_all_alerted(table: Table) -> None:
    for wait in table.waits:
        if wait.alert is Alert.SENDING:
            countdown.note_alerted(wait)


def note_alerted(table: Table, txn: Transaction, user_ids: Collection[int | None]) -> None:
    waits.note_alerted(table, txn, user_ids, table.post_number)


def alert_again(table: Table, txn: Transaction, seat: Seat, *, is_reminder: bool) -> None:
    if wait := table.wait_for(seat.user_id):
        wait.reminded |= is_reminder
        waits.alert(table, txn, wait, Call.REMINDER if is_reminder else Call.TURN)


def release_alert(table: Table, txn: Transaction) -> None:
    alert_again(table, txn, table.seat(table.dealt.turn), is_reminder=False)


def remind(table: Table, txn: Transaction) -> None:
    alert_again(table, txn, table.seat(table.dealt.turn), is_reminder=True)


def warn_of_expiry(table: Table) -> None:
    table.expiry_warned = True
    alerts.ask_for_post(table, Call.EXPIRY)


def start_afresh(table: Table) -> None:
    waits.end(table, lambda each: each.reason is Call.TURN and each.user_id != table.awaited_id)


def deadline_of(table: Table, seat: Seat, now: float) -> float | None:
    wait = table.wait_for(seat.user_id) or table.wait_for(table.awaited_id)
    wall = wait.counted_on + now - wait.counted_at if wait else 0
    ends = countdown.deadline(wait, now, wall) if wait else None
    return ends and now + ends - wall


def turn_deadline(table: Table, now: float) -> float | None:
    return None if table.awaited_id is None else deadline_of(table, table.seat(table.dealt.turn), now)


def due_in_exchange(table: Table) -> Iterator[tuple[float, Due, Seat]]:
    yield from plays_due(table, 0) if table.dealt.to_give else ()
    for seat in map(table.seat, table.dealt.to_give):
        if wait := table.wait_for(seat.user_id):
            coming = {
                Due.END_OF_QUIET_HOURS: countdown.held_until(wait),
                Due.REMINDER: countdown.reminder_at(wait),
            }
            yield from ((when, due, seat) for due, when in coming.items() if when is not None)
