"""Each person's result in each game, for monthly leaderboards and head-to-head records."""

from typing import NamedTuple

from data.records import Table
from data.store import Db

PEOPLE, FRIENDLY = "people", "friendly"
"""Kinds of game. Any other kind is the level of its computer players."""


class Tally(NamedTuple):
    wins: int
    games: int


def add(db: Db, table: Table, user_id: int, kind: str, side: int, *, won: bool) -> None:
    row = (table.venue.server_id, table.id, user_id, table.ended_on, kind, side, won, table.options.game)
    db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def between(db: Db, server_id: int, start: float, end: float) -> dict[int, tuple[Tally, Tally]]:
    """For each person, among people only and with computer players. Friendlies are left out."""
    rows = db.execute(
        """SELECT user_id, sum(won AND kind = :people), sum(kind = :people),
                sum(won AND kind != :people), sum(kind != :people)
            FROM results WHERE server_id = :server AND ended_on >= :start AND ended_on < :end
            AND kind != :friendly GROUP BY user_id""",
        {"server": server_id, "start": start, "end": end, "people": PEOPLE, "friendly": FRIENDLY},
    )
    return {user_id: (Tally(*counts[:2]), Tally(*counts[2:])) for user_id, *counts in rows}


def by_kind(db: Db, server_id: int, user_id: int, game: str | None = None) -> dict[str, Tally]:
    rows = db.execute(
        """SELECT kind, sum(won), count(*) FROM results
            WHERE user_id = ? AND server_id = ? AND game = coalesce(?, game) GROUP BY kind""",
        (user_id, server_id, game),
    )
    return {kind: Tally(*counts) for kind, *counts in rows}


def by_game(db: Db, server_id: int, user_id: int) -> dict[str, Tally]:
    """Friendlies are left out."""
    rows = db.execute(
        """SELECT game, sum(won), count(*) FROM results
            WHERE user_id = ? AND server_id = ? AND kind != ? GROUP BY game""",
        (user_id, server_id, FRIENDLY),
    )
    return {game: Tally(*counts) for game, *counts in rows}


def head_to_head(db: Db, server_id: int, user_id: int, game: str | None = None) -> dict[int, tuple[int, int]]:
    """For each opponent, most often met first: the games that this person won, and that the opponent did.

    Somebody who was met only in games that neither of them won is left out.
    """
    rows = db.execute(
        """SELECT theirs.user_id, sum(mine.won), sum(theirs.won) FROM results AS mine
            JOIN results AS theirs ON theirs.table_id = mine.table_id AND theirs.side != mine.side
            WHERE mine.user_id = ? AND mine.server_id = ? AND mine.kind != ?
            AND mine.game = coalesce(?, mine.game)
            GROUP BY theirs.user_id HAVING sum(mine.won) + sum(theirs.won) > 0
            ORDER BY count(*) DESC, theirs.user_id""",
        (user_id, server_id, FRIENDLY, game),
    )
    return {opponent: (won, lost) for opponent, won, lost in rows}
