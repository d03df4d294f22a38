"""No game runs on by itself without bound, and the limits hold."""

from collections import Counter

from bot.tables.hosting.lobby import MAX_TABLES_PER_PERSON
from data.records import PlayedBy, Status

MOST_TURNS_UNATTENDED = 3000
"""Several times a whole game."""


class Bounds:
    def __init__(self, stage):
        self._unattended = Counter()

    def breaches(self, now):
        for table in now.astray:
            yield "a game's log leads to the game", f"table {table.id}"
        for table_id, turns in now.turns.items():
            for turn in turns:
                self._unattended[table_id] = (
                    0 if turn.by is PlayedBy.PERSON else self._unattended[table_id] + 1
                )
            if self._unattended[table_id] > MOST_TURNS_UNATTENDED and now.tables[table_id] in now.playing:
                yield "no game runs on by itself", f"table {table_id}"
        open_tables = [each for each in now.tables.values() if each.status is not Status.ENDED]
        at_tables = Counter(
            user_id
            for each in open_tables
            for user_id in {each.host_id, *(seat.user_id for seat in each.people)}
        )
        for user_id, count in at_tables.items():
            if count > MAX_TABLES_PER_PERSON:
                yield "nobody has more tables than the limit", f"{now.name(user_id)} has {count}"
