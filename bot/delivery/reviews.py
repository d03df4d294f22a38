"""Analysing finished games in a worker process, one at a time."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.delivery.drawing import analyse
from bot.delivery.responses import Responder
from bot.delivery.shares import Shares
from bot.tables import reviews
from bot.tables.service import Tables
from data import tables
from data.records import Table
from engine.review import Request, Review

_MOST_KEPT = 50


class Reviews:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._shares = Shares(of_reviews=True)
        self._thread = ThreadPoolExecutor(1, "reviews")
        self._kept: dict[object, Review] = {}
        """So that a review's own buttons answer at once. It names nobody."""

    async def of(self, table: Table, user_id: int, answer: Responder, *, thinking: bool = False) -> Review:
        sittings = reviews.sittings_of(table, user_id)
        key = table.id, table.secret, sittings
        if key in self._kept:
            return self._kept[key]
        with self._shares.take(user_id, table.venue.server_id):
            await answer.defer(thinking=thinking)
            position, log = table.dealt.position, await self._tables.read(tables.read_log, table.id)
            review = await asyncio.get_running_loop().run_in_executor(
                self._thread, analyse, Request(position.rules, position.colours, log, sittings)
            )
            await self._tables.store.write(lambda db: reviews.count(db, table, user_id, review))
        self._kept[key] = review
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return review

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
