"""Analysing finished games in a worker process, one at a time."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.delivery.transport.responses import Responder
from bot.delivery.workers.drawing import DrawingFailed, analyse
from bot.delivery.workers.fair_queue import FairQueue
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.results import reviews
from bot.tables.runtime.service import Tables
from data import tables
from data.errors import StorageError
from data.records import Table
from engine.review import Request, Review

log = logging.getLogger(__name__)

_MOST_KEPT = 50


class Reviews:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._queue = FairQueue(of_reviews=True)
        self._thread = ThreadPoolExecutor(1, "reviews")
        self._kept: dict[object, Review | None] = {}
        """So that a review's own buttons answer at once. It names nobody. None was too costly."""

    async def of(self, table: Table, user_id: int, answer: Responder, *, thinking: bool = False) -> Review:
        sittings = reviews.sittings_of(table, user_id)
        key = table.id, table.secret, sittings
        if key not in self._kept:
            with self._queue.take(user_id, table.venue.server_id):
                await answer.defer(thinking=thinking)
                position, entries = table.dealt.position, await self._tables.read(tables.read_log, table.id)
                made = await self._analyse(Request(position.rules, position.colours, entries, sittings))
                if made:
                    await self._count(table, user_id, made)
            self._kept[key] = made
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        if (review := self._kept[key]) is None:
            raise Refusal(Reason.REVIEW_TOO_COSTLY)
        return review

    async def _analyse(self, request: Request) -> Review | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, analyse, request)
        except DrawingFailed as failure:
            if isinstance(failure.__cause__, TimeoutError):
                return None
            raise Refusal(Reason.REVIEW_STOPPED) from failure

    async def _count(self, table: Table, user_id: int, review: Review) -> None:
        try:
            await self._tables.store.write(lambda db: reviews.count(db, table, user_id, review))
        except StorageError as error:
            log.warning("table %d: a review is shown, but not counted in the stats: %s", table.id, error)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
