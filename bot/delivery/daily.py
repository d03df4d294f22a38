"""The daily deal's work: dealing and judging on a thread of its own, and each server's post."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.tables.core.clock import HOUR, MINUTE
from bot.tables.daily import deals
from bot.tables.runtime.service import Tables
from bot.wording.screens import daily as wording
from bot.wording.text.language import speaking
from data import daily, languages
from data.daily import Try
from data.errors import StorageError
from data.records import Table
from engine import Action
from engine.review import Decision

log = logging.getLogger(__name__)

_IDLE_DAYS = 7
_GRACE = 2


class Dealer:
    """Apart from the tables' computer players and from reviews, so that neither waits for it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._thread = ThreadPoolExecutor(1, "daily-deal")
        self._deal_of = lru_cache(maxsize=2)(deals.deal_of)

    async def deal(self, day: int) -> Try:
        secret = await self._tables.read(daily.secret)
        return await asyncio.wrap_future(self._thread.submit(self._deal_of, secret, day))

    async def after_choice(self, before: Try, action: Action) -> Try:
        return await asyncio.wrap_future(self._thread.submit(deals.after_choice, before, action))

    async def judged(self, table: Table, action: Action) -> Decision:
        return await asyncio.wrap_future(self._thread.submit(deals.judged, table, action))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


class DailyPosts:
    """A post is owed until it is stored as sent.

    Every attempt has the same nonce. Discord soon forgets that, so a later one first looks in the channel.
    """

    def __init__(self, tables: Tables, rest: Rest, builder: MessageBuilder) -> None:
        self._tables = tables
        self._rest = rest
        self._builder = builder
        self._next_look = 0.0
        self._is_stopped = False
        self._refused_until: dict[int, float] = {}
        self._posting: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._posting is not None and not self._posting.done()

    def tick(self) -> None:
        now = self._tables.clock.now()
        if now >= self._next_look and not (self.is_busy or self._is_stopped):
            self._next_look = now + MINUTE
            self._refused_until = {key: until for key, until in self._refused_until.items() if until > now}
            self._posting = asyncio.create_task(self._post_all())

    def look_soon(self, server_id: int) -> None:
        self._refused_until.pop(server_id, None)
        self._next_look = 0

    def retry(self, server_id: int) -> None:
        if server_id in self._refused_until:
            self.look_soon(server_id)

    async def stop(self) -> None:
        """A post that is on its way gets a moment to be stored as sent."""
        self._is_stopped = True
        if self._posting:
            await asyncio.wait([self._posting], timeout=_GRACE)
            self._posting.cancel()
            await asyncio.gather(self._posting, return_exceptions=True)

    async def _post_all(self) -> None:
        """One at a time, which leaves most of Discord's limit to the tables."""
        today = deals.day_of(self._tables.clock.wall())
        try:
            for server_id, _ in await self._tables.read(daily.posts_owed, today, today - _IDLE_DAYS):
                if server_id not in self._refused_until and not self._is_stopped:
                    await self._try_to_post(server_id, today)
        except StorageError as error:
            log.error("couldn't make the daily deal's posts: %s", error)

    async def _try_to_post(self, server_id: int, today: int) -> None:
        """A fault in one server's post must not stop those that come after it."""
        try:
            # Read again, since it may have changed while the servers before it had their turn.
            if channel_id := await self._tables.read(daily.channel, server_id):
                await self._post(server_id, channel_id, today)
        except StorageError:
            raise
        except Exception:
            log.exception("server %d: couldn't make the daily deal's post", server_id)
            self._refused_until[server_id] = self._tables.clock.now() + HOUR

    async def _post(self, server_id: int, channel_id: int, today: int) -> None:
        yesterdays = await self._tables.read(daily.placings, server_id, today - 1)
        with speaking((await self._tables.read(languages.of_server, server_id)).read):
            message = await self._builder.build(wording.post(today, yesterdays))
        is_repeat = await self._tables.store.write(lambda db: daily.note_posting(db, server_id, today))
        try:
            if not (is_repeat and await self._is_there(channel_id, message.content)):
                await self._rest.send(channel_id, message, f"d{today}-{server_id:x}", silent=True)
        except faults.FAULTS as fault:
            log.warning("server %d: couldn't post the daily deal: %s", server_id, faults.describe(fault))
            if faults.code(fault) == faults.UNKNOWN_CHANNEL:
                await self._tables.store.write(lambda db: daily.clear_channel(db, server_id))
            elif faults.is_refusal(fault):
                self._refused_until[server_id] = self._tables.clock.now() + HOUR
        else:
            await self._tables.store.write(lambda db: daily.note_posted(db, server_id, today))

    async def _is_there(self, channel_id: int, post: str) -> bool:
        try:
            return await self._rest.has_posted(channel_id, post.partition("\n")[0])
        except faults.FAULTS as fault:
            if faults.is_refusal(fault):
                return False
            raise
