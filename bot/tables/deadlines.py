"""A table's clock: what falls due and when, and pausing it."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.settings import USUAL_PAUSE
from bot.tables import presence, turns, waiting
from bot.tables.clock import DAY, HOUR, MINUTE
from bot.tables.lobby import set_pace as set_pace
from bot.tables.moment import Moment, Person
from bot.tables.paces import TURN_LIMITS, is_slow
from bot.tables.paces import Limit as Limit
from bot.tables.quiet_hours import after_waking_time, end_of_quiet
from bot.tables.refusal import Reason, Refusal
from bot.tables.waiting import keep_in_step as keep_in_step
from bot.tables.waiting import note_activity
from bot.tables.waiting import note_announced as note_announced
from bot.tables.waiting import restart_clock as restart_clock
from bot.tables.waiting import stop_clock as stop_clock
from data.records import Pause, Seat, Status, Table

IDLE_LIMITS = {Status.LOBBY: Limit(12 * HOUR, HOUR), Status.PLAYING: Limit(14 * DAY, DAY)}
INVITATIONS_LAST = 3 * DAY
TIME_TO_DRAW = 5
_LONG_WHEN_UNTIMED = 10 * MINUTE


class Due(Enum):
    AUTOMATIC_TURN = auto()
    REMINDER = auto()
    TIMEOUT = auto()
    EXPIRY_WARNING = auto()
    EXPIRY = auto()
    END_OF_QUIET_HOURS = auto()
    END_OF_HOLIDAY = auto()


def _after(table: Table, start: float, seconds: float, seat: Seat | None = None) -> float:
    """When the awaited person will have had that long. At a slow pace their quiet hours don't count."""
    wants, offset = (seat or table.seat(table.dealt.turn)).preferences, table.clock_offset
    if not (wants.quiet_hours and is_slow(table.options.pace)):
        return start + seconds
    return after_waking_time(wants, start + offset, seconds) - offset


def turn_deadline(table: Table, now: float) -> float | None:
    """When the awaited person's time runs out, supposing that an unannounced turn is announced now."""
    limit = TURN_LIMITS.get(table.options.pace)
    if limit is None or table.pause or table.awaited_id is None:
        return None
    return _after(table, now if table.waiting_since is None else table.waiting_since, limit.length)


def deadline_of(table: Table, seat: Seat, now: float) -> float | None:
    """As `turn_deadline`, but in an exchange that seat's own."""
    limit = TURN_LIMITS.get(table.options.pace)
    if seat.giving is None or limit is None:
        return turn_deadline(table, now)
    return _after(table, now if seat.giving.since is None else seat.giving.since, limit.length, seat)


def due_in_exchange(table: Table) -> Iterator[tuple[float, Due, Seat]]:
    limit = TURN_LIMITS.get(table.options.pace)
    for seat in map(table.seat, table.dealt.to_give):
        giving = seat.giving
        if not waiting.is_present(seat):
            yield table.turn_began_at, Due.AUTOMATIC_TURN, seat
        if giving and giving.held_until is not None:
            yield giving.held_until, Due.END_OF_QUIET_HOURS, seat
        if giving and limit and giving.since is not None:
            warning = 0 if giving.reminded else limit.warning
            yield (
                _after(table, giving.since, limit.length - warning, seat),
                Due.REMINDER if warning else Due.TIMEOUT,
                seat,
            )


def expiry(table: Table) -> float:
    holidays = [seat.holiday_ends_at or 0 for seat in table.people if table.game]
    length = INVITATIONS_LAST if any(table.invited.values()) else IDLE_LIMITS[table.status].length
    return max([table.active_at, *holidays]) + length


def _in_the_turn(table: Table, computer_pause: float) -> Iterator[tuple[float, Due]]:
    limit = TURN_LIMITS.get(table.options.pace)
    if table.dealt.to_give:
        yield from ((when, due) for when, due, _ in due_in_exchange(table))
        return
    if table.awaited_id is None:
        wait = 0 if computer_pause is USUAL_PAUSE and waiting.is_solo(table) else computer_pause
        yield (
            table.turn_began_at + max(wait, 0 if table.dealt.may_draw is None else TIME_TO_DRAW),
            Due.AUTOMATIC_TURN,
        )
        return
    if table.alert_held_until is not None:
        yield table.alert_held_until, Due.END_OF_QUIET_HOURS
    if limit and table.waiting_since is not None:
        if table.reminded or not limit.warning:
            yield _after(table, table.waiting_since, limit.length), Due.TIMEOUT
        else:
            yield _after(table, table.waiting_since, limit.length - limit.warning), Due.REMINDER


def next_due(table: Table, computer_pause: float) -> tuple[float, Due] | None:
    if table.status is Status.ENDED:
        return None
    if table.expiry_warned:
        coming = [(expiry(table), Due.EXPIRY)]
    else:
        coming = [(expiry(table) - IDLE_LIMITS[table.status].warning, Due.EXPIRY_WARNING)]
    if table.status is Status.PLAYING:
        coming += [
            (seat.holiday_ends_at, Due.END_OF_HOLIDAY) for seat in table.people if seat.holiday_ends_at
        ]
        coming += [] if table.pause else _in_the_turn(table, computer_pause)
    return min(coming, key=lambda each: each[0])


def _nudge_problem(table: Table, user_id: int, now: float, wall: float) -> Refusal | None:
    if table.awaited_id in (None, user_id) or table.pause:
        return Refusal(Reason.NOBODY_TO_NUDGE)
    if table.nudged:
        return Refusal(Reason.ALREADY_NUDGED)
    if end_of_quiet(table.seat(table.dealt.turn).preferences, wall):
        return Refusal(Reason.NUDGE_IN_QUIET_HOURS)
    limit = TURN_LIMITS.get(table.options.pace)
    long = max(limit.length / 6, MINUTE) if limit else _LONG_WHEN_UNTIMED
    if table.waiting_since is None or now < _after(table, table.waiting_since, long):
        return Refusal(Reason.TOO_SOON_TO_NUDGE)
    return None


def may_nudge(table: Table, user_id: int, now: float, wall: float) -> bool:
    return _nudge_problem(table, user_id, now, wall) is None


def nudge(table: Table, moment: Moment, person: Person, turn: int) -> None:
    turns.playing_seat(table, person)
    if turn != table.turns_played:
        raise Refusal(Reason.NOBODY_TO_NUDGE)
    if refusal := _nudge_problem(table, person.id, moment.now, moment.wall):
        raise refusal
    waiting.nudge(table)


def _check_at_table(table: Table, person: Person) -> None:
    turns.check_running(table)
    if not person.moderator:
        turns.playing_seat(table, person)


def pause(table: Table, moment: Moment, person: Person) -> None:
    _check_at_table(table, person)
    if table.pause:
        raise Refusal(Reason.ALREADY_PAUSED)
    stop_clock(table, Pause.ASKED)
    note_activity(table, moment)


def resume(table: Table, moment: Moment, person: Person) -> None:
    _check_at_table(table, person)
    if not table.pause:
        raise Refusal(Reason.NOT_PAUSED)
    if table.pause is Pause.BOT_REMOVED:
        raise Refusal(Reason.BOT_REMOVED)
    if seat := table.seat_of(person.id):
        presence.note_present(seat)
    if not any(map(waiting.is_present, table.people)):
        raise Refusal(Reason.EVERYONE_AWAY)
    restart_clock(table, moment)
    note_activity(table, moment)
