"""What Discord's docs say will happen on the first day."""

import math

import discord as discord_py
import pytest

from bot import permissions
from tests.bot.rig import refused
from tests.loopback.people import Party
from tests.loopback.process import until
from tests.loopback.server import Fault


async def test_commands_without_the_bot_answer_with_the_invite_link(discord, bot, party):
    elsewhere = Party(discord, discord.add_guild())
    answer = await elsewhere.command(elsewhere.people[0], "aggravation new")
    assert f"client_id={discord.bot_id}&scope=bot" in answer.text
    assert not elsewhere.posts


@pytest.mark.parametrize(("in_thread", "remedy"), [(True, "mention me there"), (False, "**Connect**")])
async def test_a_channel_that_refuses_the_board_is_explained_in_the_panel_and_the_dm(rig, in_thread, remedy):
    if in_thread:
        await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", threads=True)
    await rig.command(rig.ann, "aggravation new", computers=1)
    channel = rig.channel.threads[0] if in_thread else rig.channel
    rig.env.inject_error("*", f"/channels/{channel.id}/*", status=403, code=50001, times=None)
    await rig.ann.click(rig.post(channel), label="Start")
    assert remedy in rig.dm(rig.ann).content
    assert remedy in refused(await rig.ann.click(rig.post(channel), label="Play / My hand"))
    rig.env.backend.faults.clear()
    await rig.command(rig.ann, "board", channel)
    assert rig.post(channel).attachments
    assert remedy not in rig.dm(rig.ann).content


def test_a_voice_channels_chat_needs_connect():
    assert permissions.missing(permissions.INVITE, in_thread=False, in_voice=True) == ["connect"]
    assert not permissions.missing(discord_py.Permissions.all(), in_thread=False, in_voice=True)


async def test_two_threads_open_within_their_buckets_window(discord, bot):
    guild_id = discord.add_guild()
    party, manager = Party(discord, guild_id), discord.add_person(guild_id, "Manager", moderator=True)
    await bot.start()
    await party.command(manager, "aggravation settings", threads=True)
    for host in party.people:
        assert "is open in" in (await party.command(host, "aggravation new")).text
    discord.faults.append(Fault("POST", "/threads", 403, 50013))
    assert "wouldn't let me" in (await party.command(manager, "aggravation new")).text
    assert "couldn't open a thread" in bot.log


async def test_an_entry_point_command_is_carried_over(discord, bot):
    discord.add_entry_point()
    await bot.start()
    assert {"launch", "play"} <= {each["name"] for each in discord.commands}


async def test_refused_commands_are_logged_and_the_bot_connects(discord, bot):
    discord.faults.append(Fault("PUT", "/commands", 400, 50035, times=math.inf))
    await bot.start()
    await until(lambda: "Ready (servers" in bot.log)
    assert "refused the commands" in bot.log
    assert "50035" in bot.log


async def test_a_menu_that_may_be_left_empty_is_not_required(rig):
    await rig.lobby(1)
    await rig.our_rules(rig.ann)
    *_, sent = [each.json["data"] for each in rig.env.http_requests if each.path.endswith("/callback")]
    menus = [each for row in sent["components"] for each in row["components"] if each.get("min_values") == 0]
    assert [each["required"] for each in menus] == [False]
