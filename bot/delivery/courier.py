"""Deciding when each table is delivered."""

import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.delivery.admission import Admission
from bot.delivery.limiter import Limiter
from bot.delivery.painter import Painter
from bot.delivery.panels import Answered, Panels
from bot.delivery.pending import PendingAnswers, Target
from bot.delivery.progress import Progress
from bot.delivery.receipts import Receipt
from bot.delivery.reconcile import Means, Reconciliation
from bot.delivery.rest import Rest
from bot.tables.service import Tables
from bot.workers import Workers
from data import posts, servers, tables
from data.errors import StorageError
from data.posts import Post
from data.records import Table
from data.store import Db

log = logging.getLogger(__name__)


class Courier:
    def __init__(
        self,
        service: Tables,
        rest: Rest,
        limiter: Limiter,
        painter: Painter,
        panels: Panels,
        answers: PendingAnswers,
    ) -> None:
        self._service = service
        self._answers = answers
        self._admission = Admission(limiter, painter, answers)
        self.progress = Progress(service.clock)
        self._means = Means(service, rest, painter, panels, answers, self.progress)
        self._failing: dict[int, int] = {}
        """The server of each table that is waiting to retry."""
        self._retry_now: set[int] = set()
        self.workers = Workers(self._deliver, service.clock, log)
        service.listeners.append(lambda table: self.workers.request(table.id))

    @property
    def stalled(self) -> bool:
        return self.progress.stalled

    async def tick(self) -> None:
        now = self._service.clock.now()
        waiting = await self._service.store.read(lambda db: tables.ids_to_deliver(db, now))
        for table_id in waiting:
            self.workers.start(table_id)
        if not waiting and not self._failing:
            self.progress.clear()

    def retry(self, *, table_id: int | None = None, server_id: int | None = None) -> None:
        """Cut a backoff short, on a sign that its cause has gone."""
        for failing, its_server in self._failing.items():
            if failing == table_id or its_server == server_id:
                self._retry_now.add(failing)
                self.workers.request(failing)

    async def answer(
        self, table_id: int, receipt: Receipt, send: Callable[[], Awaitable[Answered]]
    ) -> Answered:
        """Send an answer that is, or changes, an audience's message. Delivery waits for that message alone.

        The receipt for a new message gets its id from the answer.
        """
        try:
            with self._answers.writing(Target(table_id, receipt.audience)) as write:
                try:
                    answered = await send()
                except BaseException:
                    if not receipt.is_new:
                        self._answers.add_receipt(table_id, receipt.doubted())
                    raise
                if answered.message_id:
                    receipt = receipt._replace(message_id=answered.message_id)
                    self._answers.add_receipt(table_id, receipt.doubted() if write.crossed else receipt)
                    if receipt.is_new:
                        # At once, or a crash during a backlog would orphan it.
                        with suppress(StorageError):
                            await self._service.store.write(
                                lambda db: receipt.store(db, table_id), durable=False
                            )
                return answered
        finally:
            # A pass that is under way takes the receipt itself, or asks for another.
            self.workers.start(table_id)

    async def answer_with_panel(
        self, table: Table, user_id: int, send: Callable[[], Awaitable[Answered]]
    ) -> Answered | None:
        """Send a private panel, and keep it current. Returns the one that it makes redundant."""
        with self._answers.writing(Target(table.id, user_id, is_panel=True)) as write:
            redundant = self._means.panels.track(table, user_id, await send(), is_known=not write.crossed)
        if write.crossed or table.revision != await self._service.store.read(
            lambda db: tables.revision(db, table.id)
        ):
            self.workers.request(table.id)
        return redundant

    async def _deliver(self, table_id: int) -> None:
        async with self._admission.enter():
            try:
                await self._reconcile(table_id)
            except Exception as error:
                self.progress.failed(str(error) if isinstance(error, StorageError) else type(error).__name__)
                raise

    async def _reconcile(self, table_id: int) -> None:
        self.workers.take_request(table_id)
        table, known, keep_boards = await self._service.store.read(lambda db: _load(db, table_id))
        retry_now = table_id in self._retry_now
        self._retry_now.discard(table_id)
        if table is None:
            self._answers.take_receipts(table_id, math.inf)
            self._failing.pop(table_id, None)
            return
        if await Reconciliation(self._means, table, known, keep_boards=keep_boards).run(retry_now=retry_now):
            self._failing[table_id] = table.venue.server_id
        else:
            self._failing.pop(table_id, None)
        if self._answers.has_receipts(table_id):
            self.workers.request(table_id)


def _load(db: Db, table_id: int) -> tuple[Table | None, dict[int, Post], bool]:
    table = tables.get(db, table_id)
    keep_boards = table is not None and servers.settings(db, table.venue.server_id).keep_boards
    return table, posts.of_table(db, table_id), keep_boards
