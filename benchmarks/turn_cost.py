"""The processor time of a turn under load, with today's bot and the release's running side by side."""

import asyncio
import sys
from contextlib import AsyncExitStack

import psutil

from benchmarks import release
from benchmarks.crowd import Crowd, cpu_seconds, make_parties, open_all, running
from benchmarks.load import drained
from bot.runner import run_fast

GAMES = 100
TURNS_A_SECOND = 12


def _spent(bot):
    """In the bot's interpreter, and with its drawing process."""
    return sum(psutil.Process(bot.process.pid).cpu_times()[:2]), cpu_seconds(bot)


async def _milliseconds_a_turn(discord, bot, parties, seconds):
    crowd, by_dm = Crowd(discord), set(parties[::2])

    async def play(seconds):
        await crowd.drive(
            parties,
            TURNS_A_SECOND,
            seconds,
            lambda party: crowd.turn_by_dm if party in by_dm else crowd.turn_in_channel,
        )
        await drained(bot, 60)
        return crowd.tally["turns"], discord.counts["limited"], *_spent(bot)

    warm = await play(GAMES / TURNS_A_SECOND)
    turns, requests, *spent = (
        after - before for before, after in zip(warm, await play(seconds), strict=True)
    )
    return turns, requests / turns, *(1000 * each / turns for each in spent)


async def measure(seconds):
    async with AsyncExitStack() as stack:
        sides = []
        for settings in ({"program": stack.enter_context(release.program())}, {}):
            discord, bot = await stack.enter_async_context(running(**settings))
            parties = make_parties(discord, GAMES)
            await bot.start()
            await open_all(parties)
            await drained(bot, 120)
            sides.append((discord, bot, parties))
        old, new = await asyncio.gather(*(_milliseconds_a_turn(*side, seconds) for side in sides))
    for name, (turns, requests, own, whole) in (("The release", old), ("Today", new)):
        print(
            f"{name}: {turns:,} turns of {requests:.2f} requests; {own:.1f} ms a turn, {whole:.1f} with "
            "drawing"
        )
    print(f"Ratio: {new[2] / old[2]:.2f} in the bot's interpreter, {new[3] / old[3]:.2f} with drawing")


def main(seconds=120):
    run_fast(measure(float(seconds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
