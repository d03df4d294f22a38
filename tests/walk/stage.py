"""One server, six people and the bot, in this process so that its clock can be moved."""

import asyncio
import itertools
import random
import sqlite3
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import NamedTuple

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.client import AggravationBot
from bot.delivery.workers import drawing
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.tables.hosting import lobby
from bot.tables.runtime import deadlines, scheduler
from data import nights, tables
from data.records import Status
from data.store import Store
from engine.players import choose
from tests.loopback.process import until
from tests.loopback.server import TOKEN, Interaction
from tests.walk.world import RememberingDiscord, buttons

# Each has a plain part, by which it is found in a message however the rest is escaped.
NAMES = {
    "Ann": "Ann",
    "Bob": "*_" * 7 + "Bob" + "_*" * 7,
    "Cyd": "Cyd" + "😀" * 29,
    "Dev": "@everyone Dev",
    "Eve": "مرحبا Eve",
    "Fay": "Fay",
}
MODERATOR = "Fay"
LOCALES = {"Dev": "de"}
IN_THE_PRIVATE_THREAD = 3
BEGINS_ON = datetime(2027, 3, 22, tzinfo=UTC).timestamp()
"""A Monday, six days before Europe's clocks change."""
LONGEST_UNREST = 60
COMMAND, TAP, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
SLASH_COMMAND, USER_COMMAND = 1, 2
BUTTON, TEXT_BOX, USER_PICKER = 2, 4, 5

_decoded = lru_cache(maxsize=256)(tables.decode)


class Sent(NamedTuple):
    """Something that a person did."""

    words: str
    interaction: Interaction
    kind: int
    data: dict
    label: str

    @property
    def user_id(self):
        return self.interaction.user_id

    @property
    def verb(self):
        return self.data["custom_id"].split(":")[1] if "custom_id" in self.data else None

    def is_on(self, table, *verbs):
        return self.verb in verbs and self.data["custom_id"].split(":")[2:3] == [str(table.id)]

    def names(self, user_id):
        """Whether it was this person's doing, or they were picked in it."""
        picked = {key: value for key, value in self.data.items() if key != "resolved"}
        return user_id == self.user_id or str(user_id) in str(picked)


def _where_and_what(shown):
    return (
        shown.channel_id,
        shown.reader or 0,
        [each["custom_id"].split(":")[:3] for each in buttons(shown.message)],
    )


class _Shuffles(random.Random):
    """A shuffle depends on the step, and not on which of several tables came to it first."""

    def __init__(self, seed, steps):
        super().__init__(seed)
        self._seed, self._steps, self._repeats = seed, steps, Counter()

    def sample(self, cards, k):
        occasion = f"{self._seed} {len(self._steps)} {cards}"
        # A tied cut shuffles the same cards again.
        self._repeats[occasion] += 1
        return random.Random(f"{occasion} {self._repeats[occasion]}").sample(cards, k)


def _choose_repeatably(level, view, _):
    return choose(level, view, random.Random(f"{view.position.marbles} {view.hand}"))


class _Sketcher:
    """Stands in for a drawing process, which is slow. No promise looks at a picture."""

    def draw(self, *_, **__):
        return b"a picture"

    def stop(self):
        pass


@asynccontextmanager
async def staged(seed, folder, *, pictures=False):
    async with RememberingDiscord(seed) as discord:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Route, "BASE", discord.api_url)
            patch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))
            patch.setattr(lobby, "new_table_id", partial(next, itertools.count(1_000_001, 91)))
            patch.setattr(scheduler, "choose", _choose_repeatably)
            for drawer in () if pictures else ("_boards", "_replays"):
                patch.setattr(drawing, drawer, _Sketcher())
            stage = Stage(discord, folder / "bot.db", seed)
            try:
                await stage.start_bot()
                yield stage
            finally:
                await stage.stop_bot()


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
        self.private_thread = discord.add_thread(next(iter(self.channel_names)), "secret")
        discord.private_threads[self.private_thread] = {
            *[*self.people][:IN_THE_PRIVATE_THREAD],
            self.moderator,
        }
        self.foreign_guild = discord.add_guild()
        """It never added the bot, whose commands people bring with them."""
        self.foreign_channel = discord.add_channel(self.foreign_guild)
        discord.former_guilds[self.foreign_guild] = discord.guilds.pop(self.foreign_guild)
        self.settings = Settings(database, TOKEN, 0, discord.api_url, 100_000)
        self.steps = []
        """What has happened, in words, to be shown with a failure."""
        self.sent = []
        """The interactions that have not been checked yet."""
        self.screens = []
        """Each message as it stood when the bot came to rest, to be tapped then or much later."""
        self._versions_noted = 0
        self.last_sent = None
        self.reached = Counter()
        """How often each command and each verb has been used."""
        self.at_rest = lambda: None
        """Called whenever the bot has come to rest."""
        self.wall = BEGINS_ON
        self.openings = itertools.count(seed * 3)
        """Kinds of table are opened in turn, and neighbouring seeds begin with different ones."""
        self._running = AsyncExitStack()

    async def start_bot(self):
        store = await Store.open(self.settings.database)
        self._running.push_async_callback(store.close)
        # So that a seed replays with the same daily deals.
        await store.write(lambda db: db.execute("UPDATE heartbeat SET daily_secret = 'walk'"))
        self._db = sqlite3.connect(f"{self.settings.database.as_uri()}?mode=ro", uri=True)
        self._running.callback(self._db.close)
        self.clock = Clock(lambda: self.wall)
        self.bot = AggravationBot(
            store, self.settings, clock=self.clock, rng=_Shuffles(self.rng.random(), self.steps)
        )
        self.bot._connection.guild_ready_timeout = 0.05
        await self._running.enter_async_context(self.bot)
        connection = asyncio.create_task(self.bot.start(TOKEN))
        self._running.callback(connection.cancel)
        self._running.push_async_callback(self.bot.close)
        await until(self.bot.is_ready)

    async def stop_bot(self):
        await self._running.aclose()

    def let_time_pass(self, seconds, *, is_up=True):
        reading = self.clock.now()
        self.wall += seconds
        self.clock.resume_from(reading + (seconds if is_up else 0))

    def query(self, work):
        return work(self._db)

    def tables(self):
        return [_decoded(*row) for row in self._db.execute("SELECT id, state FROM tables ORDER BY id")]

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
        admitted = self.discord.private_threads.get(channel_id, self.people)
        is_member = self.bot_in_server and user_id in self.members
        return channel_id == self.foreign_channel or (is_member and user_id in admitted)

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

    def _place_name(self, channel_id):
        others = {self.private_thread: "the private thread", self.foreign_channel: "a foreign server"}
        unnamed = "a DM" if channel_id in self.discord.dm_owner else "a thread"
        return (self.channel_names | others).get(channel_id, unnamed)

    async def send(self, user_id, channel_id, kind, data, what, tapped=None, label=""):
        self.last_sent = partial(self.send, user_id, channel_id, kind, data, what, tapped, label)
        # So that the bot can tell who acted last.
        self.let_time_pass(0.001)
        self.steps.append(f"{self.people[user_id]} in {self._place_name(channel_id)}: {what}")
        claims = {"locale": LOCALES.get(self.people[user_id], "en-GB")}
        if channel_id == self.foreign_channel:
            guild = {"id": str(self.foreign_guild), "locale": "fr", "features": ["COMMUNITY"]}
            claims |= {"guild_locale": "fr", "guild": guild}
        interaction = await self.discord.interact(user_id, channel_id, kind, data, tapped, **claims)
        self.sent.append(sent := Sent(self.steps[-1], interaction, kind, data, label))
        if sent.verb:
            self.reached[sent.verb] += 1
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
        self.reached[f"/{name}"] += kind == COMMAND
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
        self.reached[f"/{name}"] += 1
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
        label = component.get("label", "")
        return await self.send(user_id, channel_id, TAP, data, what + age, current or message, label)

    @property
    def is_handling(self):
        """discord.py names the tasks in which it runs events and commands."""
        return any(
            task.get_name().startswith(("discord.py: ", "CommandTree")) for task in asyncio.all_tasks()
        )

    def _is_working(self):
        unanswered = (each.interaction for each in self.sent if each.interaction.latency is None)
        awaited = any(time.monotonic() - each.sent_at < 3 for each in unanswered)
        app = self.bot.app
        is_posting = len(app.courier.workers) or app.daily_posts.is_busy or app.nights.is_working
        return awaited or self.discord.in_flight or is_posting or self.is_handling

    def _is_busy(self):
        now = self.clock.now()
        due = [each for each in tables.ids_due(self._db, now) if not self.is_in_grace(each)]
        due += nights.ids_to_deliver(self._db, now)
        return self._is_working() or due or tables.ids_to_deliver(self._db, now)

    def is_in_grace(self, table_id):
        """For a minute after the bot is back, a timeout that is due waits."""
        service = self.bot.app.tables
        coming = deadlines.next_due(self.table(table_id), service.computer_pause)
        return service.is_excused(table_id) and coming is not None and coming[1] is deadlines.Due.TIMEOUT

    async def settle(self):
        """Wait until the bot has done all that it will do at this time."""
        deadline = time.monotonic() + LONGEST_UNREST
        await self.bot.app.tick()
        while self._is_busy():
            assert time.monotonic() < deadline, "the bot never comes to rest"
            await asyncio.sleep(0.002)
            # The bot's own tick comes only four times a second.
            if not self._is_working():
                await self.bot.app.tick()
        self._note_screens()
        self.at_rest()

    def _note_screens(self):
        """Tables are delivered to side by side, so only a sorted list is the same in every run."""
        latest = {each.message["id"]: each for each in self.discord.versions[self._versions_noted :]}
        self._versions_noted = len(self.discord.versions)
        left = [
            each
            for each in latest.values()
            if int(each.message["id"]) in self.discord.messages[each.channel_id]
        ]
        self.screens += sorted(left, key=_where_and_what)
