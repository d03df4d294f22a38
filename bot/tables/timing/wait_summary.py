"""Keeping up the released fields that describe a wait. The bot itself reads `Table.waits`."""

from bot.tables.core.transaction import Transaction
from bot.tables.timing import countdown
from data.records import Alert, Giving, Table, Wait


def _summary(wait: Wait | None, before: float | None) -> Giving:
    if wait is None:
        return Giving(needs_alert=False)
    since = None if wait.spent is None else before if wait.spent and before else wait.counted_at - wait.spent
    return Giving(wait.alert is Alert.SENDING, since, wait.reminded, countdown.held_until(wait))


def refresh(table: Table, txn: Transaction) -> None:
    turn = _summary(table.wait_for(table.awaited_id), table.waiting_since)
    table.waiting_since = None if table.pause else turn.since
    table.reminded, table.alert_held_until = turn.reminded, turn.held_until
    table.announced = all(each.alert is not Alert.SENDING for each in table.waits)
    table.clock_offset = txn.wall - txn.now
    for seat in table.seats:
        wait = table.wait_for(seat.user_id) if table.awaited_id is None and not table.pause else None
        seat.giving = _summary(wait, seat.giving.since if seat.giving else None) if wait else None
