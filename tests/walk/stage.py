"""One server, six people and the bot, in this process so that its clock can be moved."""

import asyncio
import copy
import itertools
import random
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from typing import NamedTuple

from bot.client import AggravationBot
from bot.settings import Settings
from bot.tables.core.clock import DAY, Clock
from data import tables
from data.records import Status
from data.store import Store
from tests.loopback.process import until
from tests.loopback.server import TOKEN, Discord
from tests.loopback.world import EPHEMERAL

# Each has a plain part, by which it is found in a message however the rest is escaped.
NAMES = {
    "Ann": "Ann",
    "Ben": "*_" * 7 + "Ben" + "_*" * 7,
    "Cat": "Cat" + "😀" * 29,
    "Dev": "@everyone Dev",
    "Eve": "مرحبا Eve",
    "Fay": "Fay",
}
MODERATOR = "Fay"
COMMAND, TAP, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
SLASH_COMMAND, USER_COMMAND = 1, 2
TEXT_BOX, USER_PICKER = 4, 5


class Version(NamedTuple):
    message: dict
    reader: int | None
    """The one person who can see it, or None where it is public."""


class RememberingDiscord(Discord):
    """Keeps every version of every message, and who could read it."""

    def __init__(self, seed):
        super().__init__(keep_requests=False, seed=seed)
        self.versions = []
        self._asker = None

    def _route(self, method, path, body):
        answering = next((self.interactions[p] for p in path.split("/") if p in self.interactions), None)
        self._asker = answering and answering.user_id
        return super()._route(method, path, body)

    def edit_message(self, message, body):
        super().edit_message(message, body)
        in_private = self._asker if message["flags"] & EPHEMERAL else None
        self.versions.append(
            Version(copy.copy(message), self.dm_owner.get(int(message["channel_id"]), in_private))
        )
        return message


class Stage:
    def __init__(self, discord, database, seed):
        self.discord, self.rng = discord, random.Random(seed)
        self.guild_id = discord.add_guild()
        self.members = discord.guilds[self.guild_id]
        self.channel_names = {discord.add_channel(self.guild_id): name for name in ("#one", "#two")}
        self.people = {
            discord.add_person(self.guild_id, name, moderator=plain == MODERATOR): plain
            for plain, name in NAMES.items()
        }
        (self.moderator,) = discord.moderators
        self.settings = Settings(database, TOKEN, 0, discord.api_url, 100_000)
        self.steps = []
        """What has happened, in words, to be shown with a failure."""
        self.sent = []
        """The interactions that have not been checked yet."""
        # Quiet hours and holidays read the time of day and the weekday, so every run starts at the same.
        self._wall = time.time() // (7 * DAY) * (7 * DAY)
        self._table_ids = []
        self.openings = itertools.count(seed * 3)
        """Kinds of table are opened in turn, and neighbouring seeds begin with different ones."""
        self._running = AsyncExitStack()

    async def start_bot(self):
        store = await Store.open(self.settings.database)
        self._running.push_async_callback(store.close)
        self.clock = Clock(lambda: self._wall)
        self.bot = AggravationBot(
            store, self.settings, clock=self.clock, rng=random.Random(self.rng.random())
        )
        self.bot._connection.guild_ready_timeout = 0.05
        await self._running.enter_async_context(self.bot)
        connection = asyncio.create_task(self.bot.start(TOKEN))
        self._running.callback(connection.cancel)
        self._running.push_async_callback(self.bot.close)
        await until(self.bot.is_ready)

    async def stop_bot(self):
        await self._running.aclose()

    def let_time_pass(self, seconds):
        reading = self.clock.now()
        self._wall += seconds
        self.clock.resume_from(reading + seconds)

    def query(self, work):
        with closing(sqlite3.connect(f"{self.settings.database.as_uri()}?mode=ro", uri=True)) as db:
            return work(db)

    def tables(self):
        """In the order in which they appeared, since their ids are random."""

        def read(db):
            stored = [each for (each,) in db.execute("SELECT id FROM tables ORDER BY channel_id")]
            self._table_ids = [each for each in dict.fromkeys(self._table_ids + stored) if each in stored]
            return [tables.get(db, each) for each in self._table_ids]

        return self.query(read)

    def open_tables(self):
        return [each for each in self.tables() if each.status is not Status.ENDED]

    def table(self, table_id):
        return self.query(lambda db: tables.get(db, table_id))

    @property
    def bot_in_server(self):
        return self.guild_id in self.discord.guilds

    def can_use(self, user_id, channel_id):
        if channel_id in self.discord.dm_owner:
            return self.discord.dm_owner[channel_id] == user_id
        return self.bot_in_server and user_id in self.members

    def place(self, table, user_id):
        """Where this person sends a command that is meant for this table."""
        return table.venue.channel_id if table.venue.has_channel else self.discord.dm_channels[user_id]

    def dms(self, user_id):
        return self.discord.visible(self.discord.dm_channels[user_id])

    def _resolved(self, user_ids, channel_id):
        """What Discord adds about the people whom an interaction names."""
        resolved = {"users": {str(each): self.discord.user(each) for each in user_ids}}
        if channel_id not in self.discord.dm_owner:
            resolved["members"] = {
                str(each): {key: value for key, value in self.discord.member(each).items() if key != "user"}
                for each in user_ids
                if each in self.members or each == self.discord.bot_id
            }
        return resolved

    def _name(self, user_id):
        return self.people.get(user_id, "the bot")

    async def send(self, user_id, channel_id, kind, data, what, tapped=None):
        place = (
            "a DM" if channel_id in self.discord.dm_owner else self.channel_names.get(channel_id, "a thread")
        )
        self.steps.append(f"{self.people[user_id]} in {place}: {what}")
        interaction = await self.discord.interact(user_id, channel_id, kind, data, tapped)
        self.sent.append((self.steps[-1], interaction))
        return interaction

    async def command(self, user_id, channel_id, name, options=(), kind=COMMAND):
        root, _, leaf = name.partition(" ")
        channels = {each: self.discord.channel(each) | {"permissions": "0"} for each in self.channel_names}
        data = {
            "id": "1",
            "name": root,
            "type": SLASH_COMMAND,
            "options": [{"name": leaf, "type": 1, "options": options}] if leaf else options,
            "resolved": self._resolved(self.people, channel_id),
        }
        if channel_id not in self.discord.dm_owner:
            data["resolved"]["channels"] = {str(each): channel for each, channel in channels.items()}
        spoken = {str(each): name for each, name in (self.people | self.channel_names).items()}
        given = "".join(f" {each['name']}:{spoken.get(each['value'], each['value'])}" for each in options)
        what = f"{'begins to type ' if kind == AUTOCOMPLETE else ''}/{name}{given}"
        return await self.send(user_id, channel_id, kind, data, what)

    async def user_command(self, user_id, channel_id, name, target_id):
        """From the Apps menu on somebody's name."""
        data = {
            "id": "2",
            "name": name,
            "type": USER_COMMAND,
            "target_id": str(target_id),
            "resolved": self._resolved([target_id], channel_id),
        }
        return await self.send(user_id, channel_id, COMMAND, data, f"{name!r} on {self._name(target_id)}")

    async def submit(self, opening, text):
        """Fill in the dialog with which an interaction was answered."""
        rows = [
            {"type": 1, "components": [{"type": TEXT_BOX, "custom_id": box["custom_id"], "value": typed}]}
            for row in opening.dialog["components"]
            for box in row["components"]
            for typed in [text[: box["max_length"]]]
        ]
        data = {"custom_id": opening.dialog["custom_id"], "components": rows}
        what = f"submits {text!r} ({data['custom_id']})"
        return await self.send(opening.user_id, opening.channel_id, SUBMISSION, data, what, opening.tapped)

    async def tap(self, user_id, message, component):
        channel_id = int(message["channel_id"])
        data = {"custom_id": component["custom_id"], "component_type": component["type"]}
        what = f"taps {component.get('label')!r} ({component['custom_id']})"
        if "options" in component:
            count = self.rng.randint(component["min_values"], component["max_values"])
            chosen = self.rng.sample(component["options"], count)
            data["values"] = [each["value"] for each in chosen]
            what = f"picks {[each['label'] for each in chosen]} ({component['custom_id']})"
        elif component["type"] == USER_PICKER:
            listed = [*sorted(self.members), self.discord.bot_id]
            chosen = self.rng.sample(listed, self.rng.randint(1, min(component["max_values"], len(listed))))
            data |= {"values": [*map(str, chosen)], "resolved": self._resolved(chosen, channel_id)}
            what = f"picks {[*map(self._name, chosen)]} ({component['custom_id']})"
        current = self.discord.messages[channel_id].get(int(message["id"]))
        age = "" if current == message else ", on an outdated message"
        return await self.send(user_id, channel_id, TAP, data, what + age, current or message)

    @property
    def is_handling(self):
        """discord.py names the tasks in which it runs events and commands."""
        return any(
            task.get_name().startswith(("discord.py: ", "CommandTree")) for task in asyncio.all_tasks()
        )

    def _is_busy(self):
        def has_work(db):
            return tables.ids_due(db, self.clock.now()) or tables.ids_to_deliver(db, self.clock.now())

        awaited = any(each.latency is None and time.monotonic() - each.sent_at < 3 for _, each in self.sent)
        delivering = self.discord.in_flight or len(self.bot.app.courier.workers)
        return self.is_handling or awaited or delivering or self.query(has_work)

    async def settle(self):
        """Wait until the bot has done all that it will do at this time."""
        deadline = time.monotonic() + 60
        await self.bot.app.tick()
        while self._is_busy():
            assert time.monotonic() < deadline, "the bot never comes to rest"
            await asyncio.sleep(0.003)
