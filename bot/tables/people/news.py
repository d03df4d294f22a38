"""News about a table: the last few pieces, and who must hear of them."""

from dataclasses import replace

from bot.tables.core.transaction import Transaction
from bot.tables.timing import turn_clock, waits
from data.records import Call, Ending, News, Notice, PlayedBy, Seat, Table, TurnedAway

RECENT_NOTICES = 8
_MOST_TURNED_AWAY = 20
_ENDS_BY_ITSELF = (Ending.WON, Ending.TOO_LONG, Ending.EXPIRED, Ending.TIME_UP)


def _add(table: Table, notice: Notice) -> None:
    table.notices = [*table.notices, notice][-RECENT_NOTICES:]


def add_notice(table: Table, news: News, seat: Seat) -> None:
    _add(table, Notice(news, seat.colour, table.turns_played, seat.user_id))


def add_pace(table: Table) -> None:
    _add(table, Notice(News.PACE, table.dealt.turn, table.turns_played, pace=table.options.pace))


def clear(table: Table) -> None:
    table.notices = []


def alert_the_others(table: Table, txn: Transaction, user_id: int | None) -> None:
    """To what that person has just done, since an edit notifies nobody."""
    for seat in table.people:
        if seat.user_id and seat.user_id != user_id:
            waits.begin(table, txn, seat.user_id, Call.NEWS, sleeps=False)


def comes_silently(table: Table, user_id: int) -> bool:
    """Mere news doesn't disturb someone who is away or on holiday. A warning of expiry does."""
    seat, reasons = table.seat_of(user_id), {each.reason for each in table.waits if each.user_id == user_id}
    return seat is not None and not turn_clock.is_present(seat) and reasons == {Call.NEWS}


def alert_of_the_result(table: Table, txn: Transaction) -> None:
    """Where no new post tells it. Whoever stops a game alerts the others in any case."""
    is_edited = table.options.one_board and table.ending in _ENDS_BY_ITSELF
    if table.game and (is_edited or table.ending is Ending.CHANNEL_DELETED):
        last = table.recent[-1] if table.ending is Ending.WON else None
        mover = table.seat(last.move.colour).user_id if last and last.by is PlayedBy.PERSON else None
        alert_the_others(table, txn, mover)


def alert_by_dm(table: Table, txn: Transaction, user_id: int | None) -> None:
    """The same, only where there is no channel in which they would see it."""
    if not table.venue.has_channel:
        alert_the_others(table, txn, user_id)


def turn_away(table: Table, txn: Transaction, user_id: int, why: TurnedAway) -> None:
    """Kept only where it is needed: to tell them by DM, or not to seat them in this rematch again."""
    is_told = why is not TurnedAway.DECLINED and not table.venue.has_channel
    if is_told or (why is TurnedAway.DECLINED and table.rematch_of):
        table.turned_away = dict([*table.turned_away.items(), (user_id, why)][-_MOST_TURNED_AWAY:])
    if is_told:
        waits.begin(table, txn, user_id, Call.NEWS, sleeps=False)


def welcome(table: Table, user_id: int) -> None:
    table.turned_away.pop(user_id, None)


def forget(table: Table, user_id: int) -> None:
    table.turned_away.pop(user_id, None)
    waits.end(table, lambda each: each.user_id == user_id)
    table.notices = [
        replace(each, user_id=None) if each.user_id == user_id else each for each in table.notices
    ]
