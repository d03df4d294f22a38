"""A game night in the real process, killed at its worst moments."""

import asyncio
import random
import sqlite3
from contextlib import closing

import pytest

from bot.tables.nights import scoring
from data.night_records import Phase
from tests.loopback.evening import Evening
from tests.loopback.latency import Delay
from tests.loopback.process import BotProcess, until
from tests.loopback.server import Fault


def run_clock_on(bot, seconds):
    """While the bot is down, as if it had been up for that long."""
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE heartbeat SET clock = clock + ?", (seconds,))


@pytest.fixture
async def bot(discord, tmp_path):
    """A drawing process whose parent is killed as it starts prints a traceback, so only the bot's count."""
    process = BotProcess(discord, tmp_path)
    yield process
    await process.kill()
    assert "ERROR" not in process.log


@pytest.mark.slow
async def test_kills_seat_nobody_twice_start_no_round_twice_and_lose_no_score(discord, bot):
    evening, rng = Evening(discord, discord.add_guild(), 8), random.Random(1)

    async def kill(after=0.0, then_pass=0):
        await asyncio.sleep(rng.uniform(0, after))
        await bot.kill()
        run_clock_on(bot, then_pass)
        await bot.start()

    async def play_on_until(most_playing):
        """When time is up, a table goes on until everyone there has had as many turns."""
        for _ in range(600):
            if len(evening.stored(bot).playing) <= most_playing:
                return
            if offer := evening.offer():
                await evening.tap(*offer, evening.choose(offer[1]))
            await asyncio.sleep(0.1)
        pytest.fail("a table never ended")

    def table_ids():
        return bot.query(lambda db: [each for (each,) in db.execute("SELECT id FROM tables")])

    await bot.start()
    discord.faults.append(Fault("POST", "/scheduled-events", "lose"))
    await evening.plan(rounds=2, minutes=5)
    await until(lambda: evening.stored(bot).event_id)
    assert len(discord.events) == 1

    # The first thread is open, and the bot has yet to hear so.
    discord.delays.append(Delay("POST", "/threads", back=2))
    await evening.send_start()
    await until(lambda: discord.threads)
    await kill()
    for number in (1, 2):
        await until(lambda number=number: evening.stored(bot).round_number == number)
        await kill(after=0.05)
        await until(lambda: evening.is_dealt and not evening.stored(bot).letters)
        for _ in range(2):
            user_id, hand = await until(evening.offer)
            await evening.tap(user_id, hand, evening.choose(hand))
        await kill(then_pass=700)
        await play_on_until(1)
        await kill()
        await play_on_until(0)
        if number == 1:
            await kill(then_pass=61)
    await until(lambda: evening.stored(bot).phase is Phase.FINISHED and not evening.stored(bot).letters)
    await until(lambda: not discord.events)

    played, guests = [*map(bot.table, table_ids())], evening.stored(bot).guests
    assert (len(played), len(discord.threads)) == (4, 2)
    for user_id in evening.people:
        scores = [scoring.side_score(each, seat.colour) for each in played if (seat := each.seat_of(user_id))]
        assert len(scores) == 2
        assert scoring.merit(guests[user_id]) == tuple(map(sum, zip(*scores, strict=True))) > (0, 0)
    for thread_id in discord.threads:
        assert sum("This is your table" in each["content"] for each in discord.visible(thread_id)) == 2
    assert [each["content"][3] for each in evening.posts] == ["🌙", "🏆"]
