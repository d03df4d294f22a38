"""What each audience of a table has been shown."""

from dataclasses import dataclass, field
from enum import StrEnum

from data.codec import Codec
from data.store import Db

CHANNEL = 0
"""The audience of a table's channel. Any other audience is a person's id, and means their DM."""


class Stage(StrEnum):
    """What a DM is about. A new stage can deserve a new message, since an edit notifies nobody."""

    LOBBY = "lobby"
    HAND = "hand"
    UNSEATED = "unseated"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Shown:
    digest: str = ""
    call: int = -1
    turn: int = 0
    since_turn: int = 0
    """Where the message's list of moves begins."""
    disposable: bool = True
    stage: Stage | None = None


@dataclass(frozen=True, slots=True)
class Pending:
    """A send that Discord may or may not have received."""

    nonce: str
    shown: Shown


@dataclass(slots=True)
class Post:
    channel_id: int | None = None
    message_id: int | None = None
    shown: Shown = Shown()
    pending: Pending | None = None
    litter: list[int] = field(default_factory=list)
    """Replaced messages that are still to be deleted."""
    failures: int = 0
    retry_at: float | None = None
    alerted: int = -1
    """The last call of which this person was notified, here or by a mention."""


_POST = Codec(Post)


def of_table(db: Db, table_id: int) -> dict[int, Post]:
    rows = db.execute("SELECT audience, post FROM posts WHERE table_id = ?", (table_id,))
    return {audience: _POST.load_or(post, Post()) for audience, post in rows}


def save(db: Db, table_id: int, audience: int, post: Post) -> None:
    # Delivery runs beside everything else, so its table or its person may just have been deleted.
    db.execute(
        """INSERT OR REPLACE INTO posts SELECT id, :audience, :post FROM tables WHERE id = :table
            AND (:audience = 0 OR :audience IN (SELECT user_id FROM members WHERE table_id = :table))""",
        {"table": table_id, "audience": audience, "post": _POST.dump(post)},
    )


def delete(db: Db, table_id: int, audience: int) -> None:
    db.execute("DELETE FROM posts WHERE table_id = ? AND audience = ?", (table_id, audience))
