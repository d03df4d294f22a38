"""What people do to a night: plan it, move it, join, leave, start it or cancel it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.tables.core.clock import DAY
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import zone_named
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import lobby
from bot.tables.hosting.choices import Choices, with_choices
from bot.tables.nights import record, scoring
from data import nights, servers, tables
from data.night_records import COMPUTER, Guest, Night, Phase, Topic
from data.records import Options, Pace, Venue
from engine import DrawMode

MOST_GUESTS = 96
MOST_PLANNED = 5
MOST_EMPTY_WEEKS = 3
PLACES_A_PAGE = 16
"""So many of the longest names fit in a message."""
_FIXED: Choices = {
    "quick": True,
    "teams": True,
    "pace": Pace.HALF_MINUTE,
    "draw": DrawMode.AUTO,
    # With the channel's own level, a side could gain by having `expert` take over a seat.
    "level": "normal",
}


def places_on(page: int) -> slice:
    return slice(page * PLACES_A_PAGE, (page + 1) * PLACES_A_PAGE)


def _channel_problem(txn: Transaction, venue: Venue) -> Refusal | None:
    settings = servers.settings(txn.db, venue.server_id)
    if settings.channels_deleted:
        return Refusal(Reason.ALLOWED_CHANNELS_DELETED)
    if settings.channel_ids and venue.parent_id not in settings.channel_ids:
        return Refusal(Reason.WRONG_CHANNEL, channels=settings.channel_ids)
    return None


def _check_room(txn: Transaction, venue: Venue) -> None:
    if refusal := _channel_problem(txn, venue):
        raise refusal
    if len(nights.coming(txn.db, venue.server_id)) >= MOST_PLANNED:
        raise Refusal(Reason.TOO_MANY_NIGHTS, limit=MOST_PLANNED)


def options_for(usual: Options, choices: Choices) -> Options:
    options = with_choices(replace(usual, board=None, friendly=False), {**choices, **_FIXED})
    lobby.check_cards(options)
    return options


def propose(txn: Transaction, night: Night) -> None:
    """Keep an undated night for a day, while its time is settled."""
    _check_room(txn, night.venue)
    servers.mark_present(txn.db, night.venue.server_id)
    night.starts_on = txn.wall + DAY
    record.save(txn, night)


def check_organiser(night: Night, person: Person) -> None:
    """Anyone who could have planned it may stand in for its organiser."""
    if not (person.moderator or person.id == night.organiser_id):
        raise Refusal(Reason.ORGANISERS_ONLY)


def check_movable(night: Night, person: Person) -> None:
    check_organiser(night, person)
    if night.is_under_way:
        raise Refusal(Reason.NIGHT_BEGUN)


def keep_typed_time(night: Night, txn: Transaction, person: Person, text: str) -> None:
    check_movable(night, person)
    night.typed_time = text


def set_start(night: Night, txn: Transaction, person: Person, when: float, zone: str) -> None:
    """Announce the night, or move it."""
    check_movable(night, person)
    if night.phase is Phase.UNDATED:
        _check_room(txn, night.venue)
    night.phase, night.starts_on, night.typed_time = Phase.PLANNED, when, ""
    night.zone = zone if night.weekly else ""
    night.local_start = datetime.fromtimestamp(when, zone_named(zone) or UTC).replace(tzinfo=None).isoformat()
    night.is_reminded, night.letters = False, []
    if when - txn.wall > record.REMINDER:
        for guest in night.guests.values():
            guest.is_here = False


def _is_playing(txn: Transaction, night: Night, person: Person) -> bool:
    seats = (
        each.seat_of(person.id) for each in tables.seating(txn.db, person.id) if each.id in night.playing
    )
    return person.id in night.here and any(seat and not seat.missed for seat in seats)


def join(night: Night, txn: Transaction, person: Person) -> None:
    """Also how someone says that they are here, or back."""
    if _is_playing(txn, night, person):
        raise Refusal(Reason.NIGHT_BEGUN)
    if night.round_number == night.rounds:
        raise Refusal(Reason.NO_MORE_ROUNDS)
    if person.id not in night.guests and len(night.guests) >= MOST_GUESTS:
        raise Refusal(Reason.NIGHT_FULL, limit=MOST_GUESTS)
    is_taken = any(each.name == person.name for key, each in night.guests.items() if key != person.id)
    guest = night.guests.setdefault(person.id, Guest(""))
    guest.name = person.username if is_taken and person.username else person.name
    guest.is_here = night.is_under_way or night.starts_on - txn.wall <= record.REMINDER
    if night.phase is Phase.ROUND and person.id not in night.returning:
        night.returning.append(person.id)


def leave(night: Night, txn: Transaction, person: Person) -> None:
    """The points of the rounds that they have played stay."""
    if guest := night.guests.get(person.id):
        guest.is_here = False
        if not guest.rounds_played:
            _remove(night, person.id)


def start_now(night: Night, txn: Transaction, person: Person) -> None:
    check_movable(night, person)
    if len(night.guests) < 2:
        raise Refusal(Reason.NIGHT_NEEDS_TWO)
    night.starts_on, night.phase_ends_at, night.is_reminded = txn.wall, txn.now, True
    for guest in night.guests.values():
        guest.is_here = True


def cancel(night: Night, txn: Transaction, person: Person) -> None:
    """This ends a weekly night for good. One that is under way stops after this round."""
    check_organiser(night, person)
    night.weekly = False
    if night.is_under_way:
        night.rounds = night.round_number
    else:
        end(night, txn, Phase.CANCELLED)


def end(night: Night, txn: Transaction, outcome: Phase) -> None:
    night.phase, night.ended_on, night.letters = outcome, txn.wall, []
    for page in range(max(1, -(-len(scoring.standings(night)) // PLACES_A_PAGE))):
        record.write_letter(night, Topic.OUTCOME, page=page)
    if outcome is not Phase.MISSED:
        night.empty_weeks = night.empty_weeks + 1 if outcome is Phase.TOO_FEW else 0
    if not night.weekly or night.empty_weeks >= MOST_EMPTY_WEEKS:
        return
    if _channel_problem(txn, night.venue):
        record.write_letter(night, Topic.CHANNEL_NOT_ALLOWED, silent=True)
    else:
        record.save(txn, _next_week(night, txn.wall))


def _next_week(night: Night, wall: float) -> Night:
    # Sums on a zone's own clocks keep the hour when the clocks change.
    start = datetime.fromisoformat(night.local_start).replace(tzinfo=zone_named(night.zone) or UTC)
    start += timedelta(weeks=1)
    while start.timestamp() <= wall:
        start += timedelta(weeks=1)
    return Night(
        lobby.new_table_id(),
        night.venue,
        night.options,
        night.organiser_id,
        night.rounds,
        night.minutes,
        weekly=True,
        phase=Phase.PLANNED,
        zone=night.zone,
        local_start=start.replace(tzinfo=None).isoformat(),
        starts_on=start.timestamp(),
        empty_weeks=night.empty_weeks,
        wants_event=night.wants_event,
    )


def _remove(night: Night, user_id: int) -> None:
    night.guests.pop(user_id, None)
    night.returning = [each for each in night.returning if each != user_id]
    for guest in night.guests.values():
        guest.partners = [COMPUTER if each == user_id else each for each in guest.partners]
    for letter in night.letters:
        letter.user_ids = [each for each in letter.user_ids if each != user_id]


def forget(txn: Transaction, user_id: int) -> None:
    for night in nights.naming(txn.db, user_id):
        _remove(night, user_id)
        if night.organiser_id == user_id:
            night.organiser_id = None
        record.save(txn, night)
