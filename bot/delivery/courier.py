"""Deciding when each table is delivered, and keeping out of the way of answers to interactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field

from bot.delivery.limiter import Limiter
from bot.delivery.painter import Painter
from bot.delivery.panels import Panels
from bot.delivery.receipts import Receipt
from bot.delivery.reconcile import Means, Reconciliation
from bot.delivery.rest import Rest
from bot.tables.clock import MINUTE
from bot.tables.service import Tables
from bot.workers import Workers
from data import posts, servers, tables
from data.errors import StorageError
from data.posts import Post
from data.records import Table
from data.store import Db

log = logging.getLogger(__name__)

STALLED_AFTER = 3 * MINUTE
_LONGEST_HOLD = 4
"""An answer that takes longer has probably hung, and must not hold up its table."""
_STARTING_AT_ONCE = 7
_STARTING_LASTS = 0.2
"""A backlog is let in a few tables at a time. One that is waiting on Discord soon stops counting."""
_FEW_ANSWERS = 4
_WAIT_PER_ANSWER = 0.004
_LONGEST_WAIT = 0.08
"""Still admits tables as fast as Discord's own limit could serve them."""


@dataclass(eq=False)
class Hold:
    table_id: int
    since: float
    receipts: list[Receipt] = field(default_factory=list)
    edited_meanwhile: set[int] = field(default_factory=set)


class Courier:
    def __init__(
        self, service: Tables, rest: Rest, limiter: Limiter, painter: Painter, panels: Panels
    ) -> None:
        self._service = service
        self._limiter = limiter
        self._means = Means(service, rest, painter, panels, self._on_edited)
        self._holds: dict[int, list[Hold]] = {}
        self._held_back: set[int] = set()
        self._receipts: dict[int, list[Receipt]] = {}
        self._failing: dict[int, int] = {}
        """The server of each table that is waiting to retry."""
        self._retry_now: set[int] = set()
        self._starting = asyncio.Semaphore(_STARTING_AT_ONCE)
        self._no_progress_since: float | None = None
        self.workers = Workers(self._deliver, service.clock, log)
        service.listeners.append(lambda table: self._request(table.id))

    @property
    def stalled(self) -> bool:
        """Whether there has long been something to deliver, and nothing has got through."""
        since = self._no_progress_since
        return since is not None and self._service.clock.now() - since > STALLED_AFTER

    async def tick(self) -> None:
        now = self._service.clock.now()
        for table_id in await self._service.store.read(lambda db: tables.ids_to_deliver(db, now)):
            if not self._is_held(table_id):
                self.workers.start(table_id)

    def retry(self, *, table_id: int | None = None, server_id: int | None = None) -> None:
        """Cut a backoff short, on a sign that its cause has gone."""
        for failing, its_server in self._failing.items():
            if failing == table_id or its_server == server_id:
                self._retry_now.add(failing)
                self._request(failing)

    @contextmanager
    def hold(self, table_id: int) -> Iterator[Hold]:
        """Put off a table's delivery while an interaction is answered, since the answer may do part of it."""
        hold = Hold(table_id, self._service.clock.now())
        self._holds.setdefault(table_id, []).append(hold)
        try:
            yield hold
        finally:
            self._holds[table_id].remove(hold)
            for receipt in hold.receipts:
                crossed = receipt.audience in hold.edited_meanwhile and not receipt.is_new
                self._receipts.setdefault(table_id, []).append(receipt.doubted() if crossed else receipt)
                self._held_back.add(table_id)
            if not self._holds[table_id]:
                del self._holds[table_id]
            if table_id in self._held_back:
                self._held_back.discard(table_id)
                self._request(table_id)

    async def keep(self, hold: Hold, receipt: Receipt) -> None:
        """A new message is stored at once too, or a crash during a backlog would orphan it."""
        hold.receipts.append(receipt)
        if receipt.is_new:
            with suppress(StorageError):
                await self._service.store.write(lambda db: receipt.store(db, hold.table_id), durable=False)

    def _is_held(self, table_id: int) -> bool:
        now = self._service.clock.now()
        return any(now - hold.since < _LONGEST_HOLD for hold in self._holds.get(table_id, ()))

    def _request(self, table_id: int) -> None:
        if self._is_held(table_id):
            self._held_back.add(table_id)
        else:
            self.workers.request(table_id)

    def _on_edited(self, table_id: int, audience: int) -> None:
        """An edit and an answer crossed, and either may have landed last: trust neither."""
        for hold in self._holds.get(table_id, ()):
            hold.edited_meanwhile.add(audience)
        waiting = self._receipts.get(table_id, [])
        waiting[:] = [
            each.doubted() if each.audience == audience and not each.is_new else each for each in waiting
        ]

    @asynccontextmanager
    async def _admitted(self) -> AsyncIterator[None]:
        """Wait for room. When the processor is the limit, boards wait and skip, and answers stay quick."""
        async with self._limiter.admission():
            await self._means.painter.caught_up()
            if (answering := len(self._holds)) > _FEW_ANSWERS:
                await asyncio.sleep(min(answering * _WAIT_PER_ANSWER, _LONGEST_WAIT))
            await self._starting.acquire()
        loop = asyncio.get_running_loop()
        released = loop.create_future()
        released.add_done_callback(lambda _: self._starting.release())
        timer = loop.call_later(_STARTING_LASTS, released.cancel)
        try:
            yield
        finally:
            timer.cancel()
            released.cancel()

    async def _deliver(self, table_id: int) -> None:
        if self._no_progress_since is None:
            self._no_progress_since = self._service.clock.now()
        async with self._admitted():
            await self._reconcile(table_id)

    async def _reconcile(self, table_id: int) -> None:
        self.workers.take_request(table_id)
        if self._is_held(table_id):
            self._held_back.add(table_id)
            self._no_progress_since = None
            return
        # Taken before the read, so that no receipt is newer than the table that it is compared with.
        receipts = list(self._receipts.get(table_id, ()))
        table, known, keep_boards = await self._service.store.read(lambda db: _load(db, table_id))
        self._failing.pop(table_id, None)
        outage = False
        if table is not None:
            delivery = Reconciliation(self._means, table, known, keep_boards=keep_boards)
            for receipt in receipts:
                delivery.adopt(receipt)
            retry_now = table_id in self._retry_now
            self._retry_now.discard(table_id)
            if await delivery.run(retry_now=retry_now) is not None:
                self._failing[table_id] = table.venue.server_id
            outage = delivery.outage
        # Dropped only now that they are stored.
        if later := self._receipts.pop(table_id, [])[len(receipts) :]:
            self._receipts[table_id] = later
        if not outage:
            self._no_progress_since = self._service.clock.now() if len(self.workers) > 1 else None


def _load(db: Db, table_id: int) -> tuple[Table | None, dict[int, Post], bool]:
    table = tables.get(db, table_id)
    keep_boards = table is not None and servers.settings(db, table.venue.server_id).keep_boards
    return table, posts.of_table(db, table_id), keep_boards
