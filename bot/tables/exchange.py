"""Waiting for several people at once to pass a card, each with an alert and a clock of their own."""

from collections.abc import Collection
from dataclasses import replace

from bot.tables import alerts, events, waiting
from bot.tables.moment import Moment
from bot.tables.quiet_hours import end_of_quiet
from data.records import Call, Giving, Seat, Table


def _alert(table: Table, moment: Moment, seat: Seat, giving: Giving) -> None:
    if ends := end_of_quiet(seat.preferences, moment.wall):
        since = moment.now if giving.since is None else giving.since
        seat.giving = replace(
            giving, needs_alert=False, since=since, held_until=moment.now + ends - moment.wall
        )
    else:
        seat.giving = replace(giving, needs_alert=True, held_until=None)
        alerts.call(table, Call.TURN)


def keep_in_step(table: Table, moment: Moment) -> None:
    """After any change. A pause ends each wait, and it starts afresh afterwards."""
    to_give = table.game.to_give if table.game and not table.pause else ()
    for seat in table.seats:
        if seat.colour not in to_give or not waiting.is_present(seat):
            seat.giving = None
        elif seat.giving is None and waiting.is_watching(table, moment, seat):
            seat.giving = Giving(needs_alert=False, since=moment.now)
        elif seat.giving is None:
            _alert(table, moment, seat, Giving())


def note_alerted(table: Table, moment: Moment, user_ids: Collection[int | None]) -> None:
    for seat in table.people:
        if seat.giving and seat.user_id in user_ids:
            since = moment.now if seat.giving.since is None else seat.giving.since
            seat.giving = replace(seat.giving, needs_alert=False, since=since)


def alert_again(table: Table, moment: Moment, seat: Seat, *, is_reminder: bool) -> None:
    if seat.giving:
        _alert(table, moment, seat, replace(seat.giving, reminded=seat.giving.reminded or is_reminder))


@events.card_given.listener
@events.ended.listener
def _stop_waiting(table: Table, moment: Moment) -> None:
    for seat in table.seats:
        if table.ending or seat.colour not in table.dealt.to_give:
            seat.giving = None


def start_afresh(table: Table) -> None:
    for seat in table.seats:
        seat.giving = None
