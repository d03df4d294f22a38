"""The installed `aggravation run` as its own process: starting, stopping, dying and being refused."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing

import psutil
import pytest

from bot.client import login_delay
from data import heartbeat
from data.schema import APPLICATION_ID
from tests.loopback import openapi
from tests.loopback.kills import survive_kills
from tests.loopback.people import Party, buttons, turn_shown
from tests.loopback.process import BotProcess, until
from tests.loopback.server import TOKEN, Discord, Fault

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

GUILDS_INTENT = 1


async def test_a_whole_game_with_a_restart_in_the_middle(discord, bot, party):
    assert f"client_id={discord.bot_id}" in bot.log
    assert discord.gateway.intents == GUILDS_INTENT
    turn = await party.play(20)
    assert await bot.stop() == 0
    await bot.start()
    await party.play(5000, turn)
    assert party.won
    await until(lambda: len(party.posts) == 1)


@pytest.mark.skipif(not openapi.DESCRIPTION.exists(), reason="Discord's OpenAPI description is not here")
@pytest.mark.parametrize("quick", [True, pytest.param(False, marks=pytest.mark.slow)])
async def test_requests_pass_discords_openapi_description(discord, bot, quick):
    party = Party(discord, discord.add_guild())
    await bot.start()
    await party.open(quick=quick)
    turn = await party.play(2)
    await bot.stop()
    await bot.start()
    for name in ("hand", "board", "hint", "aggravation help", "aggravation preferences", "aggravation end"):
        await party.command(party.people[0], name)
    await party.play(5000, turn)
    await party.command(party.people[0], "aggravation replay")
    assert openapi.problems(discord.requests) == []
    assert openapi.problems([("POST", "/channels/1/messages", {"components": [{"type": 1}]})])


@pytest.mark.parametrize("kills", [3, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.slow
async def test_kill_9_loses_and_repeats_nothing(bot, kills):
    tally = await survive_kills(bot, kills, seed=kills)
    assert tally["acknowledged plays"] > 0


@pytest.mark.slow
async def test_a_backup_taken_mid_game_restores_and_plays_on(bot, party):
    turn = await party.play(4)
    await until(lambda: party.caught_up(turn))
    assert (await bot.command("backup", "copy.db"))[0] == 0
    saved = bot.table(party.table_id).game
    await party.play(3, turn)
    await bot.stop()

    bot.database = bot.settings["AGGRAVATION_DB"] = bot.folder / "copy.db"
    await bot.start()
    assert bot.table(party.table_id).game == saved
    awaited = bot.table(party.table_id).awaited_id
    panel = (await party.command(awaited, "hand")).message
    await party.tap(awaited, panel, party.choose(panel))
    await until(lambda: turn_shown(party.posts[-1]) == turn + 1)


async def test_check_and_health_work_beside_the_bot_and_a_second_bot_is_refused(discord, bot, party):
    status, output = await bot.command("check")
    assert status == 0
    assert "open tables: 1" in output
    assert f"client_id={discord.bot_id}" in output
    assert await bot.command("health") == (0, "Healthy.\n")
    status, output = await bot.command("run")
    assert status == 1
    assert output.count("\n") == 1
    assert "another bot process" in output
    await party.play(1)


@pytest.mark.parametrize(
    ("age", "stalled", "cause"), [(120, False, "gateway"), (0, True, "none has been delivered")]
)
async def test_health_fails_on_a_stall(bot, age, stalled, cause):
    await bot.start()
    await bot.stop()
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        heartbeat.save(db, heartbeat.Heartbeat(0, time.time() - age, stalled))
    status, output = await bot.command("health")
    assert status == 1
    assert cause in output


def sqlite_file(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("my shopping list\n" * 100), "not a database"),
        (lambda path: path.write_text("x"), "not a database"),
        (lambda path: sqlite_file(path, "CREATE TABLE recipes (name)"), "another program's"),
        (
            lambda path: sqlite_file(
                path,
                f"PRAGMA journal_mode=WAL; PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version=99",
            ),
            "newer release",
        ),
    ],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(bot, make, cause):
    make(bot.database)
    before = bot.database.read_bytes()
    status, output = await bot.command("run")
    assert status == 1
    assert cause in output
    assert output.count("\n") == 1
    assert bot.database.read_bytes() == before
    assert list(bot.folder.iterdir()) == [bot.database]


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.token.here"}, "Discord refused DISCORD_TOKEN"),
        ({"AGGRAVATION_DB": "a-file/bot.db"}, "can't be written"),
    ],
)
async def test_bad_settings_get_one_clear_message(bot, command, settings, cause):
    (bot.folder / "a-file").touch()
    status, output = await bot.command(command, **settings)
    assert status == 1
    assert output.count(cause) == 1
    assert "Traceback" not in output
    assert "wrong.token.here" not in output


async def test_a_windows_env_file_starts_the_bot(bot):
    del bot.settings["DISCORD_TOKEN"]
    (bot.folder / ".env").write_bytes(f'\ufeff DISCORD_TOKEN = "Bot {TOKEN}" \r\n'.encode())
    assert (await bot.command("check"))[0] == 0


async def test_a_locked_database_refuses_the_play_and_loses_nothing(bot, party):
    user_id, hand = party.offer()
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        taps = await asyncio.gather(*(party.tap(user_id, hand, party.choose(hand)) for _ in range(6)))
        assert all("locked by another program" in tap.text for tap in taps)
    assert bot.table(party.table_id).turns_played == 0
    await party.play(2)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_refuses_the_play_and_loses_nothing(bot, party):
    user_id, hand = party.offer()
    psutil.Process(bot.process.pid).rlimit(psutil.RLIMIT_FSIZE, (4096, psutil.RLIM_INFINITY))
    assert "disk is full" in (await party.tap(user_id, hand, party.choose(hand))).text
    psutil.Process(bot.process.pid).rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    assert bot.table(party.table_id).turns_played == 0
    await party.play(2)


async def test_an_outage_at_start_up_is_waited_out(discord, bot):
    discord.faults.append(Fault("PUT", "/commands", 503))
    await bot.start()
    assert "Trying again" in bot.log


async def test_a_crash_loop_cannot_use_up_the_days_logins(discord, bot):
    discord.logins_left = 11
    await bot.launch()
    await until(lambda: "waiting 3600 s" in bot.log)
    assert discord.gateway.identifies == 0
    assert await bot.stop() == 0
    assert login_delay(1000, 990, 86400) == 0


@pytest.mark.slow
async def test_a_dm_button_on_shard_0_moves_a_game_on_shard_1(tmp_path):
    async with Discord(shards=2) as discord:
        guild_id = discord.add_guild(shard=1, shards=2)
        party, bot = Party(discord, guild_id), BotProcess(discord, tmp_path)
        try:
            await bot.start()
            await party.open()
            await until(lambda: party.caught_up(0))
            before = [discord.gateway.sessions[shard].interactions for shard in (0, 1)]
            user_id, hand = party.offer()
            await party.tap(user_id, hand, buttons(hand, "ag:pick")[0])
            await until(lambda: party.caught_up(1))
            assert discord.gateway.shard_of(guild_id) == 1
            assert [discord.gateway.sessions[shard].interactions for shard in (0, 1)] == [
                before[0] + 1,
                before[1],
            ]
        finally:
            await bot.kill()
