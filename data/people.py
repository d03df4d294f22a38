"""Queries on people: their preferences, DM channels and standings."""

from dataclasses import dataclass

from data.codec import Codec
from data.records import Preferences
from data.store import Db

_FIRST_MU, _FIRST_SIGMA = 25, 25 / 3


@dataclass(slots=True)
class Standing:
    """One person's record in one server."""

    name: str = ""
    games: int = 0
    wins: int = 0
    computer_games: int = 0
    computer_wins: int = 0
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA

    @property
    def is_rated(self) -> bool:
        """False while their only games were in seats taken over from someone else."""
        return (self.mu, self.sigma) != (_FIRST_MU, _FIRST_SIGMA)

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, on a scale that starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


_PREFERENCES = Codec(Preferences)
_STANDING = Codec(Standing)


def preferences(db: Db, user_id: int) -> Preferences:
    row = db.execute("SELECT preferences FROM people WHERE id = ?", (user_id,)).fetchone()
    return _PREFERENCES.load_or(row and row[0], Preferences())


def save_preferences(db: Db, user_id: int, chosen: Preferences) -> None:
    db.execute(
        """INSERT INTO people VALUES (:user, :chosen, NULL)
            ON CONFLICT (id) DO UPDATE SET preferences = :chosen""",
        {"user": user_id, "chosen": _PREFERENCES.dump(chosen)},
    )


def dm_channel_id(db: Db, user_id: int) -> int | None:
    row = db.execute("SELECT dm_channel_id FROM people WHERE id = ?", (user_id,)).fetchone()
    return row[0] if row else None


def save_dm_channel_id(db: Db, user_id: int, channel_id: int | None) -> None:
    db.execute(
        """INSERT INTO people SELECT :user, NULL, :channel WHERE :user IN (SELECT user_id FROM members)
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


def delete(db: Db, user_id: int) -> None:
    db.execute("DELETE FROM people WHERE id = ?", (user_id,))
    db.execute("DELETE FROM standings WHERE user_id = ?", (user_id,))
