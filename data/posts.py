"""Queries on the messages last posted for a table, in its channel and in each player's DM."""

from collections.abc import Iterable

from data.codec import Codec
from data.records import Pending as Pending
from data.records import Post as Post
from data.records import Shown as Shown
from data.records import Stage as Stage
from data.store import Db

CHANNEL = 0
"""The audience of a table's channel. Any other audience is a person's id, and means their DM."""
MENTION = -1
"""Also the channel: the short message that alerts someone where the board is edited in place."""


_POST = Codec(Post)


def of_table(db: Db, table_id: int) -> dict[int, Post]:
    rows = db.execute("SELECT audience, post FROM posts WHERE table_id = ?", (table_id,))
    return {audience: _POST.load_or(post, Post()) for audience, post in rows}


def dms_oldest_first(db: Db, user_id: int, table_ids: Iterable[int]) -> list[int]:
    """Those of the tables that have a message in the person's DM. Discord's ids sort by time."""
    sent = {each: of_table(db, each).get(user_id, Post()).message_id or 0 for each in table_ids}
    return sorted((each for each in sent if sent[each]), key=sent.__getitem__)


def save(db: Db, table_id: int, audience: int, post: Post) -> None:
    # Delivery runs beside everything else, so its table or its person may just have been deleted.
    db.execute(
        """INSERT OR REPLACE INTO posts SELECT id, :audience, :post FROM tables WHERE id = :table
            AND (:audience <= 0 OR :audience IN (SELECT user_id FROM members WHERE table_id = :table))""",
        {"table": table_id, "audience": audience, "post": _POST.dump(post)},
    )


def delete(db: Db, table_id: int, audience: int) -> None:
    db.execute("DELETE FROM posts WHERE table_id = ? AND audience = ?", (table_id, audience))
