"""The stand-in's own behaviour, as discord.py meets it."""

import asyncio

import discord as discord_py
import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback.latency import Delay
from tests.loopback.process import until
from tests.loopback.server import TOKEN


class Listener(discord_py.Client):
    def __init__(self):
        intents = discord_py.Intents(guilds=True)
        super().__init__(intents=intents, guild_ready_timeout=0.01, shard_id=0, shard_count=1)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds."""


@pytest.fixture
def guild_id(discord):
    return discord.add_guild()


@pytest.fixture
def channel_id(discord, guild_id):
    return discord.add_channel(guild_id)


@pytest.fixture
async def client(discord, channel_id, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway_url))
    discord.gateway.heartbeat_interval = 0.05
    async with Listener() as listener:
        running = asyncio.create_task(listener.start(TOKEN))
        await until(listener.is_ready)
        yield listener
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)


async def code_of(request):
    with pytest.raises(discord_py.HTTPException) as refusal:
        await request
    return refusal.value.code


async def test_a_request_takes_effect_between_its_two_legs(discord, client, channel_id):
    there, back = asyncio.Event(), asyncio.Event()
    discord.delays.append(Delay("POST", "/messages", there, back))
    sending = asyncio.create_task(client.get_channel(channel_id).send("hello"))
    await until(lambda: discord.in_flight == 1)
    assert not discord.visible(channel_id)
    there.set()
    await until(lambda: discord.visible(channel_id))
    assert discord.in_flight == 1 and not sending.done()
    back.set()
    await sending
    assert discord.in_flight == 0


async def test_latency_lets_requests_overtake_each_other(discord, client, guild_id):
    discord.latency = (0.05, 0.2)
    channels = [discord.add_channel(guild_id) for _ in range(8)]
    arrived = []
    discord.on_post = lambda channel_id, _: arrived.append(channel_id)
    await asyncio.gather(*(client.get_partial_messageable(each).send("hello") for each in channels))
    assert arrived != sorted(arrived) == channels


async def test_a_server_removes_and_invites_the_bot(discord, client, guild_id, channel_id):
    channel = client.get_channel(channel_id)
    await asyncio.gather(client.wait_for("guild_remove", timeout=10), discord.remove_bot(guild_id))
    assert await code_of(channel.send("hello")) == 50001
    await asyncio.gather(client.wait_for("guild_join", timeout=10), discord.invite_bot(guild_id))
    assert (await channel.send("hello")).content == "hello"


async def test_a_new_session_shows_what_was_untold(discord, client, guild_id):
    await discord.remove_bot(guild_id, told=False)
    assert client.guilds
    await discord.gateway.end_session()
    await until(lambda: not client.guilds)
    assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 0)


async def test_a_silent_gateway_holds_its_events_back(discord, client, guild_id):
    discord.gateway.go_silent()
    await discord.remove_bot(guild_id)
    await asyncio.sleep(0.1)
    assert client.guilds and discord.gateway.connected
    await discord.gateway.speak_again()
    await until(lambda: not client.guilds)


async def test_closed_dms_and_moderators(discord, client, guild_id):
    person = discord.add_person(guild_id, "Ann", moderator=True)
    discord.closed_dms.add(person)
    assert await code_of((await client.create_dm(discord_py.Object(person))).send("hello")) == 50007
    assert discord_py.Permissions(int(discord.member(person)["permissions"])).manage_guild


async def test_threads_open_within_one_long_window(discord, client, channel_id):
    for name in ("first", "second"):
        thread = await client.get_channel(channel_id).create_thread(name=name)
        assert (thread.name, thread.parent_id) == (name, channel_id)
    assert 300 in [bucket.reset_after for bucket in client.http._buckets.values()]


async def test_an_overwrite_must_keep_the_entry_point(discord, client):
    discord.add_entry_point()
    overwrite = client.http.bulk_upsert_global_commands
    assert await code_of(overwrite(discord.bot_id, [])) == 50240
    kept = await overwrite(discord.bot_id, await client.http.get_global_commands(discord.bot_id))
    assert [each["name"] for each in kept] == ["launch"]
