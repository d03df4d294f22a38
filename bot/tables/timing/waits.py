"""The one way in which a table waits for a person: alert them, count their time, and remind them."""

from collections.abc import Callable, Collection

from bot.tables.core.clock import NOTICEABLE
from bot.tables.core.transaction import Transaction
from bot.tables.timing import alerts, countdown
from bot.tables.timing.paces import Limit
from bot.tables.timing.quiet_hours import end_of_quiet
from data import people
from data.records import Alert, Call, Preferences, Table, Wait


def _hours_of(table: Table, txn: Transaction, user_id: int) -> Preferences:
    seat = table.seat_of(user_id)
    wants = seat.preferences if seat else people.preferences(txn.db, user_id)
    return Preferences(time_zone=wants.time_zone, quiet_hours=wants.quiet_hours)


def is_quiet_for(table: Table, txn: Transaction, user_id: int) -> bool:
    return end_of_quiet(_hours_of(table, txn, user_id), txn.wall) is not None


def begin(
    table: Table,
    txn: Transaction,
    user_id: int,
    reason: Call,
    limit: Limit | None = None,
    *,
    sleeps: bool = True,
    is_watching: bool = False,
    since: float | None = None,
) -> None:
    """In place of any wait for them with the same reason.

    Someone who is watching needs no alert. Given `since`, the count runs from then, alert or no alert.
    """
    end(table, lambda each: (each.user_id, each.reason) == (user_id, reason))
    length, warning = limit or (None, 0)
    hours = _hours_of(table, txn, user_id)
    wait = Wait(user_id, reason, txn.now, txn.wall, length, warning, hours, sleeps)
    if since is not None:
        wait.counted_at, wait.counted_on, wait.spent = since, txn.wall - (txn.now - since), 0
    table.waits.append(wait)
    if is_watching:
        countdown.note_alerted(wait)
    else:
        alert(table, txn, wait, reason)
    countdown.count(wait, txn.now, txn.wall)


def alert_on_waking(table: Table, txn: Transaction, user_id: int | None, reason: Call) -> None:
    """For a message that goes out now, and so will make no sound if it is night for them."""
    if user_id and is_quiet_for(table, txn, user_id):
        begin(table, txn, user_id, reason)


def end(table: Table, which: Callable[[Wait], bool]) -> None:
    table.waits = [each for each in table.waits if not which(each)]


def alert(table: Table, txn: Transaction, wait: Wait, why: Call) -> None:
    """Now or, if they are asleep, when they wake."""
    if countdown.is_asleep(wait, txn.wall):
        wait.alert = Alert.OWED
    else:
        alerts.ask_for_post(table, why)
        wait.alert, wait.post_number = Alert.SENDING, table.post_number


def alert_again(wait: Wait) -> None:
    """Once the change that is under way has been made."""
    wait.alert = Alert.OWED


def lift_limit(wait: Wait) -> None:
    wait.length = None


def forgive(wait: Wait) -> None:
    """The time that has gone no longer counts."""
    wait.spent = wait.spent and 0


def note_alerted(table: Table, txn: Transaction, user_ids: Collection[int | None], post_number: int) -> None:
    """Delivery has got that post through. One that arrived silently, in the night, is owed again."""
    for wait in table.waits:
        if wait.user_id in user_ids and wait.alert is Alert.SENDING and wait.post_number <= post_number:
            countdown.count(wait, txn.now, txn.wall)
            if countdown.is_asleep(wait, txn.wall):
                wait.alert = Alert.OWED
            else:
                countdown.note_alerted(wait)
    end(table, lambda each: each.reason is Call.NEWS and each.alert is Alert.GIVEN)


def count(table: Table, txn: Transaction) -> None:
    """Before and after any change."""
    for wait in table.waits:
        shown = wait.not_before
        countdown.count(wait, txn.now, txn.wall)
        # A first alert that is still on its way works its deadline out as it leaves.
        is_on_screen = wait.spent is not None or wait.alert is not Alert.SENDING
        if is_on_screen and wait.not_before - shown > NOTICEABLE:
            note_deadline_moved(table)


def note_deadline_moved(table: Table) -> None:
    table.deadlines_moved += 1


def _is_needed(table: Table, wait: Wait) -> bool:
    if wait.reason is Call.INVITATION:
        return table.invited.get(wait.user_id, False)
    if wait.reason is Call.NEWS:
        return wait.user_id in table.members()
    if wait.reason is Call.HOST:
        return wait.user_id == table.host_id
    if wait.reason is Call.REMATCH and table.game:
        return False
    return wait.user_id == table.host_id or table.seat_of(wait.user_id) is not None


def keep(table: Table, txn: Transaction) -> None:
    """After any change: follow each person's quiet hours, and send the alerts that have come due."""
    end(table, lambda each: not _is_needed(table, each))
    for wait in table.waits:
        wait.hours = _hours_of(table, txn, wait.user_id)
        if wait.alert is Alert.SENDING and countdown.is_asleep(wait, txn.wall):
            wait.alert = Alert.OWED
    count(table, txn)
    for wait in table.waits:
        reminder = countdown.reminder_at(wait)
        if reminder is not None and reminder <= txn.now:
            wait.reminded = True
            alert(table, txn, wait, Call.REMINDER)
        elif wait.alert is Alert.OWED:
            alert(table, txn, wait, wait.reason)
