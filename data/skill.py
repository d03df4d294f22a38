"""What each person's choices cost them in each game that they reviewed."""

from typing import NamedTuple

from data.records import Table
from data.store import Db


class Skill(NamedTuple):
    choices: int
    cost: float
    """Weighted by how close the game was, except in rows from before reviews stated accuracy."""


def save(db: Db, table: Table, user_id: int, skill: Skill) -> None:
    """Unless they were forgotten, or the table was deleted, while the review was being made."""
    db.execute(
        """INSERT OR REPLACE INTO skill SELECT ?, table_id, user_id, ?, ?, ?
            FROM members WHERE table_id = ? AND user_id = ?""",
        (table.venue.server_id, table.ended_on, *skill, table.id, user_id),
    )


def latest(db: Db, server_id: int, user_id: int, most: int) -> list[Skill]:
    """The last game to end comes first."""
    rows = db.execute(
        "SELECT choices, cost FROM skill WHERE user_id = ? AND server_id = ? ORDER BY ended_on DESC LIMIT ?",
        (user_id, server_id, most),
    )
    return [Skill(*row) for row in rows]
