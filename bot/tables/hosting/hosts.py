"""Who is a table's host, and passing the role on."""

from dataclasses import replace

from bot.tables.core.clock import DAY
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.people import news, presence
from bot.tables.people.presence import is_silent
from bot.tables.play import turns
from bot.tables.timing import countdown, turn_clock, waits
from bot.tables.timing.paces import Limit, is_slow
from data.records import Call, Ending, News, Preferences, Seat, Status, Table

_TO_ANSWER = Limit(presence.SILENT_AFTER, 0)


class HostNeeded(Refusal):
    """Somebody asked for what only the host may do."""


def _by_seniority(table: Table) -> list[Seat]:
    if table.game is None:
        return table.people
    return [seat for each in table.participants if (seat := table.seat_of(each.user_id))]


def _gives_way(table: Table, host: Seat, now: float) -> bool:
    """On holiday, or after being alerted and having had the whole time: for a turn, or as the host."""
    if table.game and host.holiday_ends_at is not None:
        return True
    return presence.is_idle(table, host, now) or countdown.is_over(
        table.wait_for(host.user_id, Call.HOST), now
    )


def acting_host(table: Table, person: Person, now: float) -> Seat | None:
    """The host or, if they give way, the longest-seated person who isn't silent. Whoever is asking isn't."""
    host = table.host
    if host and (host.user_id == person.id or not _gives_way(table, host, now)):
        return host
    others = (seat for seat in _by_seniority(table) if seat is not host)
    return next(
        (seat for seat in others if seat.user_id == person.id or not is_silent(table, seat, now)), host
    )


def on_duty(table: Table) -> int | None:
    """Who is asked for a seat: the host or, during their holiday, the longest-seated person here."""
    is_on_holiday = table.host is not None and table.host.holiday_ends_at is not None
    deputies = [
        seat.user_id for seat in _by_seniority(table) if is_on_holiday and turn_clock.is_present(seat)
    ]
    return deputies[0] if deputies else table.host_id


def is_expecting_guests(table: Table, now: float) -> bool:
    """While invitations are open a quiet host is only waiting, unless that has gone on for a day."""
    return any(table.invited.values()) and now - ((table.host and table.host.seen_at) or 0) < DAY


def summon(table: Table, txn: Transaction, person: Person) -> None:
    """Alert a host whom a player needs, if no turn of their own would show whether they are still there."""
    host = table.host
    if not (host and host.user_id and table.seat_of(person.id)) or table.wait_for(host.user_id, Call.HOST):
        return
    is_unseen = txn.now - (host.seen_at or 0) >= turn_clock.STILL_WATCHING
    if (
        is_unseen
        and presence.has_no_turn_to_miss(table, host, txn.now)
        and not _gives_way(table, host, txn.now)
    ):
        waits.begin(table, txn, host.user_id, Call.HOST, _TO_ANSWER, sleeps=is_slow(table.options.pace))


def may_host(table: Table, person: Person, now: float) -> bool:
    host = acting_host(table, person, now)
    return person.moderator or (host is not None and host.user_id == person.id)


def check_host(table: Table, txn: Transaction, person: Person) -> None:
    """Refuse anyone but the host or a moderator. A silent host's role passes on when it is first needed."""
    host = acting_host(table, person, txn.now)
    if host is None:
        raise Refusal(Reason.TABLE_CLOSED)
    if not may_host(table, person, txn.now):
        if is_expecting_guests(table, txn.now):
            raise Refusal(Reason.EXPECTING_GUESTS, person=host.name)
        raise HostNeeded(Reason.NOT_HOST if table.game else Reason.NOT_LOBBY_HOST, person=host.name)
    is_standing_in = table.host is not None and table.host.holiday_ends_at is not None
    if host.user_id == person.id != table.host_id and not is_standing_in:
        _make_host(table, host)


def keep_a_host(table: Table, txn: Transaction) -> None:
    """After any change: close an empty table, and pass on the role of a host who has left or is away."""
    if table.standing_host and table.seat_of(table.host_id):
        table.standing_host = None
    if not table.people and (table.game or not table.standing_host):
        table.host_id = table.standing_host = None
        turns.end(table, txn, Ending.ABANDONED)
        return
    host = table.host
    if host is None or host.away:
        heir = min(_by_seniority(table), key=lambda seat: (seat.away, is_silent(table, seat, txn.now)))
        if host is None or not heir.away:
            _make_host(table, heir)


def _make_host(table: Table, seat: Seat) -> None:
    table.host_id, table.standing_host = seat.user_id, None
    if table.status is Status.PLAYING:
        news.add_notice(table, News.NEW_HOST, seat)


def while_standing(chosen: Preferences) -> Preferences:
    """With no hand to be sent, a host without a seat is alerted in the channel."""
    return replace(chosen, dms=False, mentions=True)


def stand(table: Table, seat: Seat) -> None:
    """Go on hosting without a seat."""
    table.host_id = seat.user_id
    table.standing_host = Seat(
        user_id=seat.user_id,
        name=seat.name,
        seen_at=seat.seen_at,
        preferences=while_standing(seat.preferences),
    )


def step_down(table: Table, user_id: int) -> None:
    if table.host_id == user_id:
        table.host_id = table.standing_host = None
