"""The bot's clock and signs of life, stored so that a restart and a health check can read them."""

from typing import NamedTuple

from data.store import Db


class Heartbeat(NamedTuple):
    clock: float
    connected_on: float | None
    delivery_stalled: bool


def read(db: Db) -> Heartbeat:
    clock, connected_on, stalled = db.execute(
        "SELECT clock, connected_on, delivery_stalled FROM heartbeat"
    ).fetchone()
    return Heartbeat(clock, connected_on, bool(stalled))


def save(db: Db, beat: Heartbeat) -> None:
    db.execute("UPDATE heartbeat SET clock = max(clock, ?), connected_on = ?, delivery_stalled = ?", beat)


def save_clock(db: Db, now: float) -> None:
    db.execute("UPDATE heartbeat SET clock = max(clock, ?)", (now,))
