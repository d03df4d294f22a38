"""`aggravation run` as a process of its own, pointed at the stand-in."""

import asyncio
import os
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from data import tables
from tests.loopback.server import TOKEN

AGGRAVATION = shutil.which("aggravation", path=Path(sys.executable).parent)


async def until(condition, seconds=30, what=None):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition.__code__}"
        await asyncio.sleep(0.005)
    return result


def environment(**settings):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "AGGRAVATION_"))
    }
    return inherited | {name: str(value) for name, value in settings.items()}


class BotProcess:
    def __init__(self, discord, folder, program=AGGRAVATION, **settings):
        self.discord, self.folder, self.program = discord, Path(folder), program
        self.database = self.folder / "bot.db"
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": discord.api_url,
            "AGGRAVATION_DB": self.database,
            "AGGRAVATION_COMPUTER_PAUSE": 0,
            "AGGRAVATION_REQUESTS_PER_SECOND": 100_000,
        } | settings
        self.process = None

    async def _spawn(self, arguments, output, **settings):
        return await asyncio.create_subprocess_exec(
            self.program,
            *map(str, arguments),
            cwd=self.folder,
            env=environment(**self.settings | settings),
            stdout=output,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def launch(self, *arguments):
        with (self.folder / "bot.log").open("ab") as log:
            self.process = await self._spawn(arguments or ["run"], log)

    async def start(self):
        gateway = self.discord.gateway
        wanted = gateway.identifies + gateway.shards
        await self.launch()
        await until(lambda: gateway.identifies >= wanted or self.process.returncode is not None, 60)
        assert self.process.returncode is None, self.log

    async def stop(self, number=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(number)
            return await asyncio.wait_for(self.process.wait(), 20)
        return None

    async def kill(self):
        await self.stop(getattr(signal, "SIGKILL", signal.SIGTERM))

    async def command(self, *arguments, seconds=60, **settings):
        """Another `aggravation` command beside it: (exit status, output)."""
        process = await self._spawn(arguments, asyncio.subprocess.PIPE, **settings)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), seconds)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode()

    @property
    def log(self):
        return (self.folder / "bot.log").read_text("utf-8")

    def query(self, work):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as db:
            return work(db)

    def table(self, table_id):
        return self.query(lambda db: tables.get(db, table_id))
