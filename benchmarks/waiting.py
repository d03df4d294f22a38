"""How long people wait on the real process: alone for their next turn, and in a live game for their alert."""

import asyncio
import math
import statistics
import time

from benchmarks.crowd import percentile, running
from bot.runner import run_fast
from tests.loopback.latency import Delay
from tests.loopback.people import Party, answered, turn_offered
from tests.loopback.process import until

ROUND_TRIP = 0.4


async def alone(level, computers):
    async with running(AGGRAVATION_COMPUTER_PAUSE="") as (discord, bot):
        party, waits = Party(discord, discord.add_guild(), 1), []
        await bot.start()
        await party.open(computers=computers, level=level)
        user_id, hand = await until(party.offer)
        requests = discord.counts["limited"]
        while len(waits) < 60 and (turn := turn_offered(hand)) is not None:
            await asyncio.sleep(0.3)
            tap = await party.tap(user_id, hand, party.choose(hand))
            hand = tap.message
            if turn_offered(hand) != turn:
                waits.append(time.monotonic() - tap.sent_at)
        await asyncio.sleep(0.5)
        print(
            f"Alone with {computers} {level} computers, {len(waits)} rounds: next turn in a median of "
            f"{statistics.median(waits):.2f} s, at most {max(waits):.2f} s; "
            f"{(discord.counts['limited'] - requests) / len(waits):.2f} limited requests a round"
        )


async def live():
    """From the tap's reaching the bot to the next DM's reaching Discord: half a round trip at best."""
    async with running() as (discord, bot):
        party, waits = Party(discord, discord.add_guild(), 4), []
        await bot.start()
        await party.open(pace="live")
        turn = await party.play(4)
        discord.delays += [
            Delay(each, "", ROUND_TRIP / 2, ROUND_TRIP / 2, math.inf) for each in ("POST", "PATCH", "DELETE")
        ]
        while len(waits) < 20:
            await until(lambda turn=turn: party.caught_up(turn))
            await asyncio.sleep(2 * ROUND_TRIP)
            user_id, hand = party.offer(turn)
            button = party.choose(hand)
            tap = await party.send_tap(user_id, hand, button)
            if not button["label"].endswith("…"):
                turn += 1
                await until(lambda turn=turn: party.offer(turn))
                waits.append((time.monotonic() - tap.sent_at) / ROUND_TRIP)
            await answered(tap)
        print(
            f"Live, with round trips of {ROUND_TRIP} s: the next player is alerted in a median of "
            f"{statistics.median(waits):.2f} round trips, 95% within {percentile(waits, 95):.2f}"
        )


async def measure():
    for level, computers in (("normal", 3), ("expert", 3), ("expert", 5)):
        await alone(level, computers)
    await live()


if __name__ == "__main__":
    run_fast(measure())
