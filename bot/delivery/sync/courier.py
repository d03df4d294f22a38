"""Deciding when each table is delivered."""

import logging
import math
from typing import NamedTuple

from bot.delivery.sync.admission import Admission
from bot.delivery.sync.panels import Panels
from bot.delivery.sync.pending import PendingAnswers
from bot.delivery.sync.progress import Progress
from bot.delivery.sync.reconcile import Reconciliation
from bot.delivery.sync.sender import Dependencies, Sender
from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.tables.runtime.scheduler import Scheduler
from bot.tables.runtime.service import Tables
from bot.tables.runtime.workers import Workers
from bot.wording.text.language import speaking
from data import languages, people, posts, servers, tables
from data.errors import StorageError
from data.posts import CHANNEL, Post
from data.records import Preferences, Table
from data.store import Db

log = logging.getLogger(__name__)

_HURRY_STALLED_AFTER = 2


class Courier:
    def __init__(
        self,
        tables: Tables,
        scheduler: Scheduler,
        rest: Rest,
        limiter: Limiter,
        builder: MessageBuilder,
        answer_builder: MessageBuilder,
    ) -> None:
        pending = PendingAnswers(tables.clock)
        self.progress = Progress(tables.clock)
        self.panels = Panels(tables.clock, builder, pending)
        self.dependencies = Dependencies(tables, rest, builder, self.panels, pending, self.progress)
        self.scheduler = scheduler
        self._tables = tables
        self._pending = pending
        self._admission = Admission(limiter, builder, answer_builder)
        self._failing: dict[int, int] = {}
        """The server of each table that is waiting to retry."""
        self._retry_now: set[int] = set()
        self._has_ticked = False
        self.workers = Workers(self._deliver, tables.clock, log)
        tables.listeners += [self.panels.note_change, self._on_change]

    def _on_change(self, table: Table) -> None:
        # Hurried turns are delivered together, after the last of them.
        if not self.scheduler.is_hurrying(table):
            self.workers.request(table.id)

    @property
    def stalled(self) -> bool:
        return self.progress.stalled

    async def tick(self) -> None:
        now = self._tables.clock.now()
        waiting = await self._tables.read(tables.ids_to_deliver, now if self._has_ticked else math.inf)
        if not self._has_ticked:
            # A backoff's cause may have gone while the bot was down, and no sign of that will come.
            self._retry_now.update(waiting)
            self._has_ticked = True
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

    async def _deliver(self, table_id: int) -> None:
        try:
            await self._reconcile(table_id)
        except Exception as error:
            self.progress.failed(str(error) if isinstance(error, StorageError) else type(error).__name__)
            raise

    async def _reconcile(self, table_id: int) -> None:
        async with self._admission.turn_to_read():
            self.workers.take_request(table_id)
            table, known, keep_boards, reading, wishes = await self._tables.read(_load, table_id)
        retry_now = table_id in self._retry_now
        self._retry_now.discard(table_id)
        if table is None:
            self._pending.take_receipts(table_id, math.inf)
            self._failing.pop(table_id, None)
            return
        if (
            self.scheduler.is_hurrying(table)
            and self._tables.clock.now() - table.turn_began_at < _HURRY_STALLED_AFTER
        ):
            return
        with speaking(reading[CHANNEL]):
            sender = Sender(self.dependencies, table, known, wishes)
            reconciliation = Reconciliation(
                self.dependencies, sender, table, reading, keep_boards=keep_boards
            )
            has_failed = await reconciliation.run(retry_now=retry_now)
        if has_failed:
            self._failing[table_id] = table.venue.server_id
        else:
            self._failing.pop(table_id, None)
        if self._pending.has_receipts(table_id) or sender.can_go_on:
            self.workers.request(table_id)


class _Stored(NamedTuple):
    table: Table | None
    posts: dict[int, Post]
    keep_boards: bool
    languages: dict[int, str]
    preferences: dict[int, Preferences]


def _load(db: Db, table_id: int) -> _Stored:
    table, known = tables.get(db, table_id), posts.of_table(db, table_id)
    if table is None:
        return _Stored(None, known, False, {}, {})
    server_id, readers = (
        table.venue.server_id,
        [each for each in {*table.members(), *known} if each > CHANNEL],
    )
    reading = {each: languages.of_person(db, each).read for each in readers}
    reading[CHANNEL] = languages.of_table(db, table)
    wishes = {each: people.preferences(db, each) for each in readers}
    return _Stored(table, known, servers.settings(db, server_id).keep_boards, reading, wishes)
