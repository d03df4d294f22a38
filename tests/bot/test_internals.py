"""A failure here means that a library has changed something that bot/internals.py leans on."""

import asyncio
import inspect
from datetime import timedelta

import discord
import pytest
from discord.ext import tasks
from discord.gateway import KeepAliveHandler
from discord.http import Ratelimit, handle_message_parameters
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot import internals


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (tasks.Loop.__init__, "coro seconds hours minutes time count reconnect name"),
        (tasks.Loop._try_sleep_until, "dt"),
        (discord.AutoShardedClient._get_websocket, "shard_id"),
        (discord.Member.__init__, "data guild state"),
        (discord.state.ConnectionState._remove_guild, "guild"),
        (handle_message_parameters, "content view files attachments allowed_mentions nonce flags"),
        (Preview._action, "context_id body"),
        (Preview._get_page, "context_id"),
        (PreviewServer._static, "request"),
    ],
)
def test_signatures(function, parameters):
    assert set(parameters.split()) <= inspect.signature(function).parameters.keys()


def test_the_heartbeat_notes_when_it_last_heard():
    heart = KeepAliveHandler(
        ws=type("Socket", (), {"thread_id": 1, "_max_heartbeat_timeout": 60}), interval=41
    )
    before = heart._last_recv
    heart.tick()
    assert heart._last_recv > before
    assert heart.interval == 41


async def test_a_loop_rests_by_its_own_sleep(monkeypatch):
    runs, start = asyncio.Queue(), discord.utils.utcnow()
    rests = []
    sleep_until = tasks.Loop._try_sleep_until
    monkeypatch.setattr(
        tasks.Loop, "_try_sleep_until", lambda self, dt: rests.append(dt) or sleep_until(self, start)
    )
    monkeypatch.setattr(discord.utils, "utcnow", lambda: start - timedelta(hours=1))

    async def job():
        runs.put_nowait(None)
        if runs.qsize() == 2:
            loop.cancel()

    loop = internals.SteadyLoop(job, 0.01)
    await asyncio.wait([loop.start()], timeout=0.2)
    loop.cancel()
    assert rests[0] == start - timedelta(hours=1) + timedelta(seconds=0.01)


async def test_buckets_come_from_us_and_are_swept():
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        sweep = internals.manage_buckets(client)
        buckets = [client.http.get_ratelimit(str(key)) for key in range(300)]
        assert all(isinstance(each, Ratelimit) for each in buckets)
        roomy = buckets[0]
        roomy.remaining, roomy.expires = 1, asyncio.get_running_loop().time() + 600
        await roomy.acquire()
        with pytest.raises(discord.RateLimited):
            await roomy.acquire()
        for each in buckets:
            each._last_request -= 1000
        sweep()
        assert list(client.http._buckets.values()) == [roomy]
