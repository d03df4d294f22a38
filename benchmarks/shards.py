"""Two shards: a DM's button arrives on shard 0 and moves a game whose server is on shard 1."""

import asyncio

from benchmarks.crowd import running
from tests.loopback.people import Party


async def measure():
    async with running(shards=2) as (discord, bot):
        party = Party(discord, discord.add_guild(shard=1, shards=2))
        await bot.start()
        await party.open(quick=True)
        before = [discord.gateway.sessions[shard].interactions for shard in (0, 1)]
        turns = await party.play(5000)
        events = [discord.gateway.sessions[shard].interactions - before[shard] for shard in (0, 1)]
    print(f"A game of {turns} turns on shard 1: {events[0]} taps came on shard 0, {events[1]} on shard 1")


def main():
    asyncio.run(measure())


if __name__ == "__main__":
    main()
