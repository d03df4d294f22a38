"""A table's clock: what falls due and when, and pausing it."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.settings import USUAL_PAUSE
from bot.tables.core.clock import MINUTE
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import stopping
from bot.tables.hosting.expiry import expiry, warning_at
from bot.tables.people import news, presence
from bot.tables.play import turns
from bot.tables.timing import countdown, round_clock, turn_clock
from bot.tables.timing.quiet_hours import end_of_quiet
from bot.tables.timing.turn_clock import (
    note_activity,
    restart_clock,
    stop_clock,
)
from data.records import Pause, Seat, Status, Table

TIME_TO_DRAW = 5
_LONGEST_RUN, _TURNS_BETWEEN_RESTS = 200, 25
"""After this many turns that nobody chose, a game takes rests, so that other tables get the processor."""
_LONG_WHEN_UNTIMED = 10 * MINUTE


class Due(Enum):
    AUTOMATIC_TURN = auto()
    REMINDER = auto()
    TIMEOUT = auto()
    EXPIRY_WARNING = auto()
    EXPIRY = auto()
    END_OF_QUIET_HOURS = auto()
    END_OF_HOLIDAY = auto()
    END_OF_VOTE = auto()
    ROUND_CLOCK = auto()


def plays_due(table: Table, computer_pause: float | None) -> Iterator[tuple[float, Due, Seat]]:
    """When the bot will play for each seat that is to act."""
    if table.status is not Status.PLAYING or table.pause:
        return
    game = table.dealt
    for seat in map(table.seat, table.to_act):
        if wait := table.wait_for(seat.user_id):
            if (ends := countdown.ends_at(wait)) is not None:
                yield ends, Due.TIMEOUT, seat
        elif game.to_give and not turn_clock.is_present(seat):
            yield table.turn_began_at, Due.AUTOMATIC_TURN, seat
        elif not game.to_give and turn_clock.awaited(table) is None:
            usual = 0 if turn_clock.skips_ahead(table) else USUAL_PAUSE
            pause = usual if computer_pause is None else computer_pause
            pause = max(pause, 0 if game.may_draw is None else TIME_TO_DRAW)
            unattended = table.turns_played - table.attended_turn
            if unattended >= _LONGEST_RUN and unattended % _TURNS_BETWEEN_RESTS == 0:
                pause = max(pause, USUAL_PAUSE)
            yield table.turn_began_at + pause, Due.AUTOMATIC_TURN, seat


def _all_due(table: Table, computer_pause: float | None) -> Iterator[tuple[float | None, Due]]:
    yield (expiry(table), Due.EXPIRY) if table.expiry_warned else (warning_at(table), Due.EXPIRY_WARNING)
    yield round_clock.next_moment(table), Due.ROUND_CLOCK
    for wait in table.waits:
        yield countdown.held_until(wait), Due.END_OF_QUIET_HOURS
        yield countdown.reminder_at(wait), Due.REMINDER
    yield from ((seat.holiday_ends_at, Due.END_OF_HOLIDAY) for seat in table.people)
    yield from ((cast + stopping.VOTE_LASTS, Due.END_OF_VOTE) for cast in table.end_votes.values())
    yield from ((when, due) for when, due, _ in plays_due(table, computer_pause))


def next_due(table: Table, computer_pause: float | None) -> tuple[float, Due] | None:
    if table.status is Status.ENDED:
        return None
    coming = [(when, due) for when, due in _all_due(table, computer_pause) if when is not None]
    return min(coming, key=lambda each: each[0])


def _nudge_problem(table: Table, user_id: int, now: float, wall: float) -> Refusal | None:
    if table.awaited_id in (None, user_id) or table.pause:
        return Refusal(Reason.NOBODY_TO_NUDGE)
    if table.nudged:
        return Refusal(Reason.ALREADY_NUDGED)
    if end_of_quiet(table.seat(table.dealt.turn).preferences, wall):
        return Refusal(Reason.NUDGE_IN_QUIET_HOURS)
    wait = table.wait_for(table.awaited_id)
    long = max(wait.length / 6, MINUTE) if wait and wait.length else _LONG_WHEN_UNTIMED
    if wait is None or countdown.spent(wait, now) < long:
        return Refusal(Reason.TOO_SOON_TO_NUDGE)
    return None


def may_nudge(table: Table, user_id: int, now: float, wall: float) -> bool:
    return _nudge_problem(table, user_id, now, wall) is None


def nudge(table: Table, txn: Transaction, person: Person, turn: int) -> None:
    turns.playing_seat(table, person)
    if turn != table.turns_played:
        raise Refusal(Reason.NOBODY_TO_NUDGE)
    if refusal := _nudge_problem(table, person.id, txn.now, txn.wall):
        raise refusal
    turn_clock.nudge(table)


def _check_at_table(table: Table, person: Person) -> None:
    turns.check_running(table)
    if not person.moderator:
        turns.playing_seat(table, person)


def pause(table: Table, txn: Transaction, person: Person) -> None:
    _check_at_table(table, person)
    if table.night:
        raise Refusal(Reason.NIGHT_KEEPS_TIME)
    if table.pause:
        raise Refusal(Reason.ALREADY_PAUSED)
    stop_clock(table, Pause.ASKED)
    news.alert_by_dm(table, txn, person.id)
    note_activity(table, txn)


def resume(table: Table, txn: Transaction, person: Person) -> None:
    _check_at_table(table, person)
    if not table.pause:
        raise Refusal(Reason.NOT_PAUSED)
    if table.pause is Pause.BOT_REMOVED:
        raise Refusal(Reason.BOT_REMOVED)
    if seat := table.seat_of(person.id):
        presence.note_present(seat)
    if not any(map(turn_clock.is_present, table.people)):
        raise Refusal(Reason.EVERYONE_AWAY)
    note_activity(table, txn)
    restart_clock(table, txn)
