"""A game night's record. As in data/records.py, *_at is on the bot's clock and *_on in Unix time."""

from dataclasses import dataclass, field
from enum import StrEnum

from data.records import Options, Venue

COMPUTER = 0
"""In place of a person's id."""


class Phase(StrEnum):
    UNDATED = "undated"
    """The organiser has yet to answer a question about the time."""
    PLANNED = "planned"
    ROUND = "round"
    BREAK = "break"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    TOO_FEW = "too_few"
    MISSED = "missed"


class Topic(StrEnum):
    REMINDER = "reminder"
    SEATS = "seats"
    OUTCOME = "outcome"
    CHANNEL_NOT_ALLOWED = "channel_not_allowed"


@dataclass(slots=True)
class Guest:
    name: str
    is_here: bool = False
    rounds_played: int = 0
    points: int = 0
    progress: int = 0
    partners: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Letter:
    """A message that is sent once. It is stored with the step that calls for it, and dropped once sent."""

    topic: Topic
    nonce: str
    channel_id: int
    user_ids: list[int] = field(default_factory=list)
    silent: bool = False
    page: int = 0


@dataclass(slots=True, repr=False)
class Night:
    id: int
    venue: Venue
    options: Options
    organiser_id: int | None
    rounds: int
    minutes: int
    weekly: bool = False
    phase: Phase = Phase.UNDATED
    revision: int = 0
    typed_time: str = ""
    """Kept until the organiser has said which zone it is in."""
    zone: str = ""
    local_start: str = ""
    """As announced, on that zone's clocks. The next week's is worked out from it."""
    starts_on: float = 0
    ended_on: float | None = None
    is_reminded: bool = False
    empty_weeks: int = 0
    guests: dict[int, Guest] = field(default_factory=dict)
    round_number: int = 0
    phase_ends_at: float = 0
    """Of a round or a break or, from the reminder on, of the wait for the start."""
    playing: list[int] = field(default_factory=list)
    """This round's tables that have yet to be scored."""
    returning: list[int] = field(default_factory=list)
    """Those who have asked, during this round, to play the next."""
    thread_ids: list[int] = field(default_factory=list)
    lost_thread_ids: list[int] = field(default_factory=list)
    tables_seated: int = 0
    letters: list[Letter] = field(default_factory=list)
    post_id: int | None = None
    post_digest: str = ""
    wants_event: bool = False
    event_id: int | None = None
    event_starts_on: float = 0

    @property
    def here(self) -> list[int]:
        return [user_id for user_id, guest in self.guests.items() if guest.is_here]

    @property
    def is_under_way(self) -> bool:
        return self.phase in (Phase.ROUND, Phase.BREAK)
