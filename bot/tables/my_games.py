"""One person's tables."""

from bot.tables import turns
from bot.tables.moment import Moment, Person
from data import tables
from data.records import Status, Table
from data.store import Db
from engine import Action


def waiting_first(db: Db, user_id: int) -> list[Table]:
    """Those that have waited longest for them, then other games, then lobbies."""
    return sorted(
        tables.seating(db, user_id),
        key=lambda table: (not table.awaits(user_id), table.status is Status.LOBBY, table.turn_began_at),
    )


def play(table: Table, moment: Moment, person: Person, turn: int, action: Action) -> Table | None:
    """As `turns.play`. Returns another game that is waiting for them."""
    turns.play(table, moment, person, turn, action)
    waiting = [each for each in tables.other_seats(moment.db, person.id, table.id) if each.awaits(person.id)]
    return min(waiting, key=lambda each: each.turn_began_at, default=None)


def to_go_back_to(db: Db, user_id: int) -> list[Table]:
    """Games with no channel in which the computer has their seat, or is keeping it."""
    return [
        table
        for table in tables.without_channel(db, user_id, 100)
        if table.status is Status.PLAYING
        and (past := table.participant(user_id))
        and (table.seat(past.colour).vacant or (past.left_at is None and table.seat(past.colour).away))
    ]
