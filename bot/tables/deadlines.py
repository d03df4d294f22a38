"""A table's clock: what falls due and when, and pausing it."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables import presence, turns
from bot.tables.clock import DAY, HOUR, MINUTE
from bot.tables.lobby import set_pace as set_pace
from bot.tables.moment import Moment, Person
from bot.tables.refusal import Reason, Refusal
from bot.tables.waiting import keep_in_step as keep_in_step
from bot.tables.waiting import note_activity
from bot.tables.waiting import note_announced as note_announced
from bot.tables.waiting import restart_clock as restart_clock
from bot.tables.waiting import stop_clock as stop_clock
from data.records import Pace, Pause, Status, Table


class Limit(NamedTuple):
    length: float
    warning: float
    """How long before the end to say so."""


TURN_LIMITS = {Pace.RELAXED: Limit(DAY, 6 * HOUR), Pace.LIVE: Limit(2 * MINUTE, 30)}
IDLE_LIMITS = {Status.LOBBY: Limit(12 * HOUR, HOUR), Status.PLAYING: Limit(14 * DAY, DAY)}
TIME_TO_DRAW = 5


class Due(Enum):
    AUTOMATIC_TURN = auto()
    REMINDER = auto()
    TIMEOUT = auto()
    EXPIRY_WARNING = auto()
    EXPIRY = auto()


def turn_deadline(table: Table, now: float) -> float | None:
    """When the awaited person's time runs out, supposing that an unannounced turn is announced now."""
    limit = TURN_LIMITS.get(table.options.pace)
    if limit is None or table.pause or table.awaited_id is None:
        return None
    return (now if table.waiting_since is None else table.waiting_since) + limit.length


def expiry(table: Table) -> float:
    return table.active_at + IDLE_LIMITS[table.status].length


def next_due(table: Table, computer_pause: float) -> tuple[float, Due] | None:
    if table.status is Status.ENDED:
        return None
    if table.expiry_warned:
        coming = [(expiry(table), Due.EXPIRY)]
    else:
        coming = [(expiry(table) - IDLE_LIMITS[table.status].warning, Due.EXPIRY_WARNING)]
    if table.status is Status.PLAYING and not table.pause:
        limit = TURN_LIMITS.get(table.options.pace)
        if table.awaited_id is None:
            wait = computer_pause if table.dealt.may_draw is None else max(computer_pause, TIME_TO_DRAW)
            coming.append((table.turn_began_at + wait, Due.AUTOMATIC_TURN))
        elif limit and table.waiting_since is not None:
            deadline = table.waiting_since + limit.length
            coming.append(
                (deadline, Due.TIMEOUT) if table.reminded else (deadline - limit.warning, Due.REMINDER)
            )
    return min(coming, key=lambda each: each[0])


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
    elif all(seat.away for seat in table.people):
        raise Refusal(Reason.EVERYONE_AWAY)
    restart_clock(table, moment)
    note_activity(table, moment)
