"""A queue for slow work, in which no person or server can take all the places."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.tables.core.refusal import Reason, Refusal
from data.records import NO_SERVER

MOST_FOR_A_SERVER = 3
MOST_IN_ALL = 100


class FairQueue:
    def __init__(self, *, of_reviews: bool = False) -> None:
        self._of_reviews = of_reviews
        """Whether the work is reviews or replays, for the wording of a refusal."""
        self._waiting: dict[int, int] = {}
        """Each person who has a place, and the server that it is for."""

    @contextmanager
    def take(self, user_id: int, server_id: int) -> Iterator[None]:
        if user_id in self._waiting:
            raise Refusal(Reason.OWN_REVIEW_UNDER_WAY if self._of_reviews else Reason.OWN_REPLAY_UNDER_WAY)
        # People at tables with no channel have nothing to do with each other.
        from_server = 0 if server_id == NO_SERVER else Counter(self._waiting.values())[server_id]
        if len(self._waiting) >= MOST_IN_ALL or from_server >= MOST_FOR_A_SERVER:
            raise Refusal(Reason.REVIEWS_BUSY if self._of_reviews else Reason.REPLAYS_BUSY)
        self._waiting[user_id] = server_id
        try:
            yield
        finally:
            del self._waiting[user_id]
