"""500 games at once against the real process: without Discord's limits, with them, and in every game."""

import asyncio
import gc
import statistics
import sys
import time
from collections import defaultdict
from functools import partial
from itertools import cycle, pairwise

from benchmarks.crowd import Crowd, cpu_seconds, make_parties, open_all, percentile, resident_mb, running
from bot.runner import run_fast
from bot.settings import Settings
from data import tables
from engine import variants
from tests.loopback.limits import Limits

GAMES = 500
TURNS_A_SECOND = {"off": 52, "on": 35, "games": 15, "daily": 20}
DAILY_PLAYERS_AN_HOUR = 1000
"""A day's thousand, all in its first hour."""


def undelivered(bot):
    return len(bot.query(lambda db: tables.ids_to_deliver(db, float("inf"))))


async def drained(bot, seconds):
    began = time.monotonic()
    while undelivered(bot):
        assert time.monotonic() - began < seconds, "delivery never caught up"
        await asyncio.sleep(0.5)
    return time.monotonic() - began


async def measure(per_second, seconds, *, limited):
    async with running() as (discord, bot):
        parties = make_parties(discord, GAMES)
        await bot.start()
        await open_all(parties)
        await drained(bot, 300)
        if limited:
            await bot.stop()
            bot.settings["AGGRAVATION_REQUESTS_PER_SECOND"] = Settings.requests_per_second
            await bot.start()
            discord.limits = Limits()
        crowd, boards, memory, backlog = Crowd(discord), defaultdict(list), [], []
        discord.counts.clear()
        discord.on_post = lambda channel_id, _: boards[channel_id].append(time.monotonic())
        by_dm = set(parties[::2])

        async def watch():
            while True:
                await asyncio.sleep(seconds / 10.1)
                memory.append(resident_mb(bot))
                backlog.append(undelivered(bot))

        # The stand-in's own pauses would be counted as the bot's.
        gc.collect()
        gc.freeze()
        watcher, cpu, began = asyncio.create_task(watch()), cpu_seconds(bot), time.monotonic()
        took = await crowd.drive(
            parties,
            per_second,
            seconds,
            lambda party: crowd.turn_by_dm if party in by_dm else crowd.turn_in_channel,
        )
        watcher.cancel()
        cpu, counts, turns = cpu_seconds(bot) - cpu, discord.counts.copy(), crowd.tally["turns"]
        posted = [[began, *boards[party.channel_id]] for party in parties]
        catching_up = await drained(bot, 300)
        stored = sum(bot.table(party.table_id).turns_played for party in parties)
        behind = [party for party in parties if not (party.won or party.caught_up(crowd.turns[party]))]

    times = [1000 * each for each in crowd.latencies]
    each_table = [len(stamps) - 1 for stamps in posted]
    longest = max(later - earlier for stamps in posted for earlier, later in pairwise(stamps))
    print(
        f"""  offered {per_second} turns a second for {seconds} s; half the tables by DM, half in the channel
  played {turns:,} turns, {turns / took:.1f} a second; stored {stored:,}
  {sum(crowd.turns[party] for party in by_dm):,} of them by DM
  the bot's CPU: {1000 * cpu / turns:.1f} ms a turn
  {len(times):,} answers, {crowd.tally["unanswered"]} missing
  answered in: median {statistics.median(times):.0f} ms, 99% {percentile(times, 99):.0f} ms
  slowest answer: {max(times):.0f} ms
  {counts["limited"] / took:.1f} limited requests a second; {counts["429"]} of {counts["limited"]:,} got a 429
  {sum(each_table):,} boards, {min(each_table)} to {max(each_table)} a table, at most {longest:.0f} s apart
  tables waiting for delivery: {backlog}
  {catching_up:.0f} s after the last turn, {len(behind)} tables were not up to date
  resident MB: {[round(each) for each in memory]}"""
    )


async def measure_variety(per_second, seconds):
    """Memory, with every game, arm and board in use. Two of each table's four are expert computers."""
    kinds = [
        {"game": game, "arm": arm, "board": board}
        for game, variant in variants.GAMES.items()
        for arm in variant.arm_lengths
        for board in ("cross", "star")
    ]
    async with running() as (discord, bot):
        parties, crowd, memory = make_parties(discord, GAMES, players=2), Crowd(discord), []

        async def watch():
            while True:
                memory.append(resident_mb(bot))
                await asyncio.sleep(0.25)

        await bot.start()
        watcher = asyncio.create_task(watch())
        await open_all(parties, own_options=dict(zip(parties, cycle(kinds))), computers=2, level="expert")
        await drained(bot, 300)
        opening = memory.copy()
        memory.clear()
        await crowd.drive(parties, per_second, seconds, lambda _: crowd.any_choice_by_dm)
        watcher.cancel()
        stored = [bot.table(party.table_id) for party in parties]
    played = {table.dealt.position.rules for table in stored if table.turns_played}
    print(
        f"""  {len(parties)} tables of {len(kinds)} kinds; turns were played in {len(played)} kinds
  {crowd.tally["turns"]:,} choices by people; {sum(table.turns_played for table in stored):,} turns stored
  {len(crowd.latencies):,} answers, {crowd.tally["unanswered"]} missing
  resident MB while the tables opened: at most {max(opening):.0f}
  resident MB in play: median {statistics.median(memory):.0f}, at most {max(memory):.0f}"""
    )


async def measure_daily(per_second, seconds, games=GAMES, players_an_hour=DAILY_PLAYERS_AN_HOUR):
    """The tables' answers in alternate spells, without and with people playing the daily deal."""
    async with running() as (discord, bot):
        parties, crowd, players = make_parties(discord, games), Crowd(discord), Crowd(discord)
        await bot.start()
        await open_all(parties)
        await drained(bot, 300)
        spell, times = seconds / 6, {False: [], True: []}
        for with_daily in (False, True) * 3:
            count = round(players_an_hour * spell / 3600) if with_daily else 0
            crowd.latencies = times[with_daily]
            await asyncio.gather(
                crowd.drive(parties, per_second, spell, lambda _: crowd.turn_by_dm),
                players.play_daily(make_parties(discord, count, players=1), spell),
            )
        (scored,) = bot.query(lambda db: db.execute("SELECT count(*) FROM daily_scores").fetchone())
    print(f"  {games} tables, {per_second} turns a second; {scored} daily deals scored")
    names = "tables alone", "tables beside the daily deal", "the daily deal"
    for name, taken in zip(names, (times[False], times[True], players.latencies), strict=True):
        median, high = 1000 * statistics.median(taken), 1000 * percentile(taken, 99)
        print(f"  {name}: {len(taken):,} answers, median {median:.0f} ms, 99% {high:.0f} ms")


def main(*runs, seconds=300):
    """`off`, `on`, `games`, `daily` or, by default, all four."""
    measures = {
        "off": ("Rate limits off:", partial(measure, limited=False)),
        "on": ("Rate limits on:", partial(measure, limited=True)),
        "games": ("Every game and board:", measure_variety),
        "daily": ("Beside the daily deal:", measure_daily),
    }
    for run in runs or measures:
        title, measuring = measures[run]
        print(title)
        run_fast(measuring(TURNS_A_SECOND[run], seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
