"""Who is at a table: what they are called, whether they are still there, and which of them is the host."""

from itertools import count

from bot.tables import turns
from bot.tables.clock import MINUTE
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data.records import Applicant, Ending, News, Pace, Participant, Seat, Status, Table

IDLE_WHEN_UNTIMED = 10 * MINUTE
SILENT_AFTER = 30 * MINUTE


def distinct_name(table: Table, person: Person) -> str:
    """Their name, with their username or a number if somebody else here has it."""
    known: list[Seat | Participant | Applicant] = [*table.people, *table.participants, *table.applicants]
    taken = {each.name.casefold() for each in known if each.user_id != person.id}
    by_username = [f"{person.name} ({person.username})"] if person.username not in ("", person.name) else []
    for name in (person.name, *by_username):
        if name.casefold() not in taken:
            return name
    return next(name for number in count(2) if (name := f"{person.name} ({number})").casefold() not in taken)


def rename(table: Table, person: Person) -> None:
    for known in (table.seat_of(person.id), table.participant(person.id)):
        if known:
            known.name = distinct_name(table, person)


def note_seen(table: Table, moment: Moment, person: Person) -> None:
    if table.status is not Status.ENDED and (seat := table.seat_of(person.id)):
        seat.seen_at = moment.now
        # A DM doesn't carry the nickname that they go by in the server.
        if not person.in_dm:
            rename(table, person)


def is_idle(table: Table, seat: Seat, now: float) -> bool:
    """Whether this person has held up the game for long enough to be replaced."""
    if seat.missed:
        return True
    if table.options.pace is not Pace.UNTIMED or table.awaited_id != seat.user_id:
        return False
    return table.waiting_since is not None and now - table.waiting_since >= IDLE_WHEN_UNTIMED


def is_silent(table: Table, seat: Seat, now: float) -> bool:
    is_unseen = seat.seen_at is None or now - seat.seen_at >= SILENT_AFTER
    if table.status is Status.LOBBY:
        return is_unseen
    # With no clock, someone behind an idle player never gets a turn to miss.
    is_stalled = table.options.pace is Pace.UNTIMED and any(
        is_idle(table, each, now) for each in table.people
    )
    return is_idle(table, seat, now) or (is_unseen and is_stalled)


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
    if not may_host(table, person, moment.now):
        raise Refusal(refusals.host_only(table, host))
    if host and host.user_id == person.id != table.host_id:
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
        turns.add_notice(table, News.NEW_HOST, seat)
