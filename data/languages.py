"""Queries on the languages that people and servers read."""

from collections.abc import Iterable
from typing import NamedTuple

from data import people, servers
from data.records import Table
from data.store import Db

ENGLISH = "en"


class Language(NamedTuple):
    chosen: str
    """Empty to follow Discord."""
    in_discord: str

    @property
    def read(self) -> str:
        return self.chosen or self.in_discord


def of_person(db: Db, user_id: int) -> Language:
    row = db.execute("SELECT discord_language FROM people WHERE id = ?", (user_id,)).fetchone()
    if row is None:
        return Language("", ENGLISH)
    return Language(people.preferences(db, user_id).language, row[0] or ENGLISH)


def reported_by_server(db: Db, server_id: int) -> str:
    """Empty unless it is a Community server, since no other can set a language in Discord."""
    row = db.execute("SELECT discord_language FROM servers WHERE id = ?", (server_id,)).fetchone()
    return (row and row[0]) or ""


def of_server(db: Db, server_id: int) -> Language:
    return Language(servers.settings(db, server_id).language, reported_by_server(db, server_id) or ENGLISH)


def chosen_by_server(db: Db, server_id: int) -> str:
    return servers.settings(db, server_id).language or reported_by_server(db, server_id)


def of_table(db: Db, table: Table) -> str:
    """For its public posts: the server's, or else the one that all its people share."""
    seats = table.people or ([table.standing_host] if table.standing_host else [])
    return of_company(db, table.venue.server_id, [seat.user_id for seat in seats])


def of_company(db: Db, server_id: int, user_ids: Iterable[int | None]) -> str:
    if chosen := chosen_by_server(db, server_id):
        return chosen
    read = {of_person(db, each).read for each in user_ids if each}
    return read.pop() if len(read) == 1 else ENGLISH


def note_person(db: Db, user_id: int, in_discord: str) -> None:
    db.execute(
        """INSERT INTO people (id, discord_language) VALUES (:user, :language)
            ON CONFLICT (id) DO UPDATE SET discord_language = :language""",
        {"user": user_id, "language": in_discord},
    )


def note_server(db: Db, server_id: int, in_discord: str) -> None:
    db.execute(
        """INSERT INTO servers (id, discord_language) VALUES (:server, :language)
            ON CONFLICT (id) DO UPDATE SET discord_language = :language""",
        {"server": server_id, "language": in_discord},
    )
