"""Builds the bot's parts, and runs their periodic work on each tick."""

import asyncio
import logging
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import discord

from bot import internals, memory
from bot.delivery.daily import DailyPosts, Dealer
from bot.delivery.nights import Nights
from bot.delivery.one_offs import OneOffs
from bot.delivery.replays import Replays
from bot.delivery.reviews import Reviews
from bot.delivery.sync.courier import Courier
from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.members import Members
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.settings import Settings
from bot.tables.core.clock import HOUR, Clock
from bot.tables.runtime import upkeep
from bot.tables.runtime.scheduler import Scheduler
from bot.tables.runtime.service import Tables
from data import heartbeat
from data.errors import StorageError
from data.store import Store
from engine import shuffler

log = logging.getLogger(__name__)


@contextmanager
def logged_failures() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        log.error("the database is failing: %s", error)
    except Exception:
        log.exception("the tick failed")


class App:
    def __init__(
        self, client: discord.Client, store: Store, settings: Settings, clock: Clock, rng: random.Random
    ) -> None:
        limiter = Limiter(settings.requests_per_second)
        self.store = store
        self.clock = clock
        self.tables = Tables(store, clock, shuffler(rng), settings.computer_pause)
        self.rest = Rest(client, limiter, clock.now)
        self.members = Members(client, self.rest, clock)
        self._sweep_buckets = internals.manage_buckets(client)
        self.answer_builder = MessageBuilder("answers")
        self._board_builder = MessageBuilder("boards")
        self.computer_executor = ThreadPoolExecutor(1, "computer-players")
        self.one_offs = OneOffs(self.tables, self.rest, self.answer_builder)
        self.replays = Replays(self.tables)
        self.dealer = Dealer(self.tables)
        self.daily_posts = DailyPosts(self.tables, self.rest, self.answer_builder)
        self.reviews = Reviews(self.tables)
        self.scheduler = Scheduler(
            self.tables, self.members.is_member, self.computer_executor, random.Random(rng.random())
        )
        self.courier = Courier(
            self.tables, self.scheduler, self.rest, limiter, self._board_builder, self.answer_builder
        )
        self.nights = Nights(self.tables, self.rest, self._board_builder)
        self.up_since = 0.0
        self._next_purge = 0.0
        self._is_serving = self.is_stopped = False
        self._purging: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self.up_since = self.clock.wall()
        self.clock.resume_from((await self.store.read(heartbeat.read)).clock)
        await upkeep.announce_restore(self.tables)

    async def tick(self, *, may_purge: bool = True) -> None:
        """Called several times a second while Discord is connected. It never raises."""
        if self.store.failing:
            self.stand_still()
            return
        self.clock.tick()
        if not self._is_serving:
            self._is_serving = True
            self.tables.excuse()
        now = self.clock.now()
        with logged_failures():
            await self.scheduler.tick()
            await self.courier.tick()
            self.daily_posts.tick()
            await self.nights.tick()
            if may_purge and now >= self._next_purge and (self._purging is None or self._purging.done()):
                self._next_purge = now + HOUR
                self._purging = asyncio.create_task(self._purge())

    def retry(self, server_id: int) -> None:
        """The bot may have gained permissions there, so whatever was refused need wait no longer."""
        self.courier.retry(server_id=server_id)
        self.nights.retry(server_id)
        self.daily_posts.retry(server_id)

    def stand_still(self) -> None:
        """Called instead of `tick` while nobody can play. The clock runs only by being ticked."""
        self._is_serving = False

    async def beat(self, connected_on: float | None) -> None:
        """Called every few seconds, connected or not.

        Its write also finds out when a full disk has room again.
        """
        self.courier.panels.drop_expired()
        self._sweep_buckets()
        memory.release_free_memory()
        progress, wall = self.courier.progress, self.clock.wall()
        self.store.show_life(wall)
        beat = heartbeat.Heartbeat(self.clock.now(), connected_on, progress.stalled, wall, progress.fault)
        with logged_failures():
            await self.store.write(lambda db: heartbeat.save(db, beat), durable=False)

    async def _purge(self) -> None:
        try:
            await upkeep.purge(self.tables)
        except StorageError as error:
            log.error("couldn't delete old games: %s", error)

    async def stop(self) -> None:
        if self.is_stopped:
            return
        self.is_stopped = True
        await self.nights.stop()
        await self.scheduler.workers.stop()
        await self.daily_posts.stop()
        await self.courier.workers.stop(grace=2)
        if self._purging:
            self._purging.cancel()
            await asyncio.gather(self._purging, return_exceptions=True)
        with suppress(StorageError):
            await self.store.write(lambda db: heartbeat.save_clock(db, self.clock.now()), durable=False)
        for part in (self.answer_builder, self._board_builder, self.replays, self.reviews, self.dealer):
            part.close()
        self.computer_executor.shutdown(wait=False, cancel_futures=True)
