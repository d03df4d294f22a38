"""Queries on people: their preferences, tips, DM channels and standings."""

from data.codec import Codec
from data.records import Preferences
from data.records import Standing as Standing
from data.results import FRIENDLY
from data.store import Db
from engine import DEFAULT_GAME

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


def tips_seen(db: Db, user_id: int) -> set[str]:
    row = db.execute("SELECT tips_seen FROM people WHERE id = ?", (user_id,)).fetchone()
    return set(row[0].split()) if row else set()


def save_tips_seen(db: Db, user_id: int, seen: set[str]) -> None:
    db.execute(
        """INSERT INTO people (id, tips_seen) VALUES (:user, :seen)
            ON CONFLICT (id) DO UPDATE SET tips_seen = :seen""",
        {"user": user_id, "seen": " ".join(sorted(seen))},
    )


def has_finished(db: Db, user_id: int, game: str) -> bool:
    """In any server. Games from before results were kept show only in standings, and were all of one kind."""
    if db.execute("SELECT 1 FROM results WHERE user_id = ? AND game = ?", (user_id, game)).fetchone():
        return True
    if game != DEFAULT_GAME:
        return False
    rows = db.execute("SELECT standing FROM standings WHERE user_id = ?", (user_id,))
    records = [_STANDING.load_or(text, Standing()) for (text,) in rows]
    query = "SELECT count(*) FROM results WHERE user_id = ? AND kind != ?"
    with_results = int(db.execute(query, (user_id, FRIENDLY)).fetchone()[0])
    return sum(each.games + each.computer_games for each in records) > with_results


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
    for named_in in ("daily_games", "daily_scores", "daily_players"):
        db.execute(f"DELETE FROM {named_in} WHERE user_id = ?", (user_id,))
