"""The bot's clock and connection status, stored for a restart and the health check to read."""

from typing import NamedTuple

from data.store import Db


class Heartbeat(NamedTuple):
    clock: float
    connected_on: float | None
    """When Discord's gateway was last heard from."""
    delivery_stalled: bool
    saved_on: float | None = None
    delivery_fault: str = ""


def read(db: Db) -> Heartbeat:
    clock, connected_on, stalled, saved_on, fault = db.execute(
        "SELECT clock, connected_on, delivery_stalled, saved_on, delivery_fault FROM heartbeat"
    ).fetchone()
    return Heartbeat(clock, connected_on, bool(stalled), saved_on, fault)


def save(db: Db, beat: Heartbeat) -> None:
    db.execute(
        """UPDATE heartbeat SET clock = max(clock, ?), connected_on = ?, delivery_stalled = ?,
            saved_on = ?, delivery_fault = ?""",
        beat,
    )


def save_clock(db: Db, now: float) -> None:
    db.execute("UPDATE heartbeat SET clock = max(clock, ?)", (now,))


def take_restored(db: Db) -> bool:
    """Whether this file is a backup whose players have yet to be told. True only once."""
    return bool(db.execute("UPDATE heartbeat SET restored = 0 WHERE restored").rowcount)
