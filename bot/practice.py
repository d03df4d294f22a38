"""The practice table: the real bot, a throwaway database, and simcord's page standing in for Discord."""

import asyncio
import contextlib
import logging
import random
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

import simcord
from simcord.backend.errors import SetupError
from simcord.preview import Preview

from bot import internals, logs, practice_page
from bot.client import TICK_SECONDS, AggravationBot
from bot.runner import cancel_on_signals
from bot.settings import Settings
from data.store import Store
from engine import DEFAULT_GAME


class PortUnavailable(Exception):
    pass


async def _deal(env: simcord.Env, game: str) -> tuple[simcord.ChannelHandle, simcord.MemberActor]:
    """A quick team game. Start answers with the visitor's first turn."""
    env.backend.bot_user.name = "Aggravation"
    user = env.create_user("Visitor")
    guild = env.create_guild("Practice", owner=user)
    channel, visitor = guild.create_text_channel("practice-table"), guild.add_member(user)
    await env.settle()
    # The page shows one channel, so the hand is shown there.
    set_up = await visitor.slash(channel, "aggravation preferences", dms=False)
    if set_up.response:
        env.backend.delete_message(channel.id, set_up.response.id)
    await visitor.slash(channel, "aggravation new", game=game, computers=3, quick=True, pace="untimed")
    await visitor.click(channel.history()[-1], label="Start")
    return channel, visitor


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """Drive simcord's clock from the real one, and show the page whatever the bot posts by itself."""
    busy, last = internals.never_lose_a_click(preview), time.perf_counter()
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with busy:
            now, requests = time.perf_counter(), len(env.http_requests)
            await env.advance_time(min(now - last, 1))
            last = now
            if len(env.http_requests) > requests:
                await preview.refresh()


async def _serve(
    port: int, browser: bool, say: Callable[[str], None], folder: Path, rng: random.Random | None, game: str
) -> None:
    settings = Settings(folder / "practice.db", requests_per_second=100_000)
    async with contextlib.AsyncExitStack() as stack:
        store = await Store.open(settings.database)
        stack.push_async_callback(store.close)
        bot = AggravationBot(store, settings, rng=rng)
        env = await stack.enter_async_context(
            simcord.run(bot, shard_count=1, settle_timeout=60, check_errors=False)
        )
        channel, visitor = await _deal(env, game)
        preview = env.preview(channel, viewers=[visitor], layout="channel", port=port)
        internals.add_to_page(preview, practice_page.ADDITIONS)
        try:
            await stack.enter_async_context(preview)
        except (OSError, SetupError) as error:
            if not port:
                raise
            raise PortUnavailable from error
        say(f"The practice table is at {preview.url}")
        say("Tap a play under the board. Ctrl-C stops it, and nothing is kept.")
        say("For today's deal, type /aggravation daily there.")
        if browser:
            # On a thread of its own, since a text-mode browser would not return.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        running = [asyncio.create_task(_keep_time(env, preview)), asyncio.create_task(preview.wait_closed())]
        cancel_on_signals(running[0])
        done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
        for task in running:
            task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            done.pop().result()


def open_table(
    port: int,
    browser: bool,
    say: Callable[[str], None],
    rng: random.Random | None = None,
    game: str = DEFAULT_GAME,
) -> None:
    logs.set_up(level=logging.WARNING)
    with tempfile.TemporaryDirectory(prefix="aggravation-") as folder:
        asyncio.run(_serve(port, browser, say, Path(folder), rng, game))
