"""Rules that a person or a server has kept under a name."""

from typing import NamedTuple

from data.codec import Codec
from data.records import Options
from data.store import Db

_OPTIONS = Codec(Options)


class Saved(NamedTuple):
    name: str
    options: Options
    server_id: int | None = None
    """None where it is a person's own."""


def of(db: Db, user_id: int, server_id: int | None) -> list[Saved]:
    """The person's saved rules, and then the server's."""
    rows = db.execute(
        "SELECT name, options, server_id FROM saved_rules WHERE user_id = ? OR server_id = ? ORDER BY "
        "server_id, key",
        (user_id, server_id),
    )
    return [Saved(name, _OPTIONS.load_or(options, Options()), owner) for name, options, owner in rows]


def save(db: Db, user_id: int, saved: Saved) -> None:
    owner = (None, saved.server_id) if saved.server_id else (user_id, None)
    row = (*owner, saved.name.casefold(), saved.name, _OPTIONS.dump(saved.options))
    db.execute("INSERT OR REPLACE INTO saved_rules VALUES (?, ?, ?, ?, ?)", row)


def delete(db: Db, user_id: int, saved: Saved) -> None:
    owner = (None, saved.server_id) if saved.server_id else (user_id, None)
    db.execute(
        "DELETE FROM saved_rules WHERE user_id IS ? AND server_id IS ? AND key = ?",
        (*owner, saved.name.casefold()),
    )
