"""What gets slower with more stored games, or later in a game. Each pair of processes runs side by side."""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack

from benchmarks.crowd import Crowd, cpu_seconds, make_parties, open_all, resident_mb, running
from benchmarks.load import drained
from bot.tables.core.clock import Clock
from bot.tables.core.transaction import Person
from bot.tables.hosting import lobby
from bot.tables.play import turns
from bot.tables.runtime.service import Tables
from bot.tables.timing import waits
from data import tables
from data.records import Pace, PlayedBy, Venue
from data.store import Store
from engine import shuffler
from tests.loopback.process import until

LIVE_TABLES = 20


async def edit_database(bot, work):
    store, rng = await Store.open(bot.database), random.Random(1)
    service = Tables(store, Clock(time.time), shuffler(rng), 0)
    try:
        await service.transact(lambda txn: work(service, txn, rng))
    finally:
        await store.close()


def play_to(table, txn, rng, turn):
    """Random play up to a turn. A game that would end sooner is dealt again."""
    while table.turns_played < turn:
        game = table.game
        action = rng.choice(game.turn_view.actions)
        if game.apply(action, txn.shuffle)[0].over:
            turns.deal(table, txn, game.position.rules)
        else:
            turns.lay(table, txn, action, PlayedBy.PERSON)


def store_games(count, server_ids):
    def work(service, txn, rng):
        for number in range(1, count + 1):
            people = [Person(10 * number + n, f"Player {number}-{n}") for n in range(4)]
            venue = Venue(server_ids[number % len(server_ids)], number, number)
            service.add(txn, lobby.open_table(txn, number * 2**32, venue, people[0], {"pace": Pace.RELAXED}))

            def deal_and_play(table, txn, people=people):
                for person in people[1:]:
                    lobby.join(table, txn, person)
                lobby.start(table, txn, people[0])
                play_to(table, txn, rng, 40)
                waits.note_alerted(table, txn, table.members(), table.post_number)

            tables.mark_delivered(txn.db, service.apply(txn, number * 2**32, deal_and_play)[0], None)

    return work


async def time_to_first_answer(bot, party):
    began = time.monotonic()
    await bot.start()
    await party.command(party.people[0], "aggravation rules")
    return time.monotonic() - began


async def compare_turns(sides, rounds):
    """For each (bot, parties): wall ms from a tap until everyone is caught up, and CPU ms, a turn."""
    walls, crowds = [[] for _ in sides], [Crowd(bot.discord) for bot, _ in sides]
    for round_number in range(-2, rounds):
        if round_number == 0:
            walls, cpu = [[] for _ in sides], [cpu_seconds(bot) for bot, _ in sides]
        for index in range(LIVE_TABLES):
            for (_, parties), crowd, wall in zip(sides, crowds, walls, strict=True):
                party, began = parties[index], time.monotonic()
                if not party.won and await crowd.turn_by_dm(party):
                    await until(
                        lambda party=party, crowd=crowd: party.won or party.caught_up(crowd.turns[party])
                    )
                    wall.append(time.monotonic() - began)
    return [
        (1000 * statistics.mean(wall), 1000 * (cpu_seconds(bot) - before) / len(wall))
        for (bot, _), wall, before in zip(sides, walls, cpu, strict=True)
    ]


def report(what, unit, small, large):
    print(f"  {what}: {small:.2f} and {large:.2f} {unit}, ratio {large / small:.2f}")


async def two_sides(stack, players):
    sides = []
    for _ in range(2):
        discord, bot = await stack.enter_async_context(running())
        parties = make_parties(discord, LIVE_TABLES, players, tables_a_server=1)
        await bot.start()
        await open_all(parties)
        await drained(bot, 60)
        await bot.stop()
        sides.append((bot, parties))
    return sides


async def report_turns(sides, rounds):
    small, large = await compare_turns(sides, rounds)
    report("a turn, tap to delivered", "ms", small[0], large[0])
    report("a turn's CPU", "ms", small[1], large[1])


async def stored_games():
    print("1,000 and 10,000 stored running games:")
    async with AsyncExitStack() as stack:
        sides = await two_sides(stack, 4)
        for (bot, _), count in zip(sides, (1_000, 10_000), strict=True):
            await edit_database(bot, store_games(count - LIVE_TABLES, list(bot.discord.guilds)))
        starts = [[], []]
        for _ in range(5):
            for (bot, parties), times in zip(sides, starts, strict=True):
                await bot.stop()
                times.append(await time_to_first_answer(bot, parties[0]))
        report("start-up to first answer", "s", *map(statistics.median, starts))
        await asyncio.sleep(5)
        report("idle memory", "MB", *(resident_mb(bot) for bot, _ in sides))
        await report_turns(sides, 15)


async def late_turns():
    print("Turn 10 and turn 600, three teams:")
    async with AsyncExitStack() as stack:
        sides = await two_sides(stack, 6)
        for (bot, parties), turn in zip(sides, (10, 600), strict=True):

            def advance(service, txn, rng, parties=parties, turn=turn):
                for party in parties:
                    service.apply(txn, party.table_id, lambda table, now: play_to(table, now, rng, turn - 8))

            await edit_database(bot, advance)
            await bot.start()
            await drained(bot, 60)
        await report_turns(sides, 12)


def main():
    asyncio.run(stored_games())
    asyncio.run(late_turns())


if __name__ == "__main__":
    main()
