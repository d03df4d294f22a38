"""Discord refusing or losing things, under simcord."""

import asyncio
import logging

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.delivery.sync.admission import Admission
from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.messages import MessageBuilder
from bot.tables.core.clock import DAY, HOUR, MINUTE
from data import servers
from data.records import Ending, Pause
from tests.bot.rig import faces, picks, refused, said


def knocks(rig, person, since=0):
    return [each for each in rig.limited(since) if str(person.user.dm_channel.id) in each.path]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_with_dms_closed_the_game_goes_on_and_they_are_told_once(rig, code):
    rig.close_dms(rig.ann, code)
    await rig.game(2)
    assert "Direct Messages" in refused(await rig.command(rig.ann, "hand"))
    for _ in range(6):
        await rig.take_turn()
        await rig.wait(HOUR)
    panel = await rig.command(rig.ann, "hand")
    assert "Direct Messages" not in refused(panel)
    assert len(knocks(rig, rig.ann)) == 1

    rig.env.backend.faults.clear()
    await rig.ann.click(panel.response, label="Try DM again")
    assert len(faces(rig.dm(rig.ann).content)) == 5


async def test_blocked_mid_game_the_alert_moves_to_the_channel(rig):
    await rig.game(2)
    first = await rig.take_turn("dm")
    rig.close_dms(first)
    before = rig.mark()
    await rig.take_turn()
    assert rig.alerts(first, before)[-1] == "channel"
    for _ in range(4):
        await rig.take_turn()
    assert len(knocks(rig, first, before)) == 1


async def test_a_deleted_board_or_dm_is_posted_again(rig):
    await rig.game(2)
    await rig.arrange("2 9 9 9 9")
    for message in (rig.post(), rig.dm(rig.ben)):
        rig.env.backend.delete_message(message.channel.id, message.id)
    await rig.command(rig.ann, "discard", card="9")
    assert len(rig.public()) == 1
    assert picks(rig.dm(rig.ben))


async def test_a_lobby_in_an_archived_thread_is_posted_again(rig):
    await rig.lobby(1)
    rig.env.inject_error("PATCH", "/channels/*", status=400, code=50083)
    await rig.command(rig.ben, "aggravation join")
    (post,) = rig.public()
    assert "Ben" in post.content


@pytest.mark.parametrize("code", [50013, 50001, 160005])
async def test_a_refusing_channel_is_retried_with_backoff_while_dms_carry_the_game(rig, code, caplog):
    await rig.game(2, pace="untimed")
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=403, code=code, times=None)
    before = rig.mark()
    for _ in range(5):
        await rig.take_turn("dm")
    assert rig.alerts(await rig.on_turn(), before)[-1] == "dm"
    for _ in range(60):
        await rig.wait(MINUTE)
    assert 5 < len([each for each in rig.limited(before) if str(rig.channel.id) in each.path]) < 16
    warning = next(
        each for each in caplog.records if each.levelno == logging.WARNING and "table" in each.message
    )
    assert f"table {rig.table_id}" in warning.message
    assert str(code) in warning.message

    rig.env.backend.faults.clear()
    await rig.wait(10 * MINUTE)
    (board,) = rig.public()
    assert board.content.endswith("Turn 6")
    assert board.content.count("**Ann**") + board.content.count("**Ben**") == 5


async def test_permissions_given_back_are_noticed_at_once(rig):
    await rig.game(2)
    backend, sending = rig.env.backend, discord.Permissions.send_messages.flag
    backend.set_overwrite(rig.channel.id, Overwrite(backend.bot_user.id, type=1, allow=0, deny=sending))
    await rig.take_turn()
    assert "without Send Messages" in said(await rig.command(rig.ann, "hand"))
    assert rig.post().content.endswith("Turn 1")
    backend.delete_overwrite(rig.channel.id, backend.bot_user.id)
    await rig.env.settle()
    assert rig.post().content.endswith("Turn 2")


@pytest.mark.parametrize("heard_of", [True, False])
async def test_a_deleted_channel_ends_its_game_and_the_players_are_told(rig, heard_of):
    await rig.game(2)
    if heard_of:
        rig.env.backend.delete_channel(rig.channel.id)
        await rig.env.settle()
    else:
        await rig.restart(while_down=lambda: rig.env.backend.delete_channel(rig.channel.id))
        await rig.take_turn("dm")
    assert (await rig.table()).ending is Ending.CHANNEL_DELETED
    assert "channel was deleted" in rig.dm(rig.ben).content


async def test_removed_from_a_server_its_games_wait_and_go_on_if_invited_back(rig):
    await rig.game(2, pace="live")
    guild = rig.bot.get_guild(rig.guild.id)
    rig.env.backend.emit("GUILD_DELETE", {"id": str(rig.guild.id)})
    await rig.env.settle()
    before = rig.mark()
    await rig.wait(DAY)
    assert ((await rig.table()).pause, rig.limited(before)) == (Pause.BOT_REMOVED, [])
    assert "removed from" in refused(await rig.ann.user.slash("play", move="K"))
    assert rig.bot.get_guild(guild.id) is None

    await rig.restart()
    assert (await rig.table()).pause is None
    await rig.take_turn("dm")
    assert rig.post().content.endswith("Turn 2")


async def test_a_servers_data_goes_30_days_after_it_removes_the_bot(rig):
    await rig.game(2)
    await rig.win()
    rig.env.backend.emit("GUILD_DELETE", {"id": str(rig.guild.id)})
    await rig.env.settle()
    await rig.wait(29 * DAY)
    assert await rig.stored(servers.presence) == {rig.guild.id: False}
    await rig.wait(DAY)
    assert await rig.row_counts() == {"heartbeat": 1}


async def test_the_limiter_spaces_requests_and_admits_tables_in_order():
    limiter, order, loop = Limiter(45), [], asyncio.get_running_loop()

    admission = Admission(limiter, MessageBuilder("boards"), MessageBuilder("answers"))

    async def deliver(table):
        async with admission.turn_to_read():
            order.append(table)
        for _ in range(4):
            await limiter.slot()

    began = loop.time()
    await asyncio.gather(*map(deliver, range(10)))
    assert order == list(range(10))
    # A floor, so a slow machine can't fail it.
    assert loop.time() - began >= (40 - 4) / 45


async def test_messages_sent_as_answers_survive_a_restart_that_comes_before_delivery(rig):
    await rig.bot.app.courier.workers.stop()
    await rig.lobby(2)
    await rig.restart()
    await rig.ann.click(rig.post(), label="Start")
    assert [post.content.endswith("Turn 1") for post in rig.public()] == [True]

    await rig.bot.app.courier.workers.stop()
    player = await rig.take_turn("dm command")
    _, answer = rig.dms(player)
    await rig.restart()
    assert [each.id for each in rig.dms(player)] == [answer.id]
