"""Whom a table is waiting for and since when, and whether its clock is stopped."""

from bot.tables import alerts, events
from bot.tables.clock import MINUTE
from bot.tables.moment import Moment
from bot.tables.quiet_hours import end_of_quiet
from data.records import Call, Pause, Seat, Status, Table
from engine import SeatView

STILL_WATCHING = 2 * MINUTE
"""For this long after they play, someone who is alone at a table needs no alert."""


def is_present(seat: Seat) -> bool:
    return seat.user_id is not None and not seat.away and seat.holiday_ends_at is None


def is_solo(table: Table) -> bool:
    return len(table.people) == 1


def is_watching(table: Table, moment: Moment, seat: Seat) -> bool:
    return is_solo(table) and not seat.missed and moment.now - table.active_at < STILL_WATCHING


def preference_for_forced_turn(view: SeatView) -> str | None:
    """The one that would take this turn for them, if it holds no choice of play."""
    if view.must_give:
        return None
    return "auto_discard" if not view.plays else "auto_play" if len(view.actions) == 1 else None


def awaited(table: Table) -> int | None:
    """The person who has a choice to make, or None where the turn plays itself or cards are being passed."""
    game = table.dealt
    seat = table.seat(game.turn)
    if game.to_give or not is_present(seat):
        return None
    wants = seat.preferences
    if wants.auto_play or wants.auto_discard:
        preference = preference_for_forced_turn(game.turn_view)
        if preference and getattr(wants, preference):
            return None
    return seat.user_id


def begin_turn(table: Table, moment: Moment) -> None:
    """Start this turn's clock afresh, once it has been announced."""
    table.turn_began_at, table.waiting_since, table.reminded = moment.now, None, False
    table.awaited_id, table.nudged, table.clock_offset = awaited(table), False, moment.wall - moment.now
    _alert(table, moment, Call.TURN)
    seat = table.seat_of(table.awaited_id)
    if seat and is_watching(table, moment, seat):
        table.alert_held_until = None
        note_announced(table, moment, table.call)


def _alert(table: Table, moment: Moment, reason: Call) -> None:
    """In the awaited person's quiet hours the post goes out without its alert, which follows afterwards."""
    alerts.call(table, reason)
    seat, table.alert_held_until = table.seat_of(table.awaited_id), None
    if seat and (ends := end_of_quiet(seat.preferences, moment.wall)):
        table.alert_held_until = moment.now + ends - moment.wall
        note_announced(table, moment, table.call)


def release_alert(table: Table, moment: Moment) -> None:
    _alert(table, moment, Call.TURN)


def nudge(table: Table) -> None:
    table.nudged = True
    alerts.call(table, Call.NUDGE)


def note_announced(table: Table, moment: Moment, call: int) -> None:
    """Everyone has been alerted to that call. If it is still the latest, the turn's clock starts."""
    if call == table.call:
        alerts.note_announced(table)
        if table.waiting_since is None and table.awaited_id is not None and not table.pause:
            table.waiting_since = moment.now


def note_activity(table: Table, moment: Moment) -> None:
    table.active_at, table.expiry_warned = moment.now, False


def remind(table: Table, moment: Moment) -> None:
    table.reminded = True
    _alert(table, moment, Call.REMINDER)


def warn_of_expiry(table: Table) -> None:
    table.expiry_warned = True
    alerts.call(table, Call.EXPIRY)


def stop_clock(table: Table, reason: Pause) -> None:
    table.pause, table.waiting_since = reason, None


def restart_clock(table: Table, moment: Moment) -> None:
    table.pause = None
    if table.status is Status.PLAYING:
        begin_turn(table, moment)
    else:
        alerts.call(table, Call.TURN)


def keep_in_step(table: Table, moment: Moment) -> None:
    """After any change: pause a table that everyone has left, and alert whoever is newly awaited."""
    if table.status is not Status.PLAYING:
        return
    all_away = not any(map(is_present, table.people))
    if all_away and not table.pause:
        stop_clock(table, Pause.ALL_AWAY)
    elif table.pause is Pause.ALL_AWAY and not all_away:
        restart_clock(table, moment)
    if awaited(table) != table.awaited_id:
        begin_turn(table, moment)
    elif table.alert_held_until and not end_of_quiet(table.seat(table.dealt.turn).preferences, moment.wall):
        release_alert(table, moment)


@events.ended.listener
def _await_nobody(table: Table, moment: Moment) -> None:
    table.awaited_id = table.waiting_since = None
    alerts.call(table, Call.TURN)
