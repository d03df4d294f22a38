"""How soon 48 people have their first hands at a game night, and how another game is answered meanwhile."""

import asyncio
import tempfile
import time

from tests.loopback.evening import Evening
from tests.loopback.people import Party
from tests.loopback.process import BotProcess, until
from tests.loopback.server import Discord

PEOPLE = 48
SECONDS_ALLOWED = 6


async def measure(discord: Discord, bot: BotProcess) -> None:
    guild_id = discord.add_guild()
    evening, other = Evening(discord, guild_id, PEOPLE), Party(discord, guild_id)
    await bot.start()
    await other.open()
    await evening.plan()
    await until(lambda: f"{PEOPLE} of" in evening.posts[0]["content"])
    discord.latency, refused, answers = (0.05, 0.15), discord.counts["429"], []

    async def keep_asking() -> None:
        while True:
            answers.append((await other.command(other.people[0], "hand")).latency)
            await asyncio.sleep(0.25)

    asking, began = asyncio.create_task(keep_asking()), time.monotonic()
    await evening.send_start()
    await until(lambda: evening.is_dealt, 60)
    took = time.monotonic() - began
    asking.cancel()
    print(f"{PEOPLE} first hands: {took:.2f} s (allowed: {SECONDS_ALLOWED} s)")
    print(f"threads opened: {len(discord.threads)}")
    print(f"answers of 429: {discord.counts['429'] - refused}")
    print(f"another game's slowest first response, of {len(answers)}: {max(answers):.2f} s")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(rate_limits=True) as discord:
            bot = BotProcess(discord, folder)
            del bot.settings["AGGRAVATION_REQUESTS_PER_SECOND"]
            try:
                await measure(discord, bot)
            finally:
                await bot.kill()


if __name__ == "__main__":
    asyncio.run(main())
