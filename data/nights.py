"""Queries on game nights. One whose record is damaged is passed over, as if it were gone."""

import logging
from contextlib import suppress

from data.codec import Codec
from data.errors import DamagedRecord
from data.night_records import Night, Phase
from data.store import Db

log = logging.getLogger(__name__)

_NIGHT = Codec(Night)


def _select(db: Db, clauses: str, *values: object) -> list[Night]:
    found = []
    for (state,) in db.execute(f"SELECT state FROM nights {clauses}", values).fetchall():
        with suppress(DamagedRecord):
            found.append(_NIGHT.load(state))
    return found


def _ids(db: Db, clauses: str, *values: object) -> list[int]:
    return [night_id for (night_id,) in db.execute(f"SELECT id FROM nights {clauses}", values)]


def get(db: Db, night_id: int) -> Night | None:
    return next(iter(_select(db, "WHERE id = ?", night_id)), None)


def coming(db: Db, server_id: int) -> list[Night]:
    """Those that are planned or under way, the earliest first."""
    found = _select(db, "WHERE server_id = ? AND ended_on IS NULL", server_id)
    return sorted(
        (each for each in found if each.phase is not Phase.UNDATED), key=lambda each: each.starts_on
    )


def ended_since(db: Db, server_id: int, when: float) -> list[Night]:
    return _select(db, "WHERE server_id = ? AND ended_on >= ? ORDER BY ended_on", server_id, when)


def naming(db: Db, user_id: int) -> list[Night]:
    """And perhaps a few more, in which the same digits stand for something else."""
    return _select(db, "WHERE instr(state, ?)", str(user_id))


def ids_due(db: Db, now: float, wall: float) -> list[int]:
    return _ids(db, "WHERE due_at <= ? OR due_on <= ?", now, wall)


def ids_under_way(db: Db) -> list[int]:
    return _ids(db, "WHERE due_at IS NOT NULL")


def ids_to_deliver(db: Db, now: float) -> list[int]:
    return _ids(db, "WHERE deliver_at <= ?", now)


def save(db: Db, night: Night, due_at: float | None, due_on: float | None) -> None:
    night.revision += 1
    row = night.id, night.venue.server_id, night.revision, night.ended_on, due_at, due_on, _NIGHT.dump(night)
    db.execute("INSERT OR REPLACE INTO nights VALUES (?, ?, ?, ?, ?, ?, 0, ?)", row)


def save_receipts(db: Db, night: Night) -> None:
    """For what delivery has done, which is no news and changes no deadline."""
    db.execute("UPDATE nights SET state = ? WHERE id = ?", (_NIGHT.dump(night), night.id))


def mark_delivered(db: Db, night: Night, retry_at: float | None) -> None:
    query = "UPDATE nights SET deliver_at = ? WHERE id = ? AND revision = ?"
    db.execute(query, (retry_at, night.id, night.revision))


def set_aside(db: Db, night_id: int, today: float) -> None:
    if db.execute(
        """UPDATE nights SET due_at = NULL, due_on = NULL, deliver_at = NULL, ended_on = coalesce(ended_on, ?)
            WHERE id = ? AND (ended_on IS NULL OR deliver_at IS NOT NULL)""",
        (today, night_id),
    ).rowcount:
        log.error("night %d: its record is damaged. It has been set aside", night_id)


def doubt_posts(db: Db) -> None:
    """After a restore, Discord may show a later state than the receipts say."""
    for night in _select(db, "WHERE ended_on IS NULL"):
        night.post_digest = ""
        if night.phase is Phase.PLANNED:
            night.event_starts_on = 0
        db.execute("UPDATE nights SET state = ?, deliver_at = 0 WHERE id = ?", (_NIGHT.dump(night), night.id))


def delete(db: Db, night_id: int) -> None:
    db.execute("DELETE FROM nights WHERE id = ?", (night_id,))
