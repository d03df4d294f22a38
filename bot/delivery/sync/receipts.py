"""A record of what an answer has shown, so that delivery need not send it again."""

from dataclasses import replace
from typing import NamedTuple

from data import posts
from data.posts import Post, Shown
from data.store import Db


class Receipt(NamedTuple):
    audience: int
    channel_id: int
    message_id: int
    shown: Shown
    is_new: bool
    revision: int
    """Of the table that it shows."""
    pinged: tuple[int, ...] = ()

    def with_unknown_text(self) -> "Receipt":
        """For a message whose text is not known, since an edit failed or two crossed."""
        return self if self.is_new else self._replace(shown=replace(self.shown, digest=""))

    def apply_to(self, known: dict[int, Post]) -> None:
        """Applying it twice does no harm."""
        post = known.setdefault(self.audience, Post())
        if self.message_id == post.message_id:
            if not self.is_new:
                post.shown = replace(post.shown, digest=self.shown.digest)
                if self.shown.digest:
                    post.shown = replace(
                        post.shown,
                        stage=self.shown.stage,
                        hits_taken=self.shown.hits_taken,
                        asked_at=self.shown.asked_at,
                    )
        elif self.is_new and self.message_id > (post.message_id or 0):
            post.to_delete.extend([post.message_id] if post.message_id else [])
            post.channel_id, post.message_id, post.shown = self.channel_id, self.message_id, self.shown
        elif self.is_new and self.message_id not in post.to_delete:
            post.to_delete.append(self.message_id)
        for user_id in self.pinged:
            known.setdefault(user_id, Post()).alerted = self.shown.post_number

    def store(self, db: Db, table_id: int) -> None:
        known = posts.of_table(db, table_id)
        self.apply_to(known)
        for audience in (self.audience, *self.pinged):
            posts.save(db, table_id, audience, known[audience])
