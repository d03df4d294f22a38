"""What every change to a table is given: the open transaction and, for a person's action, who they are."""

from dataclasses import dataclass
from enum import Enum, auto

from data.store import Db
from engine import Shuffle


@dataclass(frozen=True)
class Transaction:
    """The open database, and the time at which the change happens."""

    db: Db
    now: float
    """On the bot's clock."""
    wall: float
    """In Unix time."""
    shuffle: Shuffle


class PlaceKind(Enum):
    """Where somebody is acting from. Only the bot's DM is private: a group DM has no server either."""

    SERVER = auto()
    BOT_DM = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    moderator: bool = False
    in_dm: bool = False
    """Short for a place of BOT_DM."""
    username: str = ""
    """Unique on Discord, unlike the name."""
    place: PlaceKind = PlaceKind.SERVER

    def __post_init__(self) -> None:
        if self.in_dm or self.place is PlaceKind.BOT_DM:
            object.__setattr__(self, "in_dm", True)
            object.__setattr__(self, "place", PlaceKind.BOT_DM)

    @property
    def in_server(self) -> bool:
        return self.place is PlaceKind.SERVER
