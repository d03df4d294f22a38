"""Who is a table's host, and passing the role on."""

from bot.tables import news, turns
from bot.tables.moment import Moment, Person
from bot.tables.presence import is_silent
from bot.tables.refusal import Reason, Refusal
from data.records import Ending, News, Preferences, Seat, Status, Table


def _by_seniority(table: Table) -> list[Seat]:
    if table.game is None:
        return table.people
    return [seat for each in table.participants if (seat := table.seat_of(each.user_id))]


def acting_host(table: Table, person: Person, now: float) -> Seat | None:
    """The host or, if they are silent, the longest-seated person who isn't. Whoever is asking isn't."""
    host = table.host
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
    if table.standing_host and table.seat_of(table.host_id):
        table.standing_host = None
    if not table.people and (table.game or not table.standing_host):
        table.host_id = table.standing_host = None
        turns.end(table, moment, Ending.ABANDONED)
        return
    host = table.host
    if host is None or host.away:
        heir = min(_by_seniority(table), key=lambda seat: (seat.away, is_silent(table, seat, moment.now)))
        if host is None or not heir.away:
            _make_host(table, heir)


def _make_host(table: Table, seat: Seat) -> None:
    table.host_id, table.standing_host = seat.user_id, None
    if table.status is Status.PLAYING:
        news.add_notice(table, News.NEW_HOST, seat)


def stand(table: Table, seat: Seat) -> None:
    """Go on hosting without a seat. With no hand to be sent, they are alerted in the channel."""
    table.host_id = seat.user_id
    table.standing_host = Seat(
        user_id=seat.user_id, name=seat.name, seen_at=seat.seen_at, preferences=Preferences(dms=False)
    )


def step_down(table: Table, user_id: int) -> None:
    if table.host_id == user_id:
        table.host_id = table.standing_host = None
