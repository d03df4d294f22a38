"""Queries on servers: their settings, each channel's last rules, and whether the bot is still there."""

from data.codec import Codec
from data.records import Options
from data.records import ServerSettings as ServerSettings
from data.store import Db

_SETTINGS = Codec(ServerSettings)
_OPTIONS = Codec(Options)


def settings(db: Db, server_id: int) -> ServerSettings:
    row = db.execute("SELECT settings FROM servers WHERE id = ?", (server_id,)).fetchone()
    return _SETTINGS.load_or(row and row[0], ServerSettings())


def mark_present(db: Db, server_id: int) -> None:
    db.execute(
        "INSERT INTO servers (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed_on = NULL", (server_id,)
    )


def claim_greeting(db: Db, server_id: int) -> bool:
    """True only once."""
    mark_present(db, server_id)
    return bool(
        db.execute("UPDATE servers SET greeted = 1 WHERE id = ? AND NOT greeted", (server_id,)).rowcount
    )


def is_removed(db: Db, server_id: int) -> bool:
    query = "SELECT 1 FROM servers WHERE id = ? AND removed_on IS NOT NULL"
    return db.execute(query, (server_id,)).fetchone() is not None


def mark_removed(db: Db, server_id: int, when: float) -> None:
    db.execute("UPDATE servers SET removed_on = ? WHERE id = ? AND removed_on IS NULL", (when, server_id))


def presence(db: Db) -> dict[int, bool]:
    """Each server with stored data, and whether the bot was in it when last heard of."""
    return {
        server_id: bool(present)
        for server_id, present in db.execute("SELECT id, removed_on IS NULL FROM servers WHERE id != 0")
    }


def allowed_channels(db: Db) -> dict[int, frozenset[int]]:
    """For each server that keeps its games to some channels."""
    rows = db.execute("SELECT id, settings FROM servers WHERE settings IS NOT NULL")
    found = {server_id: _SETTINGS.load_or(text, ServerSettings()).channel_ids for server_id, text in rows}
    return {server_id: channel_ids for server_id, channel_ids in found.items() if channel_ids}


def save_settings(db: Db, server_id: int, chosen: ServerSettings) -> None:
    mark_present(db, server_id)
    db.execute("UPDATE servers SET settings = ? WHERE id = ?", (_SETTINGS.dump(chosen), server_id))


def last_options(db: Db, channel_id: int) -> Options | None:
    row = db.execute("SELECT options FROM channel_options WHERE channel_id = ?", (channel_id,)).fetchone()
    return _OPTIONS.load_or(row[0], Options()) if row else None


def save_last_options(db: Db, server_id: int, channel_id: int, options: Options) -> None:
    query = "INSERT OR REPLACE INTO channel_options VALUES (?, ?, ?)"
    db.execute(query, (channel_id, server_id, _OPTIONS.dump(options)))


def clear_last_options(db: Db, server_id: int) -> None:
    db.execute("DELETE FROM channel_options WHERE server_id = ?", (server_id,))
