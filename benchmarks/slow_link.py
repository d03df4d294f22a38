"""How soon commands and taps are acknowledged on a slow uplink, alone and behind other tables' boards."""

import asyncio
import statistics
from contextlib import suppress

from benchmarks.crowd import running
from bot.runner import run_fast
from tests.loopback.latency import Uplink
from tests.loopback.people import Party, answered, buttons
from tests.loopback.process import until

BITS_A_SECOND = 500_000
ROUND_TRIP = 0.25
ROUNDS = 2


async def ask_in_each_way(party, turn):
    """A hand and the rules by command, the hand by the board's button, and a tap in the DM."""
    user_id, hand = party.offer(turn)
    board = party.posts[-1]
    for send in (
        lambda: party.send_command(user_id, "hand"),
        lambda: party.send_command(user_id, "aggravation rules"),
        lambda: party.send_tap(user_id, board, buttons(board, "ag:hand")[0]),
        lambda: party.send_tap(user_id, hand, party.choose(hand)),
    ):
        asked = await send()
        with suppress(AssertionError, TimeoutError):
            await until(lambda asked=asked: asked.latency, 3)
            await answered(asked, 60)
        yield asked


async def measure(others):
    async with running() as (discord, bot):
        guild_id = discord.add_guild()
        party, *crowd = parties = [Party(discord, guild_id) for _ in range(1 + others)]
        await bot.start()
        for each in parties:
            await each.open(pace="untimed")
            await until(lambda each=each: each.caught_up(0))
        discord.uplink = Uplink(BITS_A_SECOND, ROUND_TRIP)
        asked = []
        for each in crowd:
            user_id, hand = each.offer()
            asked.append(await each.send_tap(user_id, hand, each.choose(hand)))
            await asyncio.sleep(0.1)
        for _ in range(1 if crowd else ROUNDS):
            turn = bot.table(party.table_id).turns_played
            await until(lambda turn=turn: party.offer(turn), 60)
            asked += [each async for each in ask_in_each_way(party, turn)]
        times = [each.latency for each in asked if each.latency]
        print(
            f"{others} other tables, at most {discord.uplink.most_sharing} requests on the link: "
            f"{len(times)} of {len(asked)} acknowledged in time, in a median of "
            f"{statistics.median(times):.2f} s, at most {max(times):.2f} s"
        )


if __name__ == "__main__":
    for others in (0, 4, 12):
        run_fast(measure(others))
