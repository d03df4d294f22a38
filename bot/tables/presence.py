"""Whether the people at a table are still there."""

from bot.tables import news, roster, waiting
from bot.tables.clock import HOUR, MINUTE
from bot.tables.moment import Moment, Person
from data.records import News, Pace, Pause, Seat, Status, Table

IDLE_WHEN_UNTIMED = 10 * MINUTE
SILENT_AFTER = 30 * MINUTE
MISSES_UNTIL_AWAY = 3
CHECK_MEMBERSHIP_EVERY = HOUR


def note_seen(table: Table, moment: Moment, person: Person) -> None:
    seat = table.host if person.id == table.host_id else table.seat_of(person.id)
    if table.status is not Status.ENDED and seat:
        seat.seen_at = moment.now
        # Only there does an interaction carry the nickname that they go by in the server.
        if person.in_server:
            roster.rename(table, person)


def note_missed_turn(table: Table, seat: Seat) -> None:
    seat.missed += 1
    if seat.missed >= MISSES_UNTIL_AWAY:
        seat.away = True
        news.add_notice(table, News.AWAY, seat)


def note_present(seat: Seat) -> None:
    seat.away, seat.missed = False, 0


def come_back(table: Table, moment: Moment, seat: Seat) -> None:
    """The owner of a seat that the computer was keeping has shown up."""
    if seat.away:
        note_present(seat)
        news.add_notice(table, News.BACK, seat)
        waiting.note_activity(table, moment)


def keep_holidays(table: Table, moment: Moment) -> None:
    """After any change: the computer stands in for whoever has asked it to, for as long as they asked."""
    for seat in table.people:
        left = (seat.preferences.holiday_ends_on or 0) - moment.wall
        if left > 0:
            note_present(seat)
        elif seat.holiday_ends_at is not None:
            waiting.note_activity(table, moment)
        seat.holiday_ends_at = moment.now + left if left > 0 else None


def needs_membership_check(table: Table, person: Person, now: float) -> bool:
    """Someone who has left the server, or been banned, can still reach the bot from outside it."""
    seat = table.seat_of(person.id)
    if seat is None or person.in_server or not table.venue.has_channel:
        return False
    if table.status is not Status.PLAYING or table.pause is Pause.BOT_REMOVED:
        return False
    return seat.membership_checked_at is None or now - seat.membership_checked_at >= CHECK_MEMBERSHIP_EVERY


def note_membership_checked(seat: Seat, moment: Moment) -> None:
    seat.membership_checked_at = moment.now


def is_idle(table: Table, seat: Seat, now: float) -> bool:
    """Whether this person has held up the game for long enough to be replaced."""
    if seat.missed:
        return True
    if table.options.pace is not Pace.UNTIMED or not table.awaits(seat.user_id):
        return False
    since = seat.giving.since if seat.giving else table.waiting_since
    return since is not None and now - since >= IDLE_WHEN_UNTIMED


def is_silent(table: Table, seat: Seat, now: float) -> bool:
    if table.game and seat.holiday_ends_at is not None:
        return True
    is_unseen = seat.seen_at is None or now - seat.seen_at >= SILENT_AFTER
    if table.status is Status.LOBBY or seat is table.standing_host:
        return is_unseen
    # With no clock, someone behind an idle player never gets a turn to miss.
    is_stalled = table.options.pace is Pace.UNTIMED and any(
        is_idle(table, each, now) for each in table.people
    )
    return is_idle(table, seat, now) or (is_unseen and is_stalled)
