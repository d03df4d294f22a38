"""What an answer put in front of an audience, so that delivery need not send it again."""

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

    def doubted(self) -> "Receipt":
        return self._replace(shown=Shown())

    def apply_to(self, post: Post) -> None:
        """Applying it twice does no harm."""
        if self.message_id == post.message_id:
            if not self.is_new:
                post.shown = replace(post.shown, digest=self.shown.digest)
        elif self.is_new and self.message_id > (post.message_id or 0):
            post.litter += [post.message_id] if post.message_id else []
            post.channel_id, post.message_id, post.shown = self.channel_id, self.message_id, self.shown
        elif self.is_new and self.message_id not in post.litter:
            post.litter.append(self.message_id)

    def store(self, db: Db, table_id: int) -> None:
        post = posts.of_table(db, table_id).get(self.audience, Post())
        self.apply_to(post)
        posts.save(db, table_id, self.audience, post)
