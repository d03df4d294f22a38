"""Queries on the daily deal: each person's tries, who played from which server, and the servers' posts.

A day is a UTC day, counted from 1970.
"""

from typing import NamedTuple

from data import servers
from data.codec import Codec
from data.errors import DamagedRecord
from data.records import Table
from data.store import Db

_TABLE = Codec(Table)


class Mistake(NamedTuple):
    table: Table
    """As it stood before the choice."""
    code: str
    cost: float


class Try(NamedTuple):
    day: int
    table: Table
    grades: str = ""
    """A letter for each choice so far: good, slip or blunder."""
    cost: float = 0
    costliest: Mistake | None = None
    score: int | None = None
    """None until it is finished."""


class Placing(NamedTuple):
    user_id: int
    name: str
    score: int


def secret(db: Db) -> str:
    return str(db.execute("SELECT daily_secret FROM heartbeat").fetchone()[0])


def try_of(db: Db, user_id: int, day: int) -> Try | None:
    """None too if the game is damaged, or has been deleted and only its score is left."""
    row = db.execute(
        """SELECT state, grades, cost, score, costliest_state, costliest_code, costliest_cost
            FROM daily_games WHERE user_id = ? AND day = ?""",
        (user_id, day),
    ).fetchone()
    if row is None:
        return None
    state, grades, cost, score, before, *mistake = row
    try:
        costliest = Mistake(_TABLE.load(before), *mistake) if before else None
        return Try(day, _TABLE.load(state), grades, cost, costliest, score)
    except DamagedRecord:
        return None


def begin(db: Db, user_id: int, fresh: Try) -> None:
    """Unless they already have a try on that day. A damaged one is replaced, and any score from it stands."""
    if try_of(db, user_id, fresh.day) is None:
        db.execute(
            "INSERT OR REPLACE INTO daily_games (user_id, day, state) VALUES (?, ?, ?)",
            (user_id, fresh.day, _TABLE.dump(fresh.table)),
        )


def advance(db: Db, user_id: int, before: Try, after: Try) -> bool:
    """False, with nothing saved, if the stored try is no longer `before`."""
    worst = after.costliest
    mistake = (_TABLE.dump(worst.table), worst.code, worst.cost) if worst else (None, None, None)
    progress = _TABLE.dump(after.table), after.grades, after.cost, after.score
    saved = db.execute(
        """UPDATE daily_games SET state = ?, grades = ?, cost = ?, score = ?,
            costliest_state = ?, costliest_code = ?, costliest_cost = ?
            WHERE user_id = ? AND day = ? AND grades = ?""",
        (*progress, *mistake, user_id, before.day, before.grades),
    ).rowcount
    if saved and after.score is not None:
        db.execute("INSERT OR IGNORE INTO daily_scores VALUES (?, ?, ?)", (user_id, after.day, after.score))
    return bool(saved)


def scores(db: Db, user_id: int) -> dict[int, int]:
    """By day, the latest first."""
    return dict(
        db.execute("SELECT day, score FROM daily_scores WHERE user_id = ? ORDER BY day DESC", (user_id,))
    )


def note_player(db: Db, server_id: int, day: int, user_id: int, name: str) -> None:
    servers.mark_present(db, server_id)
    db.execute("INSERT OR REPLACE INTO daily_players VALUES (?, ?, ?, ?)", (server_id, day, user_id, name))


def placings(db: Db, server_id: int, day: int) -> list[Placing]:
    """Those who played from that server and have finished, the best first."""
    rows = db.execute(
        """SELECT user_id, name, score FROM daily_players JOIN daily_scores USING (user_id, day)
            WHERE server_id = ? AND day = ? ORDER BY score DESC, name""",
        (server_id, day),
    )
    return [Placing(*row) for row in rows]


def channel(db: Db, server_id: int) -> int | None:
    row = db.execute("SELECT channel_id FROM daily_posts WHERE server_id = ?", (server_id,)).fetchone()
    return row[0] if row else None


def set_channel(db: Db, server_id: int, channel_id: int, today: int) -> None:
    servers.mark_present(db, server_id)
    db.execute(
        """INSERT INTO daily_posts (server_id, channel_id, chosen_day) VALUES (:server, :channel, :today)
            ON CONFLICT (server_id) DO UPDATE SET channel_id = :channel, chosen_day = :today""",
        {"server": server_id, "channel": channel_id, "today": today},
    )


def clear_channel(db: Db, server_id: int) -> None:
    """The row stays, so that turning the post off and on again doesn't repeat the day's."""
    db.execute("UPDATE daily_posts SET channel_id = NULL WHERE server_id = ?", (server_id,))


def posts_owed(db: Db, today: int, active_since: int) -> list[tuple[int, int]]:
    """The server and channel of each, where someone has played, or chosen the channel, since that day."""
    return db.execute(
        """SELECT server_id, channel_id FROM daily_posts AS post JOIN servers ON servers.id = server_id
            WHERE channel_id IS NOT NULL AND posted_day < :today AND removed_on IS NULL
            AND (chosen_day >= :since OR EXISTS (
                SELECT 1 FROM daily_players WHERE server_id = post.server_id AND day >= :since))""",
        {"today": today, "since": active_since},
    ).fetchall()


def note_posting(db: Db, server_id: int, day: int) -> bool:
    """True if it isn't the day's first attempt. `posted_day` is negative until the post is sent."""
    query = "UPDATE daily_posts SET posted_day = :mark WHERE server_id = :server AND posted_day != :mark"
    return not db.execute(query, {"mark": -day, "server": server_id}).rowcount


def doubt_posts(db: Db, today: int) -> None:
    """After a restore, today's post may be there already, as after any earlier attempt."""
    db.execute("UPDATE daily_posts SET posted_day = ? WHERE posted_day < ?", (-today, today))


def note_posted(db: Db, server_id: int, day: int) -> None:
    db.execute("UPDATE daily_posts SET posted_day = ? WHERE server_id = ?", (day, server_id))
