"""The real process takes over the release's database, and finishes its tables over a slow network."""

import asyncio
import json
import shutil

import pytest

from bot.tables.play import menus
from data import tables
from data.records import Ending, PlayedBy, Status
from engine.log import replay
from engine.players import advise
from tests.data.make_fixture import RELEASED
from tests.loopback.latency import REALISTIC
from tests.loopback.limits import Limits
from tests.loopback.people import answered, buttons
from tests.loopback.process import until

GAMES = json.loads((RELEASED / "schema-1.json").read_text())["games"]


def furnish(discord, db):
    """Give the stand-in the servers, channels, people and messages that the release stored.

    Returns the open tables' ids. The messages keep their ids, and the hands on turn their buttons.
    """
    for user_id, dm in db.execute("SELECT id, dm_channel_id FROM people"):
        discord.dm_channels[user_id], discord.dm_owner[dm] = dm, user_id
    stored = {table_id: json.loads(state) for table_id, state in db.execute("SELECT id, state FROM tables")}
    for table in stored.values():
        guild_id = discord.channel_guild[table["venue"]["channel_id"]] = table["venue"]["server_id"]
        people = {seat["user_id"]: seat["name"] for seat in table["seats"] if seat["user_id"]}
        discord.names |= people
        discord.guilds.setdefault(guild_id, set()).update(people)
    picks = {(game["table"], stored[game["table"]]["awaited_id"]): game["buttons"] for game in GAMES}
    for table_id, audience, text in db.execute("SELECT table_id, audience, post FROM posts"):
        post = json.loads(text)
        row = [
            {"type": 2, "style": 1, "custom_id": custom_id, "label": label}
            for custom_id, label in picks.get((table_id, audience), {}).items()
        ]
        body = {"content": "From the release", "components": [{"type": 1, "components": row}] if row else []}
        discord.create_message(post["channel_id"], body, post["message_id"])
    return [table_id for table_id, table in stored.items() if table["status"] != "ended"]


class Players:
    """One table's people. They tap only what they are sent, but choose well, to keep the games short."""

    def __init__(self, discord, bot, table_id):
        self.discord, self.bot, self.table_id = discord, bot, table_id

    async def send_tap(self, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.discord.interact(user_id, int(message["channel_id"]), 3, data, message)

    async def tap(self, user_id, message, custom_id):
        return (await answered(await self.send_tap(user_id, message, custom_id))).message

    def dms(self, user_id, prefix):
        return [
            each for each in self.discord.visible(self.discord.dm_channels[user_id]) if buttons(each, prefix)
        ]

    async def start(self, table):
        def fresh_lobby():
            return [
                each for each in self.discord.visible(table.venue.channel_id) if buttons(each, "ag:start:")
            ]

        (lobby,) = await until(fresh_lobby)
        await self.tap(table.host_id, lobby, f"ag:quick:{table.id}:1")
        await self.send_tap(table.host_id, lobby, f"ag:start:{table.id}")
        await until(lambda: self.bot.table(table.id).game)

    async def take_turn(self, table):
        user_id, prefix = table.awaited_id, f"ag:pick:{table.id}:{table.turns_played}:"
        best = advise(table.game.turn_view).action
        *_, hand = await until(lambda: self.dms(user_id, prefix), 60, what=prefix)
        while offered := [each["custom_id"] for each in buttons(hand, prefix)]:
            choices = {each: menus.find(table, each.rpartition(":")[2]) for each in offered}
            # A split is under each of its marbles.
            towards_best, *_ = [
                each for each, choice in choices.items() if best in getattr(choice, "plays", [choice])
            ]
            hand = await self.tap(user_id, hand, towards_best)
        after = self.bot.table(table.id)
        laid = after.recent[table.turns_played - after.turns_played]
        assert laid.by is PlayedBy.PERSON and laid.move.card.rank is best.rank
        for draw in buttons(hand, "ag:draw:"):
            await self.tap(user_id, hand, draw["custom_id"])

    def needs_a_person(self):
        table = self.bot.table(self.table_id)
        return table if table.awaited_id or table.status is not Status.PLAYING else None

    async def play_out(self):
        while (table := await until(self.needs_a_person)).status is not Status.ENDED:
            await (self.take_turn(table) if table.game else self.start(table))
        assert table.ending is Ending.WON
        posts = self.discord.visible
        await until(lambda: buttons(posts(table.venue.channel_id)[-1], f"ag:rematch:{table.id}"), 60)
        for seat in table.people:
            await until(lambda seat=seat: self.dms(seat.user_id, f"ag:rematch:{table.id}"), 60)
            await until(lambda seat=seat: not self.dms(seat.user_id, f"ag:pick:{table.id}"), 60)
        position, log = table.game.position, self.bot.query(lambda db: tables.read_log(db, table.id))
        assert list(replay(position.rules, position.colours, log))[-1][0] == table.game


@pytest.mark.slow
@pytest.mark.timeout(1800)
async def test_the_releases_tables_are_played_to_the_end(discord, bot):
    shutil.copy(RELEASED / "schema-1.db", bot.database)
    open_tables = bot.query(lambda db: furnish(discord, db))
    assert len(open_tables) == 3
    discord.latency, discord.limits = REALISTIC, Limits()
    del bot.settings["AGGRAVATION_REQUESTS_PER_SECOND"]
    await bot.start()
    async with asyncio.TaskGroup() as side_by_side:
        for table_id in open_tables:
            side_by_side.create_task(Players(discord, bot, table_id).play_out())
    assert await bot.stop() == 0
    assert " ERROR " not in bot.log
