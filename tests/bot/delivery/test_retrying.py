"""When delivery tries again: never before Discord's stated time, and at once on a sign of new permissions."""

import time
from email.utils import formatdate

import pytest
from aiohttp import web
from discord import RateLimited

from bot import internals
from bot.client import AggravationBot
from bot.delivery.transport import faults
from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.rest import Rest
from bot.settings import Settings
from data import posts
from data.store import Store
from tests.loopback.limits import answer
from tests.loopback.server import TOKEN, Fault

VIA = {"Via": "1.1 loopback"}


@pytest.fixture
async def client(discord, tmp_path, monkeypatch):
    """The bot's client, logged in to the stand-in's REST API alone."""
    monkeypatch.setattr(internals.Route, "BASE", discord.api_url)
    store = await Store.open(tmp_path / "bot.db")
    async with AggravationBot(store, Settings(tmp_path / "bot.db")) as bot:
        await bot.http.static_login(TOKEN)
        yield bot
    await store.close()


@pytest.mark.parametrize(
    ("headers", "body", "is_global"),
    [
        ({"Retry-After": "600"}, None, True),
        ({"Retry-After": "a date"}, None, True),
        ({}, {"retry_after": 600}, True),
        (VIA | {"Retry-After": "600"}, None, False),
        (VIA | {"Retry-After": "600"}, {"message": "Slow down"}, False),
        (VIA | {"X-RateLimit-Reset-After": "600.0"}, {}, False),
        (VIA, {"retry_after": 600}, False),
        (VIA, {"retry_after": 600, "global": True}, True),
    ],
)
async def test_discord_is_not_asked_again_before_its_time(discord, client, headers, body, is_global):
    def reply():
        response = web.Response(status=429, text="error code: 1015") if body is None else answer(body, 429)
        date = formatdate(time.time() + 600, usegmt=True)
        response.headers.update({name: value.replace("a date", date) for name, value in headers.items()})
        return response

    now, guild_id = 0, discord.add_guild()
    rest = Rest(client, Limiter(1000), lambda: now)
    here, elsewhere = discord.add_channel(guild_id), discord.add_channel(guild_id)

    async def wait_for(channel_id):
        try:
            await rest.delete(channel_id, 1)
        except RateLimited as fault:
            return faults.retry_after(fault)
        return 0

    discord.faults.append(Fault("DELETE", "/messages", 429, reply=reply))
    assert await wait_for(here) == pytest.approx(600, abs=5)
    now, asked = 500, len(discord.requests)
    assert await wait_for(here) == pytest.approx(100, abs=5)
    assert len(discord.requests) == asked
    assert bool(await wait_for(elsewhere)) == is_global
    now = 601
    assert await wait_for(here) == 0


@pytest.mark.parametrize("change", ["role given", "role deleted", "added to an unknown thread"])
async def test_whatever_may_give_permissions_wakes_delivery(rig, change):
    await rig.game(2)
    backend, role = rig.env.backend, rig.guild.create_role("Games")
    await rig.env.settle()
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=403, code=50013)
    await rig.take_turn("dm")
    assert rig.post().content.endswith("Turn 1")
    server = {"guild_id": str(rig.guild.id)}
    if change == "role given":
        # simcord wants the members intent for this event, though Discord sends the bot's own without it.
        user = {"id": str(rig.bot.user.id), "username": "Bot", "discriminator": "0", "avatar": None}
        member = {"user": user, "roles": [str(role.id)], "flags": 0}
        rig.bot._connection.parsers["GUILD_MEMBER_UPDATE"](server | member)
    elif change == "role deleted":
        backend.emit("GUILD_ROLE_DELETE", server | {"role_id": str(role.id)})
    else:
        backend.emit("THREAD_MEMBERS_UPDATE", server | {"id": "5", "member_count": 2})
    # The rig's clock stands still, so the backoff never ends by itself.
    await rig.env.settle()
    assert rig.post().content.endswith("Turn 2")


async def test_a_restart_cuts_a_backoff_short(rig):
    await rig.game(2)
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=403, code=50013, times=8)
    await rig.take_turn("dm")
    for _ in range(7):
        rig.bot.app.courier.retry(table_id=rig.table_id)
        await rig.wait(0)
    assert (await rig.stored(posts.of_table, rig.table_id))[posts.CHANNEL].failures == 8
    assert rig.post().content.endswith("Turn 1")
    await rig.restart()
    assert rig.post().content.endswith("Turn 2")
