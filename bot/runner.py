"""Runs the bot until it is told to stop, reconnecting after network failures."""

import asyncio
import contextlib
import logging
import signal
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from typing import Any

import discord

from bot import internals, memory
from bot.backups import DailyBackups
from bot.client import AggravationBot
from bot.delivery.transport import faults
from bot.delivery.workers import drawing
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.tables.runtime.workers import backoff
from data.store import Store

log = logging.getLogger(__name__)

ANSWER_WITHIN = 30
_AUTHENTICATION_FAILED = 4004
_STEADY_AFTER = 600


def run_fast(main: Coroutine[Any, Any, None]) -> None:
    """On uvloop, where it is installed."""
    try:
        from uvloop import run
    except ImportError:
        from asyncio import run  # type: ignore[assignment]
    run(main)


class TokenRefused(Exception):
    pass


def point_at_api(settings: Settings) -> None:
    if settings.api_url:
        internals.use_api(settings.api_url)


@contextlib.asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.AppInfo]:
    """Log in over REST alone, which uses up none of the day's gateway logins."""
    point_at_api(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await asyncio.wait_for(client.login(settings.token), ANSWER_WITHIN)
        except discord.LoginFailure:
            raise TokenRefused from None
        yield client.application or await client.application_info()


async def application(settings: Settings) -> discord.AppInfo:
    async with logged_in(settings) as found:
        return found


async def application_id(settings: Settings) -> int:
    return (await application(settings)).id


def endpoint_problem(application: discord.AppInfo) -> str | None:
    """Discord sends interactions to an endpoint or over the gateway, never both."""
    if not application.interactions_endpoint_url:
        return None
    return (
        "The application has an Interactions Endpoint URL, so Discord sends every command and tap there, "
        "and none to this bot. Clear that field on its General Information page at "
        "https://discord.com/developers/applications."
    )


async def _stay_connected(store: Store, settings: Settings) -> None:
    failures = 0
    while True:
        began, asked_for = time.monotonic(), 0.0
        try:
            async with AggravationBot(store, settings, clock=Clock(time.time)) as bot:
                try:
                    await bot.login(settings.token)
                    if bot.application and (problem := endpoint_problem(bot.application)):
                        log.error("%s", problem)
                    await bot.connect()
                finally:
                    await bot.close()
            cause = "Discord closed the connection"
        except discord.LoginFailure:
            raise TokenRefused from None
        except discord.ConnectionClosed as closed:
            if closed.code == _AUTHENTICATION_FAILED:
                raise TokenRefused from None
            cause = f"Discord closed the gateway with code {closed.code}"
        except (*faults.FAULTS, discord.GatewayNotFound) as fault:
            cause, asked_for = faults.describe(fault), faults.retry_after(fault)
        failures = 1 if time.monotonic() - began > _STEADY_AFTER else failures + 1
        wait = max(backoff(failures, 2, 300), asked_for)
        log.error("Not connected to Discord: %s. Trying again in %g s", cause, wait)
        await asyncio.sleep(wait)


def cancel_on_signals(task: asyncio.Task[None]) -> None:
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        if not task.cancelling():
            loop.call_soon_threadsafe(task.cancel)

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, stop)


@contextlib.contextmanager
def _backing_up_daily(settings: Settings) -> Iterator[None]:
    if settings.backup_folder is None:
        yield
        return
    task = asyncio.create_task(DailyBackups(settings.database, settings.backup_folder).run())
    try:
        yield
    finally:
        task.cancel()


async def serve(settings: Settings) -> None:
    point_at_api(settings)
    memory.settle()
    store = await Store.open(settings.database)
    try:
        connection = asyncio.create_task(_stay_connected(store, settings))
        cancel_on_signals(connection)
        with _backing_up_daily(settings), contextlib.suppress(asyncio.CancelledError):
            await connection
        log.info("Stopped. Every game is saved.")
    finally:
        drawing.stop()
        await store.close()
