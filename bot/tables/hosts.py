"""Who is a table's host, and passing the role on."""

from bot.tables import news, turns
from bot.tables.moment import Moment, Person
from bot.tables.presence import is_silent
from bot.tables.refusal import Reason, Refusal
from data.records import Ending, News, Seat, Status, Table


def _by_seniority(table: Table) -> list[Seat]:
    if table.game is None:
        return table.people
    return [seat for each in table.participants if (seat := table.seat_of(each.user_id))]


def acting_host(table: Table, person: Person, now: float) -> Seat | None:
    """The host or, if they are silent, the longest-seated person who isn't. Whoever is asking isn't."""
    host = table.seat_of(table.host_id)
    candidates = [host, *_by_seniority(table)] if host else _by_seniority(table)
    return next(
        (seat for seat in candidates if seat.user_id == person.id or not is_silent(table, seat, now)), host
    )


def may_host(table: Table, person: Person, now: float) -> bool:
    host = acting_host(table, person, now)
    return person.moderator or (host is not None and host.user_id == person.id)


def check_host(table: Table, moment: Moment, person: Person) -> None:
    """Refuse anyone but the host or a moderator. A silent host's role passes on when it is first needed."""
    host = acting_host(table, person, moment.now)
    if host is None:
        raise Refusal(Reason.TABLE_CLOSED)
    if not may_host(table, person, moment.now):
        raise Refusal(Reason.NOT_HOST if table.game else Reason.NOT_LOBBY_HOST, person=host.name)
    if host.user_id == person.id != table.host_id:
        _make_host(table, host)


def keep_a_host(table: Table, moment: Moment) -> None:
    """After any change: close an empty table, and pass on the role of a host who has left or is away."""
    if not table.people:
        table.host_id = None
        turns.end(table, moment, Ending.ABANDONED)
        return
    host = table.seat_of(table.host_id)
    if host is None or host.away:
        heir = min(_by_seniority(table), key=lambda seat: (seat.away, is_silent(table, seat, moment.now)))
        if host is None or not heir.away:
            _make_host(table, heir)


def _make_host(table: Table, seat: Seat) -> None:
    table.host_id = seat.user_id
    if table.status is Status.PLAYING:
        news.add_notice(table, News.NEW_HOST, seat)


def forget(table: Table, user_id: int) -> None:
    if table.host_id == user_id:
        table.host_id = None
