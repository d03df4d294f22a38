"""What every change to a table is given."""

from dataclasses import dataclass

from data.store import Db
from engine import Shuffle


@dataclass(frozen=True)
class Moment:
    db: Db
    now: float
    wall: float
    shuffle: Shuffle


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    moderator: bool = False
    in_dm: bool = False
    username: str = ""
    """Unique on Discord, unlike the name."""


class Refusal(Exception):
    """Undoes the change. Its text goes privately to whoever asked, and never to a log."""
