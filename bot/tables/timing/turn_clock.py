"""Whose play or card a game is waiting for, and whether its clock is stopped."""

from bot.tables.core.clock import MINUTE
from bot.tables.core.die import has_die
from bot.tables.core.transaction import Transaction
from bot.tables.timing import alerts, waits
from bot.tables.timing.paces import TURN_LIMITS, is_slow
from data.records import Call, Pause, PlayedBy, Seat, Status, Table
from engine import SeatView

STILL_WATCHING = 2 * MINUTE
"""For this long after they play, someone who is alone at a table needs no alert."""


def is_present(seat: Seat) -> bool:
    return seat.user_id is not None and not seat.away and seat.holiday_ends_at is None


def is_solo(table: Table) -> bool:
    return len(table.people) == 1


def skips_ahead(table: Table) -> bool:
    """Whether the turns that the bot takes are told afterwards, rather than shown one by one."""
    return is_solo(table) or (has_die(table) and is_slow(table.options.pace))


def is_watching(table: Table, txn: Transaction, seat: Seat) -> bool:
    """Whether they are alone, were here just now, and nobody else has done anything since.

    Someone who has this moment played a 6, and rolls again, is watching too.
    """
    if has_die(table) and table.recent and seat.seen_at == txn.now:
        last = table.recent[-1]
        if last.by is PlayedBy.PERSON and last.move.colour == seat.colour:
            return True
    if not is_solo(table) or seat.missed or seat.seen_at is None or seat.seen_at < table.active_at:
        return False
    has_news = any(
        each.turn >= table.attended_turn and each.user_id != seat.user_id for each in table.notices
    )
    return txn.now - seat.seen_at < STILL_WATCHING and not has_news


def preference_for_forced_turn(view: SeatView) -> str | None:
    """The one that would take this turn for them, if it holds no choice of play."""
    if view.must_give or view.position.rules.variant.has_die:
        return None
    return "auto_discard" if not view.plays else "auto_play" if len(view.actions) == 1 else None


def awaited(table: Table) -> int | None:
    """The person who has a choice to make, or None where the turn plays itself or cards are being passed."""
    game = table.dealt
    seat = table.seat(game.turn)
    if game.to_give or not is_present(seat):
        return None
    if has_die(table):
        return seat.user_id if len(game.turn_view.actions) > 1 else None
    wants = seat.preferences
    if wants.auto_play or wants.auto_discard:
        preference = preference_for_forced_turn(game.turn_view)
        if preference and getattr(wants, preference):
            return None
    return seat.user_id


def _wait_for_players(table: Table, txn: Transaction) -> None:
    """For the person on turn or, in an exchange, for each who has yet to pass a card."""
    givers = [seat.user_id for seat in map(table.seat, table.dealt.to_give) if is_present(seat)]
    wanted, pace = {table.awaited_id, *givers}, table.options.pace
    waits.end(table, lambda each: each.reason is Call.TURN and each.user_id not in wanted)
    for seat in table.people:
        if seat.user_id and seat.user_id in wanted and table.wait_for(seat.user_id) is None:
            waits.begin(
                table,
                txn,
                seat.user_id,
                Call.TURN,
                None if table.pause else TURN_LIMITS.get(pace),
                sleeps=is_slow(pace),
                is_watching=is_watching(table, txn, seat),
            )


def begin_turn(table: Table, txn: Transaction) -> None:
    """Give whoever is to act a whole turn's time, from when they are alerted."""
    table.turn_began_at, table.awaited_id, table.nudged = txn.now, awaited(table), False
    # A roll that nobody has to answer goes by in the post that is there.
    if table.awaited_id or not (has_die(table) and table.turns_played):
        alerts.ask_for_post(table, Call.TURN)
    waits.end(table, lambda each: each.reason is Call.TURN)
    _wait_for_players(table, txn)


def begin_again(table: Table, txn: Transaction) -> None:
    """The same turn, with its whole time. Whoever is asleep, and can't hear of it, keeps a later deadline."""
    promised = {each.user_id: each.not_before for each in table.waits_about(Call.TURN)}
    waits.note_deadline_moved(table)
    begin_turn(table, txn)
    for wait in table.waits_about(Call.TURN):
        if waits.is_quiet_for(table, txn, wait.user_id):
            wait.not_before = max(wait.not_before, promised.get(wait.user_id, 0))


def follow_pace(table: Table, txn: Transaction) -> None:
    """How long turns took at the old pace says nothing of the time that is left."""
    table.turns_timed, table.time_played = 0, 0
    begin_again(table, txn)


def nudge(table: Table) -> None:
    table.nudged = True
    if wait := table.wait_for(table.awaited_id):
        waits.alert_again(wait)


def note_activity(table: Table, txn: Transaction) -> None:
    table.active_at = txn.now


def stop_clock(table: Table, reason: Pause) -> None:
    table.pause = reason
    for wait in table.waits_about(Call.TURN):
        waits.lift_limit(wait)


def restart_clock(table: Table, txn: Transaction) -> None:
    table.pause = None
    if table.status is Status.PLAYING:
        begin_again(table, txn)
    else:
        alerts.ask_for_post(table, Call.TURN)


def keep_in_step(table: Table, txn: Transaction) -> None:
    """After any change: pause a table that everyone has left, and alert whoever is newly awaited."""
    if table.status is not Status.PLAYING:
        return
    all_away = not any(map(is_present, table.people))
    if all_away and not table.pause:
        stop_clock(table, Pause.ALL_AWAY)
    elif table.pause is Pause.ALL_AWAY and not all_away:
        restart_clock(table, txn)
    if awaited(table) != table.awaited_id:
        begin_again(table, txn)
    _wait_for_players(table, txn)


def time_the_turn(table: Table, txn: Transaction) -> None:
    if not table.pause:
        table.turns_timed += 1
        table.time_played += txn.now - table.turn_began_at


def await_nobody(table: Table, txn: Transaction) -> None:
    table.awaited_id = None
    waits.end(table, lambda each: True)
    alerts.ask_for_post(table, Call.TURN)
