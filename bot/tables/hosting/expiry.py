"""Closing a table at which nothing happens, once its people have had their warning."""

from bot.tables.core.clock import DAY, HOUR
from bot.tables.core.transaction import Transaction
from bot.tables.play import turns
from bot.tables.timing import alerts, countdown, waits
from bot.tables.timing.paces import Limit
from data.records import Call, Ending, Status, Table

IDLE_LIMITS = {Status.LOBBY: Limit(12 * HOUR, HOUR), Status.PLAYING: Limit(14 * DAY, DAY)}
INVITATIONS_LAST = 3 * DAY


def _idle_until(table: Table) -> float:
    holidays = [seat.holiday_ends_at or 0 for seat in table.people if table.game]
    length = INVITATIONS_LAST if table.invited else IDLE_LIMITS[table.status].length
    return max([table.active_at, *holidays]) + length


def warning_at(table: Table) -> float:
    return _idle_until(table) - IDLE_LIMITS[table.status].warning


def expiry(table: Table) -> float:
    """Later than usual where quiet hours have put off somebody's warning."""
    return max(
        [_idle_until(table), *(countdown.ends_at(each) or 0 for each in table.waits_about(Call.EXPIRY))]
    )


def keep(table: Table, txn: Transaction) -> None:
    """After any change. Any sign of life, or a new holiday, withdraws the warning."""
    if table.expiry_warned and txn.now < warning_at(table):
        table.expiry_warned = False
        waits.end(table, lambda each: each.reason is Call.EXPIRY)
    if not table.expiry_warned and txn.now >= warning_at(table):
        table.expiry_warned, limit = True, Limit(IDLE_LIMITS[table.status].warning, 0)
        alerts.ask_for_post(table, Call.EXPIRY)
        for seat in table.people if table.game else [table.host]:
            if seat and seat.user_id:
                # Alerted or not: a table that nobody can be reached at must still close.
                waits.begin(table, txn, seat.user_id, Call.EXPIRY, limit, since=warning_at(table))
    if txn.now >= expiry(table):
        turns.end(table, txn, Ending.EXPIRED)
