"""Queries on the languages that people and servers read."""

from typing import NamedTuple

from data import people, servers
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


def of_server(db: Db, server_id: int) -> Language:
    row = db.execute("SELECT discord_language FROM servers WHERE id = ?", (server_id,)).fetchone()
    return Language(servers.settings(db, server_id).language, (row and row[0]) or ENGLISH)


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
