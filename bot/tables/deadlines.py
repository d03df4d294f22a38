"""A table's clock: what falls due and when, and pausing it."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.tables import presence, turns
from bot.tables.clock import DAY, HOUR, MINUTE
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data.records import Call, Pace, Pause, Status, Table


class Limit(NamedTuple):
    length: float
    warning: float
    """How long before the end to say so."""


TURN_LIMITS = {Pace.RELAXED: Limit(DAY, 6 * HOUR), Pace.LIVE: Limit(2 * MINUTE, 30)}
IDLE_LIMITS = {Status.LOBBY: Limit(12 * HOUR, HOUR), Status.PLAYING: Limit(14 * DAY, DAY)}
TIME_TO_DRAW = 5
MISSES_UNTIL_AWAY = 3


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


def note_announced(table: Table, moment: Moment, call: int) -> None:
    if call == table.call:
        table.announced = True
        if table.waiting_since is None and table.awaited_id is not None and not table.pause:
            table.waiting_since = moment.now


def keep_in_step(table: Table, moment: Moment) -> None:
    """After any change: pause a table that everyone has left, and alert whoever is newly awaited."""
    if table.status is not Status.PLAYING:
        return
    all_away = all(seat.away for seat in table.people)
    if all_away and not table.pause:
        stop_clock(table, Pause.ALL_AWAY)
    elif table.pause is Pause.ALL_AWAY and not all_away:
        restart_clock(table, moment)
    if turns.awaited(table) != table.awaited_id:
        turns.begin_turn(table, moment)


def stop_clock(table: Table, reason: Pause) -> None:
    table.pause, table.waiting_since = reason, None


def restart_clock(table: Table, moment: Moment) -> None:
    table.pause = None
    if table.status is Status.PLAYING:
        turns.begin_turn(table, moment)
    else:
        turns.call(table, Call.TURN)


def _check_at_table(table: Table, person: Person) -> None:
    turns.check_running(table)
    if not person.moderator:
        turns.playing_seat(table, person)


def pause(table: Table, moment: Moment, person: Person) -> None:
    _check_at_table(table, person)
    if table.pause:
        raise Refusal(refusals.ALREADY_PAUSED)
    stop_clock(table, Pause.ASKED)
    turns.note_activity(table, moment)


def resume(table: Table, moment: Moment, person: Person) -> None:
    _check_at_table(table, person)
    if not table.pause:
        raise Refusal(refusals.NOT_PAUSED)
    if table.pause is Pause.BOT_REMOVED:
        raise Refusal(refusals.BOT_REMOVED)
    if seat := table.seat_of(person.id):
        seat.away, seat.missed = False, 0
    elif all(seat.away for seat in table.people):
        raise Refusal(refusals.EVERYONE_AWAY)
    restart_clock(table, moment)
    turns.note_activity(table, moment)


def set_pace(table: Table, moment: Moment, person: Person, pace: Pace) -> None:
    if table.status is Status.ENDED:
        raise Refusal(refusals.TABLE_CLOSED)
    presence.check_host(table, moment, person)
    if pace is not table.options.pace:
        table.options = replace(table.options, pace=pace)
        if table.status is Status.PLAYING:
            turns.begin_turn(table, moment)
    turns.note_activity(table, moment)
