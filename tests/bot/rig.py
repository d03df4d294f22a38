"""The real bot under simcord, with a real database, a seeded shuffle and a clock that can jump."""

import itertools
import random
import re
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import discord
import simcord

from bot.client import TICK_SECONDS, AggravationBot
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.tables.hosting import lobby
from bot.tables.play import turns
from data import people, tables
from data.records import Status
from data.store import Store
from engine import Colour
from tests import positions

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus"]


class JumpingClock(Clock):
    def __init__(self):
        self.skew = 0
        super().__init__(lambda: self.env.now().timestamp() + self.skew)

    def jump(self, seconds):
        """Time that passes with the bot running."""
        reading = self.now()
        self.skew += seconds
        self.resume_from(reading + seconds)


def components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [each for row in rows for each in row["components"]]


def labels(message):
    return [each["label"] for each in components(message) if each["type"] == 2]


def picks(message):
    return [each for each in components(message) if each.get("custom_id", "").startswith("ag:pick:")]


def faces(text):
    """The cards that a text shows by their faces, as only a hand does."""
    return sorted(re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]|🃏", text))


def said(result):
    message = result.followups[-1] if result.followups else result.response
    return message.content


def refused(result):
    assert result.ephemeral
    return result.response.content


class Rig:
    def __init__(self, path, seed=1, computer_pause=0):
        self.settings = Settings(path, computer_pause=computer_pause, requests_per_second=100_000)
        self.clock = JumpingClock()
        self.rng = random.Random(seed)
        # A game's name follows from its id, and two random ones would now and then be the same.
        self._table_ids = patch.object(lobby, "new_table_id", partial(next, itertools.count(2**47, 91)))

    async def _bot(self):
        self.store = await Store.open(self.settings.database)
        self.bot = AggravationBot(self.store, self.settings, clock=self.clock, rng=self.rng)
        app = self.bot.app
        for workers in (app.scheduler.workers, app.courier.workers, app.nights._steps, app.nights._posts):
            workers.request = partial(self.as_the_bot, workers.request)
        return self.bot

    def as_the_bot(self, call, *arguments):
        """simcord waits only for the tasks that the bot began, and would miss any that a test sets off."""
        with self.env._bot_scope():
            call(*arguments)

    async def __aenter__(self):
        self.env = simcord.Env(await self._bot(), shard_count=1, settle_timeout=60)
        self.clock.env = self.env
        # simcord polls for quiet every 50 ms, which would be most of a test's time.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.002)
        await self.env.start()
        self._table_ids.start()
        self.guild = self.env.create_guild("Family")
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.member(name) for name in NAMES]
        self.ann, self.ben, self.cat, self.dev = self.people[:4]
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        try:
            await self.env.shutdown()
            self.env.raise_errors()
        finally:
            self._table_ids.stop()
            await self.bot.app.stop()
            await self.store.close()

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def restart(self, down_for=0, while_down=None):
        await self.bot.app.stop()
        self.bot._ticker.cancel()
        await self.store.close()
        self.clock.skew += down_for
        if while_down:
            self.env.backend.subscribers.clear()
            while_down()
        await self.env.restart_bot(await self._bot())
        await self.wait(0)

    async def wait(self, seconds):
        self.clock.jump(seconds)
        await self.env.advance_time(TICK_SECONDS)

    async def command(self, person, name, channel=None, /, **options):
        return await person.slash(channel or self.channel, name, **options)

    async def lobby(self, count=2, channel=None, **options):
        channel = channel or self.channel
        await self.command(self.ann, "aggravation new", channel, **options)
        for person in self.people[1:count]:
            await person.click(self.post(channel), label="Join")
        self.table_id = (await self.bot.app.tables.in_channel(channel.id)).id

    async def game(self, count=2, channel=None, **options):
        await self.lobby(count, channel, **options)
        await self.ann.click(self.post(channel), label="Start")

    async def table(self):
        return await self.bot.app.tables.get(self.table_id)

    async def over(self):
        return (await self.table()).status is Status.ENDED

    async def on_turn(self):
        table = await self.table()
        return next(person for person in self.people if table.awaits(person.id))

    async def arrange(self, hand, turn="orange", **marbles):
        """Put marbles and the hand of the player on turn where a test wants them."""

        def change(table, txn):
            game, colour = table.game, Colour[turn.upper()]
            rules = game.position.rules
            seated = {each.name.lower(): [] for each in game.position.colours}
            view = positions.view(
                hand, board=int(rules.board), rules=" ".join(rules.house), turn=turn, **seated | marbles
            )
            kept = tuple(
                new if old else ()
                for new, old in zip(view.position.marbles, game.position.marbles, strict=True)
            )
            hands = tuple(view.hand if each == colour else held for each, held in enumerate(game.hands))
            table.game = replace(
                game, position=game.position._replace(marbles=kept), hands=hands, turn=colour
            )
            turns.begin_turn(table, txn)

        service = self.bot.app.tables
        await service.transact(lambda txn: service.apply(txn, self.table_id, change))
        await self.wait(0)

    def public(self, channel=None):
        return [each for each in (channel or self.channel).history() if not each.flags.ephemeral]

    def post(self, channel=None):
        return self.public(channel)[-1]

    def dms(self, person):
        return [each for each in person.user.dm_channel.history() if not each.flags.ephemeral]

    def dm(self, person):
        (only,) = self.dms(person)
        return only

    def panels(self, person):
        return [each for each in self.channel.history(viewer=person) if each.flags.ephemeral]

    async def settings_of(self, person):
        return (await person.click(self.post(), label="Settings")).response

    async def our_rules(self, person):
        return (await person.click(await self.settings_of(person), label="Our rules…")).response

    async def open_panel(self, person):
        return (await person.click(self.board(), custom_id=f"ag:hand:{self.table_id}")).response

    async def tap_through(self, actor, message):
        """Tap choices at random until one is a play. Returns how many taps it took."""
        for taps in range(1, 9):
            choice = self.rng.choice(picks(message))
            result = await actor.click(message, custom_id=choice["custom_id"])
            if not choice["label"].endswith("…"):
                return taps
            message = result.response
        raise AssertionError("a play took too many taps")

    async def take_turn(self, how="panel"):
        person = await self.on_turn()
        if how == "dm":
            await self.tap_through(person.user, self.dm(person))
        elif how == "panel":
            await self.tap_through(person, await self.open_panel(person))
        else:
            in_dm = how == "dm command"
            listed = await (
                person.user.autocomplete("play", "move", "")
                if in_dm
                else person.autocomplete(self.channel, "play", "move", "")
            )
            entry = self.rng.choice([each for each in listed if not each["name"].endswith("…")])
            move = entry["name" if how == "typed" else "value"]
            await (person.user.slash("play", move=move) if in_dm else self.command(person, "play", move=move))
        return person

    async def everyone_plays(self):
        """A game counts only for those who have laid a card."""
        while not all(each.has_played for each in (await self.table()).participants if each.left_at is None):
            await self.take_turn()

    async def miss_turn(self):
        """At the live pace."""
        await self.wait(90)
        await self.wait(30)

    async def confirm_end(self, person, label=None):
        asked = await self.command(person, "aggravation end")
        return await person.click(asked.response, label=label or labels(asked.response)[0])

    async def standing(self, person):
        return await self.stored(people.standing, self.guild.id, person.id)

    def rename(self, person, name):
        self.env.backend.edit_member(self.guild.id, person.id, {"nick": name})

    def close_dms(self, person, code=50007):
        path = f"/channels/{person.user.dm_channel.id}/messages*"
        self.env.inject_error("*", path, status=403, code=code, times=None)

    def board(self):
        return next(each for each in reversed(self.public()) if each.attachments)

    async def win(self):
        """Orange plays the last marble home."""
        table = await self.table()
        count = len(table.game.position.marbles[0])
        home = [f"home{4 - index}" for index in range(count)]
        partner = {table.game.position.side(Colour.ORANGE)[-1].name.lower(): home}
        entry = table.game.position.rules.board.home_entry(Colour.ORANGE)
        await self.arrange("A 9 9 9 9", **partner | {"orange": [entry, *home[:-1]]})
        return await self.command(await self.on_turn(), "play", move="ace home")

    def mark(self):
        return len(self.env.http_requests)

    def limited(self, since=0):
        """Requests that count against Discord's limit."""
        return [
            each
            for each in self.env.http_requests[since:]
            if not each.path.startswith(("/interactions", "/webhooks"))
        ]

    def alerts(self, person, since=0):
        """Where the person was notified: a mention in the channel, or a DM that isn't silent."""
        found = []
        for request in self.limited(since):
            if request.method == "POST" and request.path.endswith("/messages"):
                if request.path == f"/channels/{person.user.dm_channel.id}/messages":
                    found += [] if request.json.get("flags", 0) & 4096 else ["dm"]
                elif str(person.id) in map(str, request.json["allowed_mentions"].get("users", [])):
                    found.append("channel")
        return found

    async def stored(self, query, *arguments):
        return await self.store.read(lambda db: query(db, *arguments))

    async def row_counts(self):
        def count(db):
            names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            return {
                name: rows
                for name in names
                if (rows := db.execute(f"SELECT count(*) FROM {name}").fetchone()[0])
            }

        return await self.store.read(count)

    async def log(self):
        return await self.stored(tables.read_log, self.table_id)
