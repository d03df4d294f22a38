"""People at a table on the stand-in. They know only what its messages tell them."""

import asyncio
import random
import re

from tests.loopback.process import until


def buttons(message, prefix=""):
    return [
        each
        for row in message["components"]
        for each in row["components"]
        if each["custom_id"].startswith(prefix)
    ]


def turn_shown(board):
    """How many turns a running game's board says have been played."""
    found = re.search(r"Turn (\d+)$", board["content"])
    return int(found[1]) - 1 if found else None


def turn_offered(hand):
    offered = buttons(hand, "ag:pick:")
    return int(offered[0]["custom_id"].split(":")[3]) if offered else None


async def answered(interaction, seconds=20):
    await asyncio.wait_for(interaction.finished.wait(), seconds)
    return interaction


class Party:
    def __init__(self, discord, guild_id, count=2, seed=0):
        self.discord = discord
        self.channel_id = discord.add_channel(guild_id)
        self.people = [
            discord.add_person(guild_id, f"Player {self.channel_id % 9973}-{n}") for n in range(count)
        ]
        self.rng = random.Random(seed)

    @property
    def posts(self):
        return self.discord.visible(self.channel_id)

    def dms(self, user_id):
        return self.discord.visible(self.discord.dm_channels[user_id])

    async def send_command(self, user_id, name, **options):
        kinds = {bool: 5, int: 4, str: 3}
        given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
        root, _, leaf = name.partition(" ")
        data = {
            "id": "1",
            "name": root,
            "type": 1,
            "options": [{"name": leaf, "type": 1, "options": given}] if leaf else given,
        }
        return await self.discord.interact(user_id, self.channel_id, 2, data)

    async def send_tap(self, user_id, message, button):
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self.discord.interact(user_id, int(message["channel_id"]), 3, data, message)

    async def command(self, user_id, name, **options):
        return await answered(await self.send_command(user_id, name, **options))

    async def tap(self, user_id, message, button):
        return await answered(await self.send_tap(user_id, message, button))

    async def open(self, **options):
        lobby = (await self.command(self.people[0], "aggravation new", **options)).message
        self.table_id = int(buttons(lobby, "ag:join")[0]["custom_id"].split(":")[2])
        for user_id in self.people[1:]:
            await self.command(user_id, "aggravation join")
        await self.command(self.people[0], "aggravation start")

    @property
    def won(self):
        return any("wins" in post["content"] for post in self.posts)

    def offer(self, least_turn=0):
        """The person whose DM offers plays for this turn or a later one, and that DM."""
        for user_id in self.people:
            for hand in self.dms(user_id):
                if (turn := turn_offered(hand)) is not None and turn >= least_turn:
                    return user_id, hand
        return None

    def choose(self, hand):
        offered = buttons(hand, "ag:pick:")
        return self.rng.choice([each for each in offered if not each["label"].endswith("…")] or offered)

    async def play(self, turns, start=0):
        """Play by DM, each turn once its board is up. Returns the number of the next turn."""
        for turn in range(start, start + turns):
            await until(lambda turn=turn: self.won or self.caught_up(turn), what=f"turn {turn}")
            if self.won:
                return turn
            user_id, hand = self.offer(turn)
            while turn_offered(hand) == turn:
                hand = (await self.tap(user_id, hand, self.choose(hand))).message
        return start + turns

    def caught_up(self, turn):
        """One board, of this turn; one DM each; and plays in exactly one of them."""
        hands = [self.dms(user_id) for user_id in self.people]
        if [turn_shown(post) for post in self.posts] != [turn] or any(len(each) != 1 for each in hands):
            return False
        return [offered for (hand,) in hands if (offered := turn_offered(hand)) is not None] == [turn]
