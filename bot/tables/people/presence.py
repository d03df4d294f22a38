"""Whether the people at a table are still there."""

from bot.tables.core.clock import HOUR, MINUTE
from bot.tables.core.transaction import Person, Transaction
from bot.tables.people import news, roster
from bot.tables.timing import countdown, turn_clock, waits
from data.records import Call, News, Pace, Pause, Seat, Status, Table

IDLE_WHEN_UNTIMED = 10 * MINUTE
SILENT_AFTER = 30 * MINUTE
MISSES_UNTIL_AWAY = 3
CHECK_MEMBERSHIP_EVERY = HOUR
_ANSWERED_BY_COMING = (Call.HOST, Call.NEWCOMER, Call.REMATCH)


def note_seen(table: Table, txn: Transaction, person: Person) -> None:
    seat = table.host if person.id == table.host_id else table.seat_of(person.id)
    if table.status is not Status.ENDED and seat:
        seat.seen_at = txn.now
        waits.end(table, lambda each: each.user_id == person.id and each.reason in _ANSWERED_BY_COMING)
        # Only there does an interaction carry the nickname that they go by in the server.
        if person.in_server:
            roster.rename(table, person)


def note_downtime(table: Table, txn: Transaction) -> None:
    """Before any change. The bot's clock leaves downtime out, but nobody has gone on watching through it."""
    if table.game and txn.wall - txn.now - table.clock_offset >= turn_clock.STILL_WATCHING:
        for seat in table.people:
            if seat.seen_at is not None:
                seat.seen_at = min(seat.seen_at, txn.now - turn_clock.STILL_WATCHING - 1)


def note_missed_turn(table: Table, seat: Seat) -> None:
    seat.missed += 1
    if seat.missed >= MISSES_UNTIL_AWAY:
        seat.away = True
        news.add_notice(table, News.AWAY, seat)


def note_present(seat: Seat) -> None:
    seat.away, seat.missed = False, 0


def come_back(table: Table, txn: Transaction, seat: Seat) -> None:
    """The owner of a seat that the computer was keeping has shown up."""
    if seat.away:
        note_present(seat)
        news.add_notice(table, News.BACK, seat)
        turn_clock.note_activity(table, txn)


def note_back(table: Table, txn: Transaction, person: Person) -> None:
    """Whatever they came to do, they are no longer idle."""
    if table.status is Status.PLAYING and (seat := table.seat_of(person.id)):
        come_back(table, txn, seat)
        note_present(seat)
        if (wait := table.wait_for(person.id)) and wait.length is None:
            waits.forgive(wait)


def keep_holidays(table: Table, txn: Transaction) -> None:
    """Around any change: the computer stands in for whoever has asked it to, until the date they gave."""
    for seat in [*table.people, *([table.standing_host] if table.standing_host else [])]:
        left = (seat.preferences.holiday_ends_on or 0) - txn.wall
        if left > 0:
            note_present(seat)
            if table.game and seat is table.host:
                waits.end(table, lambda each: each.reason is Call.HOST)
        elif seat.holiday_ends_at is not None:
            turn_clock.note_activity(table, txn)
        seat.holiday_ends_at = txn.now + left if left > 0 else None


def needs_membership_check(table: Table, person: Person, now: float) -> bool:
    """Someone who has left the server, or been banned, can still reach the bot from outside it."""
    seat = table.seat_of(person.id)
    if seat is None or person.in_server or not table.venue.has_channel:
        return False
    if table.status is not Status.PLAYING or table.pause is Pause.BOT_REMOVED:
        return False
    return seat.membership_checked_at is None or now - seat.membership_checked_at >= CHECK_MEMBERSHIP_EVERY


def note_membership_checked(seat: Seat, txn: Transaction) -> None:
    seat.membership_checked_at = txn.now


def is_idle(table: Table, seat: Seat, now: float, patience: float = IDLE_WHEN_UNTIMED) -> bool:
    """Whether this person has held up the game for long enough to be replaced."""
    if seat.missed or seat.away:
        return True
    wait = table.wait_for(seat.user_id) if table.options.pace is Pace.UNTIMED and not table.pause else None
    return wait is not None and countdown.spent(wait, now) >= patience


def is_missed(table: Table, user_id: int, now: float) -> bool:
    """Whether a sign of life from them would make their seat or the host's role any safer."""
    seat = table.seat_of(user_id) if table.status is Status.PLAYING else None
    is_called = table.wait_for(user_id, Call.HOST) is not None
    return is_called or (seat is not None and is_idle(table, seat, now, patience=MINUTE))


def has_no_turn_to_miss(table: Table, seat: Seat, now: float) -> bool:
    """In a lobby, without a seat or, with no clock, behind an idle player."""
    if table.status is Status.LOBBY or seat is table.standing_host:
        return True
    return table.options.pace is Pace.UNTIMED and any(is_idle(table, each, now) for each in table.people)


def is_silent(table: Table, seat: Seat, now: float) -> bool:
    """Whether they seem to have gone. That costs them nothing by itself."""
    if table.game and seat.holiday_ends_at is not None:
        return True
    is_unseen = seat.seen_at is None or now - seat.seen_at >= SILENT_AFTER
    return is_idle(table, seat, now) or (is_unseen and has_no_turn_to_miss(table, seat, now))
