"""An operator's life: the version, the systemd unit, daily backups and the counts of `check`."""

import asyncio
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import threading
import tomllib
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot.backups import DailyBackups
from bot.settings import SettingsError, load
from data import maintenance
from data.errors import StorageError
from data.store import Store
from tests.loopback.limits import answer
from tests.loopback.people import Party
from tests.loopback.process import AGGRAVATION, until
from tests.loopback.server import Fault

ROOT = Path(__file__).parents[3]
DAY = date(2026, 3, 14)
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def days(first, last):
    return [DAY + timedelta(offset) for offset in range(first, last + 1)]


@pytest.fixture
async def daily(tmp_path):
    store = await Store.open(tmp_path / "bot.db")
    yield DailyBackups(tmp_path / "bot.db", tmp_path / "backups")
    await store.close()


async def test_the_version_needs_no_settings(bot):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert await bot.command("--version", AGGRAVATION_DB="$UNSET/a.db") == (0, f"aggravation {version}\n")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_accepts_the_guides_unit(tmp_path):
    (unit,) = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/operating.md").read_text("utf-8"), re.DOTALL)
    file = tmp_path / "aggravation.service"
    file.write_text(unit.replace("/opt/aggravation/bin/aggravation", AGGRAVATION))
    done = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0
    assert file.name not in done.stderr


def test_the_folder_is_read_like_the_databases_path(tmp_path):
    assert load({"AGGRAVATION_BACKUP_DIR": ""}, tmp_path).backup_folder is None
    assert load({"AGGRAVATION_BACKUP_DIR": "$DISK/b", "DISK": "/d"}, tmp_path).backup_folder == Path("/d/b")
    (literal := tmp_path / "$DISK").mkdir()
    assert load({"AGGRAVATION_BACKUP_DIR": str(literal)}, tmp_path).backup_folder == literal
    with pytest.raises(SettingsError, match=r"AGGRAVATION_BACKUP_DIR uses \$DISK, which is not set"):
        load({"AGGRAVATION_BACKUP_DIR": "$DISK/b"}, tmp_path)


def test_the_last_seven_are_kept_and_nothing_else_is_touched(daily):
    daily.folder.mkdir()
    for name in ("mine.db", "other-daily-2020-01-01.db", "bot-daily-2020-01-01.db.keep", "2020-01-01.db"):
        maintenance.back_up(daily.database, daily.folder / name)
    daily.file_for(date(2020, 1, 2)).write_text("notes")
    daily.file_for(date(2020, 1, 3)).mkdir()
    others = set(daily.folder.iterdir())
    for day in [*days(0, 8), *days(100, 100)]:
        daily.catch_up(day)
    assert set(daily.folder.iterdir()) == others | set(map(daily.file_for, days(3, 8) + days(100, 100)))


def test_backups_from_a_wrong_clock_do_not_push_out_real_ones(daily):
    for day in days(900, 906) + days(0, 1):
        daily.catch_up(day)
    assert daily.days() == days(0, 1) + days(902, 906)


def test_what_a_killed_backup_left_is_cleared(daily):
    (unfinished := daily.folder / ".bot-daily-unfinished").mkdir(parents=True)
    (unfinished / "partial.db").write_text("half")
    daily.catch_up(DAY)
    assert list(daily.folder.iterdir()) == [daily.file_for(DAY)]


def test_a_failure_overwrites_and_deletes_nothing(daily, monkeypatch):
    for day in days(-7, -1):
        daily.catch_up(day)
    daily.file_for(DAY).write_text("notes")
    with pytest.raises(StorageError, match="in the way"):
        daily.catch_up(DAY)
    nearly_full = shutil.disk_usage(daily.folder)._replace(free=1_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    with pytest.raises(StorageError, match="MB free"):
        daily.catch_up(DAY + timedelta(1))
    assert daily.file_for(DAY).read_text() == "notes"
    assert daily.days() == days(-7, -1)


async def test_a_failure_is_tried_again_off_the_event_loop(daily, caplog):
    daily.folder.write_text("a file")
    caplog.set_level("INFO")
    running = asyncio.create_task(daily.run(every=0.01))
    await until(lambda: "daily backup" in caplog.text)
    daily.folder.unlink()
    (made,) = await until(lambda: [each for each in caplog.records if "Backed up" in each.message])
    running.cancel()
    assert made.thread != threading.get_ident()
    assert len(daily.days()) == 1


@pytest.mark.slow
@needs_signals
async def test_the_bot_backs_up_once_a_day_and_the_copy_restores(bot, party):
    turn = await party.play(2)
    assert "Daily backup: off" in (await bot.command("check"))[1]
    await bot.stop()
    folder = bot.settings["AGGRAVATION_BACKUP_DIR"] = bot.folder / "new" / "backups"
    await bot.start()
    await until(lambda: "Backed up" in bot.log)
    (copy,) = folder.iterdir()
    saved = bot.table(party.table_id).game
    assert copy.stat().st_mode & 0o077 == folder.stat().st_mode & 0o077 == 0
    await party.play(1, turn)
    await bot.kill()
    await bot.start()
    status, output = await bot.command("check")
    assert status == 0
    assert f"The last is {copy.name}, of 1 kept." in output
    assert await bot.stop() == 0
    assert bot.log.count("Backed up") == 1

    bot.database = bot.settings["AGGRAVATION_DB"] = Path(shutil.copy(copy, bot.folder / "restored.db"))
    await bot.start()
    assert bot.table(party.table_id).game == saved


@pytest.mark.slow
@needs_signals
async def test_games_go_on_while_backups_fail(discord, bot):
    (bot.folder / "a-file").touch()
    bot.settings["AGGRAVATION_BACKUP_DIR"] = "a-file/backups"
    party = Party(discord, discord.add_guild())
    await bot.start()
    await until(lambda: "backup in a-file/backups failed: Not a directory" in bot.log)
    await party.open()
    await party.play(2)
    status, output = await bot.command("check")
    assert status == 1
    assert "(AGGRAVATION_BACKUP_DIR): Not a directory" in output


@pytest.mark.slow
async def test_check_counts_a_failing_delivery_until_it_is_made(discord, bot, party):
    def failing():
        return maintenance.inspect(bot.database).failing_deliveries

    assert failing() == 0
    discord.faults.append(Fault("POST", r"/channels/\d+/messages", 403, 50013, times=float("inf")))
    await party.play(1)
    await until(failing)
    status, output = await bot.command("check")
    assert status == 0
    assert "open tables: 1, failing deliveries: 1." in output
    discord.faults.clear()
    await until(lambda: not failing())


@pytest.mark.slow
async def test_servers_are_counted_by_discord_or_else_from_the_database(discord, bot, daily, monkeypatch):
    with closing(sqlite3.connect(daily.database, isolation_level=None)) as db:
        db.execute("INSERT OR IGNORE INTO servers (id, removed_on) VALUES (0, NULL), (1, NULL), (2, 5)")
    assert "Servers: 1 (with stored data)," in (await bot.command("check"))[1]

    def with_a_count(method, path, body, route=discord._route):
        response = route(method, path, body)
        if path.endswith("/applications/@me"):
            return answer(json.loads(response.body) | {"approximate_guild_count": 1234})
        return response

    monkeypatch.setattr(discord, "_route", with_a_count)
    assert "Servers: about 1,234 (Discord's count)," in (await bot.command("check"))[1]


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_backup_never_replaces_a_bots_own_database(tmp_path, is_running):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    store = await Store.open(live)
    maintenance.back_up(live, copy)
    if not is_running:
        await store.close()
    try:
        before = live.stat().st_ino
        with pytest.raises(StorageError, match="not an earlier backup"):
            maintenance.back_up(copy, live)
        for side in ("-wal", "-shm", ".lock"):
            with pytest.raises(StorageError, match="part of a bot's database"):
                maintenance.back_up(copy, Path(f"{live}{side}"))
        assert live.stat().st_ino == before
        maintenance.back_up(live, copy)
    finally:
        if is_running:
            await store.close()


async def test_a_daily_backup_that_a_bot_has_taken_into_use_is_not_deleted(daily):
    daily.catch_up(DAY)
    await (await Store.open(daily.file_for(DAY))).close()
    for day in days(1, 8):
        daily.catch_up(day)
    assert daily.file_for(DAY).exists()


@pytest.mark.slow
async def test_an_endpoint_url_fails_the_check_and_is_logged(discord, bot, monkeypatch):
    def with_an_endpoint(method, path, body, route=discord._route):
        response = route(method, path, body)
        if path.endswith("/applications/@me"):
            return answer(json.loads(response.body) | {"interactions_endpoint_url": "https://old.invalid/"})
        return response

    monkeypatch.setattr(discord, "_route", with_an_endpoint)
    status, output = await bot.command("check")
    assert status == 1
    assert "Interactions Endpoint URL" in output
    await bot.start()
    await until(lambda: "Interactions Endpoint URL" in bot.log)
