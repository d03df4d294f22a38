"""The machine misbehaves: one bad table harms no other, nobody loses a turn, and `health` tells the truth."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import discord as discord_py
import pytest

from bot.client import TICK_SECONDS
from bot.internals import SteadyLoop
from bot.tables.core.clock import DAY, MINUTE
from data import heartbeat, maintenance, servers
from data.store import lock_file
from tests.bot.rig import faces, refused, said
from tests.loopback.latency import REALISTIC, Delay
from tests.loopback.people import Party, answered, buttons, turn_shown
from tests.loopback.process import until


@pytest.mark.parametrize("step", [-3600, 8 * 3600])
async def test_ticks_neither_stall_nor_spin_when_the_wall_clock_steps(monkeypatch, step):
    real_now, rests = discord_py.utils.utcnow, []
    call_later = asyncio.get_running_loop().call_later

    async def tick():
        class Stepped(discord_py.utils.datetime.datetime):
            @classmethod
            def now(cls, zone=None):
                return super().now(zone) + timedelta(seconds=step)

        if loop.current_loop == 1:
            monkeypatch.setattr("datetime.datetime", Stepped)

    def noting_rests(delay, *arguments):
        rests.append(delay)
        return call_later(0, *arguments)

    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", noting_rests)
    loop, began = SteadyLoop(tick, 100), real_now()
    loop.count = 5
    await loop.start()
    assert (real_now() - began).total_seconds() == pytest.approx(step, abs=60)
    assert rests == [pytest.approx(100, abs=30)] * 5


async def test_nobody_is_timed_out_for_a_full_disk(rig, caplog):
    await rig.game(2, pace="live")
    person = await rig.on_turn()
    await rig.wait(100)
    await rig.store._writer.run(lambda db: db.execute("PRAGMA query_only = ON"))
    assert "couldn't save" in refused(await rig.command(person, "aggravation pause"))
    stopped_at = rig.clock.now()
    await rig.env.advance_time(3 * MINUTE)
    assert rig.clock.now() - stopped_at <= 2
    await rig.store._writer.run(lambda db: db.execute("PRAGMA query_only = OFF"))
    await rig.env.advance_time(45)
    assert (await rig.table()).turns_played == 0
    await rig.env.advance_time(30)
    assert (await rig.table()).turns_played == 1
    caplog.clear()


async def test_nobody_is_timed_out_while_discord_cannot_be_reached(rig, monkeypatch):
    await rig.game(2, pace="live")
    await rig.wait(100)
    monkeypatch.setattr(rig.bot.app.members, "_take_allowance", lambda shard_id: False)
    rig.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    for _ in range(5):
        await rig.wait(MINUTE)
    assert (await rig.table()).turns_played == 0
    rig.env.backend.faults.clear()
    await rig.wait(MINUTE)
    assert (await rig.table()).turns_played == 1


@pytest.mark.parametrize("status", [503, 403])
async def test_delivery_is_stalled_when_nothing_gets_through_even_if_people_play_on(rig, status):
    await rig.game(2)
    rig.env.inject_error("*", "/channels/*", status=status, code=50001 * (status == 403), times=None)
    for _ in range(4):
        assert not rig.bot.app.courier.stalled
        await rig.take_turn("command")
        await rig.wait(50)
    await rig.env.advance_time(20 * TICK_SECONDS)
    beat = await rig.stored(heartbeat.read)
    assert (beat.delivery_stalled, str(status) in beat.delivery_fault) == (True, True)


async def test_one_channel_that_refuses_is_no_stall(rig):
    await rig.game(2)
    rig.env.inject_error("*", f"/channels/{rig.channel.id}/*", status=403, code=50001, times=None)
    await rig.take_turn("dm")
    for _ in range(20):
        await rig.wait(MINUTE)
    assert not rig.bot.app.courier.stalled


@pytest.mark.parametrize(
    ("saved", "alive", "cause"),
    [
        (0, 0, "not been connected"),
        (-120, 0, "can't write"),
        (-120, -120, "not running"),
        (3600, 3600, "not running"),
    ],
)
@pytest.mark.slow
async def test_health_names_the_true_cause(bot, saved, alive, cause):
    await bot.start()
    await bot.stop()
    now = time.time()
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        heartbeat.save(db, heartbeat.Heartbeat(0, now + (saved or -120), False, now + saved))
    lock_file(bot.database).touch()
    os.utime(lock_file(bot.database), (now + alive,) * 2)
    status, output = await bot.command("health")
    assert (status, cause in output) == (1, True)


@pytest.mark.slow
async def test_the_clock_stops_when_the_gateway_goes_silent(discord, bot):
    discord.gateway.heartbeat_interval = 1
    await bot.start()
    await until(lambda: bot.query(heartbeat.read).connected_on)
    discord.gateway.go_silent()
    went_silent = time.time()
    first = await until(lambda: (beat := bot.query(heartbeat.read)).saved_on > went_silent + 10 and beat)
    second = await until(lambda: (beat := bot.query(heartbeat.read)).saved_on > first.saved_on and beat)
    assert second.clock == first.clock
    assert second.connected_on <= went_silent + 0.5


@pytest.mark.parametrize(
    "damage", ["substr(state, 1, 99)", "x'ff00'", "CAST(x'ff' AS TEXT)", "json_remove(state, '$.seats[1]')"]
)
async def test_a_damaged_table_is_set_aside_and_all_else_goes_on(rig, caplog, damage):
    await rig.game(2)
    damaged, old_board = rig.table_id, rig.post()
    await rig.game(2, rig.guild.create_text_channel("den"))
    await rig.store.write(
        lambda db: db.execute(f"UPDATE tables SET state = {damage} WHERE id = ?", (damaged,))
    )
    assert len(faces(said(await rig.ann.user.slash("hand")))) == 5
    assert "set aside" in refused(await rig.ann.click(old_board, label="Play / My hand"))
    await rig.lobby(1)
    await rig.ben.click(
        (await rig.command(rig.ben, "aggravation forget-me")).response, label="Yes, forget me"
    )
    assert await rig.bot.app.tables.seating(rig.ben.id) == []
    assert maintenance.inspect(rig.settings.database).damaged == (
        f"table {damaged} in channel {rig.channel.id}",
    )
    assert next(each.message for each in caplog.records if each.levelname == "ERROR").startswith(
        f"table {damaged}"
    )
    caplog.clear()


async def test_other_damaged_rows_give_way_to_defaults_and_are_named(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", keep_boards=True)
    await rig.command(rig.ann, "aggravation preferences", auto_play=False)
    await rig.game(2)
    await rig.win()
    for place in (
        "servers SET settings",
        "people SET preferences",
        "standings SET standing",
        "posts SET post",
    ):
        await rig.store.write(lambda db, place=place: db.execute(f"UPDATE {place} = '{{'"))
    named = maintenance.inspect(rig.settings.database).damaged
    assert {f"the settings of server {rig.guild.id}", f"a record of person {rig.ann.id}"} <= set(named)
    await rig.game(2)
    await rig.win()
    assert (await rig.standing(rig.ann)).wins == 1


async def test_a_restore_brings_fresh_boards_and_hands_and_a_full_turn(rig, tmp_path):
    await rig.game(2, pace="live")
    await rig.take_turn("dm")
    await rig.take_turn("dm")
    await rig.wait(80)
    awaited, copy = await rig.on_turn(), tmp_path / "copy.db"
    maintenance.back_up(rig.settings.database, copy)
    await rig.take_turn("dm")
    before = rig.mark()
    await rig.restart(while_down=lambda: shutil.copy(copy, rig.settings.database))
    assert rig.alerts(awaited, before) == ["channel"]
    assert "restored from a backup" in rig.post().content
    assert rig.post().content.endswith("Turn 3")
    assert "Your turn" in rig.dms(awaited)[-1].content
    await rig.wait(110)
    assert (await rig.table()).turns_played == 2
    before = rig.mark()
    await rig.restart()
    assert not [each for each in rig.limited(before) if "/channels" in each.path]


async def test_answers_that_cross_leave_the_lobby_true(discord, bot):
    party = Party(discord, discord.add_guild(), 3)
    await bot.start()
    lobby = (await party.command(party.people[0], "aggravation new")).message
    join, first_may_land, second_may_return = buttons(lobby, "ag:join")[0], asyncio.Event(), asyncio.Event()
    discord.delays += [
        Delay("POST", "/callback", there=first_may_land),
        Delay("POST", "/callback", back=second_may_return),
    ]
    first = await party.send_tap(party.people[1], lobby, join)
    await until(lambda: not discord.delays[0].times)
    await party.tap(party.people[2], lobby, join)
    first_may_land.set()
    await answered(first)
    assert lobby["content"].count("**Player") == 2
    second_may_return.set()
    await until(lambda: [post["content"].count("**Player") for post in party.posts] == [3])


async def test_one_persons_taps_hold_up_nobody_else(discord, party):
    player, hand = party.offer()
    (other,) = set(party.people) - {player}
    board = party.posts[0]
    discord.latency = REALISTIC

    async def keep_tapping():
        while True:
            await party.send_tap(other, board, buttons(board, "ag:hand")[0])
            await asyncio.sleep(0.1)

    tapping = asyncio.create_task(keep_tapping())
    try:
        await party.tap(player, hand, party.choose(hand))
        await until(lambda: turn_shown(party.posts[-1]) == 1 and party.offer(1))
    finally:
        tapping.cancel()


@pytest.mark.slow
async def test_each_person_has_a_share_of_the_replays(discord, bot):
    parties = [Party(discord, discord.add_guild()) for _ in range(2)]
    await bot.start()
    for party in parties:
        await party.open()
        asked = (await party.command(party.people[0], "aggravation end")).message
        await party.tap(party.people[0], asked, buttons(asked, "ag:end")[0])
    flood, other = parties
    discord.delays.append(Delay("POST", "/callback", back=(may_go_on := asyncio.Event())))
    first = await flood.send_command(flood.people[0], "aggravation replay")
    await until(lambda: first.latency)
    for _ in range(6):
        assert "still making your last" in (await flood.command(flood.people[0], "aggravation replay")).text
    assert "A replay of" in (await other.command(other.people[0], "aggravation replay")).text
    may_go_on.set()
    assert "A replay of" in (await answered(first)).text


@pytest.mark.slow
async def test_each_new_session_is_matched_with_the_stored_servers(discord, bot, party):
    guild_id = discord.channel_guild[party.channel_id]
    for change, is_present in ((discord.remove_bot, False), (discord.invite_bot, True)):
        await change(guild_id, told=False)
        await discord.gateway.end_session()
        await until(lambda is_present=is_present: bot.query(servers.presence) == {guild_id: is_present}, 60)
    assert bot.table(party.table_id).pause is None


async def test_a_server_that_came_back_while_the_bot_was_down_is_not_purged(rig):
    await rig.game(2)
    rig.env.backend.emit("GUILD_DELETE", {"id": str(rig.guild.id)})
    await rig.env.settle()
    await rig.restart(down_for=31 * DAY)
    await rig.wait(1)
    assert (await rig.table()).pause is None


async def test_a_rematch_does_not_bring_back_a_server_that_removed_the_bot(rig):
    await rig.game(2)
    await rig.win()
    rig.env.backend.emit("GUILD_DELETE", {"id": str(rig.guild.id)})
    await rig.env.settle()
    assert "no longer post" in refused(await rig.ann.user.click(rig.dm(rig.ann), label="Rematch"))
    assert await rig.stored(servers.presence) == {rig.guild.id: False}
