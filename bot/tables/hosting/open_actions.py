"""Which of a running table's actions are open to a player now."""

from bot.tables.core.transaction import Person
from bot.tables.hosting import hosts
from bot.tables.people import presence
from bot.tables.play import turns
from bot.tables.timing import turn_clock
from data.records import Seat, Table


def may_resume(table: Table, person: Person) -> bool:
    """Resuming brings back someone who is away, but doesn't end a holiday."""
    is_here = turns.playing_seat(table, person).holiday_ends_at is None
    return table.pause is not None and (is_here or any(map(turn_clock.is_present, table.people)))


def replaceable(table: Table, person: Person, now: float, channel_id: int | None) -> list[Seat]:
    """A replacement is announced where it is asked for, so that must be the table's channel, if any."""
    is_elsewhere = table.venue.has_channel and channel_id != table.venue.channel_id
    if is_elsewhere or table.night or not hosts.may_host(table, person, now):
        return []
    return [seat for seat in table.people if seat.user_id != person.id and presence.is_idle(table, seat, now)]
