"""Whom a table is waiting for and since when, and whether its clock is stopped."""

from bot.tables import alerts, events
from bot.tables.moment import Moment
from data.records import Call, Pause, Status, Table


def awaited(table: Table) -> int | None:
    """The person who has a choice to make, or None where the turn plays itself."""
    game = table.dealt
    seat = table.seat(game.turn)
    if seat.user_id is None or seat.away:
        return None
    wants = seat.preferences
    if wants.auto_play or wants.auto_discard:
        plays = len(game.turn_view.plays)
        if (wants.auto_play and plays == 1) or (wants.auto_discard and plays == 0):
            return None
    return seat.user_id


def begin_turn(table: Table, moment: Moment) -> None:
    """Start this turn's clock afresh, once it has been announced."""
    table.turn_began_at, table.waiting_since, table.reminded = moment.now, None, False
    table.awaited_id = awaited(table)
    alerts.call(table, Call.TURN)


def note_announced(table: Table, moment: Moment, call: int) -> None:
    """Everyone has been alerted to that call. If it is still the latest, the turn's clock starts."""
    if call == table.call:
        alerts.note_announced(table)
        if table.waiting_since is None and table.awaited_id is not None and not table.pause:
            table.waiting_since = moment.now


def note_activity(table: Table, moment: Moment) -> None:
    table.active_at, table.expiry_warned = moment.now, False


def remind(table: Table) -> None:
    table.reminded = True
    alerts.call(table, Call.REMINDER)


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
    all_away = all(seat.away for seat in table.people)
    if all_away and not table.pause:
        stop_clock(table, Pause.ALL_AWAY)
    elif table.pause is Pause.ALL_AWAY and not all_away:
        restart_clock(table, moment)
    if awaited(table) != table.awaited_id:
        begin_turn(table, moment)


@events.ended.listener
def _await_nobody(table: Table, moment: Moment) -> None:
    table.awaited_id = table.waiting_since = None
    alerts.call(table, Call.TURN)
