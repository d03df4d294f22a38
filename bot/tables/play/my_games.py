"""One person's tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.tables.core.transaction import Person, Transaction
from bot.tables.play import turns
from data import posts, tables
from data.records import Played, PlayedBy, Status, Table
from data.store import Db
from engine import Action


@dataclass(frozen=True)
class InMind:
    """What a person may be thinking of as they type a play in some place."""

    person: Person
    games: Sequence[Table]
    """All that they are playing, anywhere."""
    seen_id: int | None
    """The table whose hand they last saw in this place."""
    seen_turn: int | None
    """None if that hand is always kept current."""
    forgotten_before: float = 0
    """When the bot started, if they have seen no hand here since. They may have seen any before."""

    def _may_have_seen(self, table: Table) -> bool:
        return self.person.in_server and (table.started_on or 0) < self.forgotten_before

    def _last_turn(self, table: Table) -> tuple[int, Played] | None:
        seat = table.seat_of(self.person.id)
        own = [each for each in table.recent_turns if seat and each[1].move.colour == seat.colour]
        return own[-1] if own else None

    def _timed_out(self, table: Table) -> bool:
        seat, last = table.seat_of(self.person.id), self._last_turn(table)
        return bool(seat and seat.missed) or (last is not None and last[1].by is PlayedBy.TIMEOUT)

    def could_mean(self, likely: Sequence[Table]) -> list[Table]:
        """Those games, any that they may have seen last and, outside a server, any that timed them out."""
        others = [
            table
            for table in self.games
            if table.id == self.seen_id
            or self._may_have_seen(table)
            or (not self.person.in_server and self._timed_out(table))
        ]
        return [*likely, *(table for table in others if all(table.id != each.id for each in likely))]

    def is_behind(self, table: Table) -> bool:
        """Whether a card has gone from the hand that they last saw or, outside a server, its game has."""
        if not self.person.in_server and self.seen_id not in (None, *(each.id for each in self.games)):
            return True
        if self._may_have_seen(table) and self._timed_out(table):
            return True
        last = self._last_turn(table)
        return (
            table.id == self.seen_id
            and self.seen_turn is not None
            and last is not None
            and self.seen_turn <= last[0]
        )


def in_mind(db: Db, person: Person, answered: tuple[int, int] | None, up_since: float = 0) -> InMind:
    """`answered` is the table and the turn last shown to them in this place, which a restart forgets."""
    games = [table for table in tables.seating(db, person.id) if table.status is Status.PLAYING]
    seen_id, seen_turn = answered or (None, None)
    in_dm = posts.dms_oldest_first(db, person.id, [table.id for table in games]) if person.in_dm else []
    if answered is None and in_dm:
        seen_id = in_dm[-1]
    return InMind(
        person, games, seen_id, None if seen_id in in_dm else seen_turn, 0 if answered else up_since
    )


def waiting_first(db: Db, user_id: int) -> list[Table]:
    """Those that have waited longest for them, then other games, then lobbies."""
    return sorted(
        tables.seating(db, user_id),
        key=lambda table: (not table.awaits(user_id), table.status is Status.LOBBY, table.turn_began_at),
    )


def play(table: Table, txn: Transaction, person: Person, turn: int, action: Action) -> Table | None:
    """As `turns.play`. Returns another game that is waiting for them."""
    turns.play(table, txn, person, turn, action)
    waiting = [each for each in tables.other_seats(txn.db, person.id, table.id) if each.awaits(person.id)]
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
