"""How many days a slow game takes, with and without plans, on the real table code and a made-up clock.

Each person looks in at random, every two hours on average, and plays or, in the second run, plans.
"""

import asyncio
import random
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bot.settings import USUAL_PAUSE
from bot.tables.core.clock import DAY, HOUR, Clock
from bot.tables.core.transaction import Person
from bot.tables.hosting import lobby
from bot.tables.play import plans, turns
from bot.tables.runtime import upkeep
from bot.tables.runtime.scheduler import Scheduler
from bot.tables.runtime.service import Tables
from data.records import Pace, PlayedBy, Status, Venue
from data.store import Store
from engine import shuffler
from engine.players import Level, choose

LOOKS_EVERY = 2 * HOUR


class Family:
    def __init__(self, store, players, seed, executor):
        self.rng, self.time, self.tally = random.Random(seed), 0.0, Counter()
        self.clock = Clock(lambda: self.time)
        self.tables = Tables(store, self.clock, shuffler(random.Random(seed)), None)
        self.scheduler = Scheduler(self.tables, None, executor, self.rng)
        self.people = [Person(100 * seed + number, f"Player {number}") for number in range(1, players + 1)]
        self.id = seed + 1

    def wait(self, seconds):
        self.time += seconds
        self.clock.resume_from(self.time)

    async def deal(self, *, with_plans):
        host, venue = self.people[0], Venue(1, self.id, self.id)
        await self.tables.create(
            lambda txn: lobby.open_table(txn, self.id, venue, host, {"pace": Pace.UNTIMED})
        )
        for person in self.people:
            await upkeep.set_preferences(
                self.tables, person.id, {"auto_play": with_plans, "auto_discard": with_plans}
            )
            if person is not host:
                await self.act(lobby.join, person)
        return await self.act(lobby.start, host)

    async def act(self, change, person, *arguments):
        table = await self.tables.change(self.id, lambda table, txn: change(table, txn, person, *arguments))
        while table.status is Status.PLAYING and table.awaited_id is None:
            self.wait(USUAL_PAUSE)
            await self.scheduler.tick()
            await self.scheduler.workers.finished(self.id, 10)
            table = await self.tables.get(self.id)
        return table

    def choice(self, table, person):
        return table.turns_played, choose(Level.NORMAL, turns.view_of(table, person.id), self.rng)

    async def play(self, *, with_plans):
        """Returns the days taken, and the turns."""
        table, counted = await self.deal(with_plans=with_plans), 0
        while table.status is Status.PLAYING:
            self.wait(self.rng.expovariate(len(self.people) / LOOKS_EVERY))
            person = self.rng.choice(self.people)
            while table.awaited_id == person.id:
                self.tally["dropped"] += table.seat_of(person.id).plan_problem is not None
                table = await self.act(turns.play, person, *self.choice(table, person))
            if with_plans and table.status is Status.PLAYING:
                table = await self.act(plans.make, person, *self.choice(table, person))
            self.tally["laid"] += sum(
                turn >= counted and played.by is PlayedBy.PLAN for turn, played in table.recent_turns
            )
            counted = table.turns_played
        return self.time / DAY, table.turns_played


async def run(folder, players, games, *, with_plans):
    store, results, tally = await Store.open(folder / f"{players}-{with_plans}.db"), [], Counter()
    with ThreadPoolExecutor(1) as executor:
        for seed in range(games):
            family = Family(store, players, seed, executor)
            results.append(await family.play(with_plans=with_plans))
            tally += family.tally
    await store.close()
    days, turns_taken = (statistics.mean(each) for each in zip(*results, strict=True))
    return days, turns_taken, tally


async def measure(folder, games):
    for name, players in (("Two teams", 4), ("Three teams", 6)):
        plain, plain_turns, _ = await run(folder, players, games, with_plans=False)
        planned, planned_turns, tally = await run(folder, players, games, with_plans=True)
        print(
            f"{name}, {games} games each way: {plain:.1f} days, and {planned:.1f} with plans. "
            f"Ratio {planned / plain:.2f}, or {planned / planned_turns * plain_turns / plain:.2f} a turn. "
            f"Plans laid: {tally['laid']:,}; dropped and then played by hand: {tally['dropped']:,}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 40))
