"""Queries on people: their preferences, DM channels and standings."""

from data.codec import Codec
from data.records import Preferences
from data.records import Standing as Standing
from data.store import Db

_PREFERENCES = Codec(Preferences)
_STANDING = Codec(Standing)


def preferences(db: Db, user_id: int) -> Preferences:
    row = db.execute("SELECT preferences FROM people WHERE id = ?", (user_id,)).fetchone()
    return _PREFERENCES.load_or(row and row[0], Preferences())


def save_preferences(db: Db, user_id: int, chosen: Preferences) -> None:
    db.execute(
        """INSERT INTO people (id, preferences) VALUES (:user, :chosen)
            ON CONFLICT (id) DO UPDATE SET preferences = :chosen""",
        {"user": user_id, "chosen": _PREFERENCES.dump(chosen)},
    )


def dm_channel_id(db: Db, user_id: int) -> int | None:
    row = db.execute("SELECT dm_channel_id FROM people WHERE id = ?", (user_id,)).fetchone()
    return row[0] if row else None


def save_dm_channel_id(db: Db, user_id: int, channel_id: int | None) -> None:
    db.execute(
        """INSERT INTO people (id, dm_channel_id)
            SELECT :user, :channel WHERE :user IN (SELECT user_id FROM members)
            ON CONFLICT (id) DO UPDATE SET dm_channel_id = :channel""",
        {"user": user_id, "channel": channel_id},
    )


def standing(db: Db, server_id: int, user_id: int) -> Standing:
    query = "SELECT standing FROM standings WHERE server_id = ? AND user_id = ?"
    row = db.execute(query, (server_id, user_id)).fetchone()
    return _STANDING.load_or(row and row[0], Standing())


def standings(db: Db, server_id: int) -> dict[int, Standing]:
    rows = db.execute("SELECT user_id, standing FROM standings WHERE server_id = ?", (server_id,))
    return {user_id: _STANDING.load_or(text, Standing()) for user_id, text in rows}


def save_standing(db: Db, server_id: int, user_id: int, record: Standing) -> None:
    db.execute(
        "INSERT OR REPLACE INTO standings VALUES (?, ?, ?)", (server_id, user_id, _STANDING.dump(record))
    )


def wrong_codes_since(db: Db, user_id: int, when: float) -> int:
    query = "SELECT count(*) FROM wrong_codes WHERE user_id = ? AND tried_on > ?"
    return int(db.execute(query, (user_id, when)).fetchone()[0])


def note_wrong_code(db: Db, user_id: int, when: float) -> None:
    db.execute("INSERT INTO wrong_codes VALUES (?, ?)", (user_id, when))


def delete(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM people WHERE id = ?", (user_id,))
    for named_in in ("standings", "results", "skill", "wrong_codes", "saved_rules"):
        db.execute(f"DELETE FROM {named_in} WHERE user_id = ?", (user_id,))
