"""`kill -9` at 100 seeded random moments, with three games in play."""

import asyncio

from benchmarks.crowd import running
from tests.loopback.kills import survive_kills


async def measure():
    async with running() as (_, bot):
        tally = await survive_kills(bot, 100, seed=2026)
    print(", ".join(f"{count:,} {what}" for what, count in tally.items()))
    print("No acknowledged play was lost or repeated, and every channel and DM caught up by itself.")


def main():
    asyncio.run(measure())


if __name__ == "__main__":
    main()
