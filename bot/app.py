"""The bot's working parts, wired together, and the tick that drives them."""

import asyncio
import logging
import random
from concurrent.futures import ThreadPoolExecutor

import discord

from bot import memory
from bot.delivery.courier import Courier
from bot.delivery.limiter import Limiter
from bot.delivery.members import Members
from bot.delivery.painter import Painter
from bot.delivery.panels import Panels
from bot.delivery.rest import Rest
from bot.settings import Settings
from bot.tables import upkeep
from bot.tables.clock import HOUR, Clock
from bot.tables.scheduler import Scheduler
from bot.tables.service import Tables
from data import heartbeat
from data.errors import StorageError
from data.store import Store
from engine import shuffler

log = logging.getLogger(__name__)

HEARTBEAT_EVERY = 5


class App:
    def __init__(
        self, client: discord.Client, store: Store, settings: Settings, clock: Clock, rng: random.Random
    ) -> None:
        limiter = Limiter(settings.requests_per_second)
        self.store = store
        self.clock = clock
        self.tables = Tables(store, clock, shuffler(rng), settings.computer_pause)
        self.rest = Rest(client, limiter)
        self.members = Members(client, self.rest, clock)
        self._sweep_buckets = self.rest.sweep_buckets_on_request()
        self.painter = Painter("answers")
        self._board_painter = Painter("boards")
        self.thinker = ThreadPoolExecutor(1, "thinker")
        self.animator = ThreadPoolExecutor(1, "replays")
        self.replays_waiting = 0
        self.panels = Panels(clock, self._board_painter)
        self.courier = Courier(self.tables, self.rest, limiter, self._board_painter, self.panels)
        self.scheduler = Scheduler(
            self.tables, self.members.is_member, self.thinker, random.Random(rng.random())
        )
        self._next_heartbeat = self._next_purge = 0.0
        self._purging: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self.clock.resume_from((await self.store.read(heartbeat.read)).clock)

    async def tick(self) -> None:
        """Called several times a second while Discord is connected. It never raises."""
        self.clock.tick()
        now = self.clock.now()
        try:
            await self.scheduler.tick()
            await self.courier.tick()
            if now >= self._next_purge and (self._purging is None or self._purging.done()):
                self._next_purge = now + HOUR
                self._purging = asyncio.create_task(self._purge())
            if now >= self._next_heartbeat:
                self._next_heartbeat = now + HEARTBEAT_EVERY
                self.panels.drop_expired()
                self._sweep_buckets()
                memory.give_back()
                beat = heartbeat.Heartbeat(now, self.clock.wall(), self.courier.stalled)
                await self.store.write(lambda db: heartbeat.save(db, beat), durable=False)
        except StorageError as error:
            log.error("the database is failing: %s", error)
        except Exception:
            log.exception("the tick failed")

    async def _purge(self) -> None:
        try:
            await upkeep.purge(self.tables)
        except StorageError as error:
            log.error("couldn't delete old games: %s", error)

    async def stop(self) -> None:
        await self.scheduler.workers.stop()
        await self.courier.workers.stop(grace=2)
        if self._purging:
            self._purging.cancel()
            await asyncio.gather(self._purging, return_exceptions=True)
        self.painter.close()
        self._board_painter.close()
        for threads in (self.thinker, self.animator):
            threads.shutdown(wait=False, cancel_futures=True)
