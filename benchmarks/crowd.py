"""Many tables on the loopback server, played at a steady rate whatever the bot's speed."""

import asyncio
import statistics
import tempfile
import time
from collections import Counter, deque
from contextlib import asynccontextmanager, suppress

import psutil

from tests.loopback.people import Party, answered, buttons, turn_offered, turn_shown
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

MEGABYTE = 1_000_000


@asynccontextmanager
async def running(*, rate_limits=False, shards=1, **settings):
    """The stand-in and a bot process that is not yet started."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(rate_limits=rate_limits, shards=shards, keep_requests=False) as discord:
            bot = BotProcess(discord, folder, **settings)
            try:
                yield discord, bot
            finally:
                await bot.kill()
            assert not discord.violations, discord.violations
            assert "Traceback" not in bot.log, bot.log[-3000:]


def _processes(bot):
    """The bot and its drawing process."""
    main = psutil.Process(bot.process.pid)
    return [main, *main.children()]


def resident_mb(bot):
    return sum(each.memory_info().rss for each in _processes(bot)) / MEGABYTE


def cpu_seconds(bot):
    return sum(sum(each.cpu_times()[:2]) for each in _processes(bot))


def percentile(values, percent):
    return statistics.quantiles(values, n=100)[percent - 1]


class Crowd:
    def __init__(self, discord):
        self.discord = discord
        self.latencies = []
        self.tally = Counter()
        self.turns = Counter()
        """Each table's next turn."""
        self.awaited = {}

    async def ask(self, sending):
        interaction = await sending
        self.tally["interactions"] += 1
        try:
            await answered(interaction)
        except TimeoutError:
            self.tally["unanswered"] += 1
            raise
        # To the whole answer, not to a deferral.
        self.latencies.append(time.monotonic() - interaction.sent_at)
        return interaction.message

    async def _choose(self, party, user_id, hand):
        turn = turn_offered(hand)
        while turn_offered(hand) == turn:
            hand = await self.ask(party.send_tap(user_id, hand, party.choose(hand)))
        assert "**You**" in hand["content"] or "wins" in hand["content"], hand["content"]
        self.turns[party] = turn + 1
        self.awaited[party] = user_id
        self.tally["turns"] += 1

    async def turn_by_dm(self, party):
        if offer := party.offer(self.turns[party]):
            await self._choose(party, *offer)
        return bool(offer)

    async def any_choice_by_dm(self, party):
        """Whatever somebody is offered. In the other games that may be a card to pass, or a fold."""
        if not (offer := party.offer()):
            return False
        user_id, hand = offer
        turn = turn_offered(hand)
        while turn_offered(hand) == turn:
            hand = await self.ask(party.send_tap(user_id, hand, party.choose(hand)))
        self.tally["turns"] += 1
        return True

    async def turn_in_channel(self, party):
        """Two taps. The player taps whichever board is up, so a late board doesn't slow the game."""
        board = next((post for post in reversed(party.posts) if turn_shown(post) is not None), None)
        if board is None:
            return False
        if party in self.awaited:
            user_id = party.people[(party.people.index(self.awaited[party]) + 1) % len(party.people)]
        else:
            user_id = next(each for each in party.people if f"<@{each}>" in board["content"])
        hand = await self.ask(party.send_tap(user_id, board, buttons(board, "ag:hand")[0]))
        if turn_offered(hand) is None:
            return False
        await self._choose(party, user_id, hand)
        return True

    async def play_daily(self, parties, seconds):
        """Each party's first person plays the whole deal without a pause. They begin evenly over the time."""

        async def play(number, party):
            await asyncio.sleep(number * seconds / len(parties))
            user_id = party.people[0]
            hand = await self.ask(party.send_command(user_id, "aggravation daily"))
            while turn_offered(hand) is not None:
                hand = await self.ask(party.send_tap(user_id, hand, party.choose(hand)))

        await asyncio.gather(*(play(number, party) for number, party in enumerate(parties)))

    async def drive(self, parties, per_second, seconds, way_of):
        """Start turns on a fixed schedule, going round the tables and past any whose DM has yet to come."""
        idle, began = deque(parties), time.monotonic()

        async def take():
            for _ in range(min(len(idle), 10)):
                party = idle.popleft()
                played = await way_of(party)(party)
                if not party.won:
                    idle.append(party)
                if played or not idle:
                    return
                self.tally["passed over"] += 1

        async def take_or_lose():
            with suppress(TimeoutError):
                await take()

        async with asyncio.TaskGroup() as group:
            for number in range(int(per_second * seconds)):
                await asyncio.sleep(began + number / per_second - time.monotonic())
                group.create_task(take_or_lose())
        return time.monotonic() - began


def make_parties(discord, count, players=4, tables_a_server=10):
    guilds = [discord.add_guild() for _ in range(-(-count // tables_a_server))]
    return [Party(discord, guilds[n // tables_a_server], players, seed=n) for n in range(count)]


async def open_all(parties, at_once=8, own_options=None, **options):
    """`own_options` has further options for each party."""
    waiting = iter(parties)

    async def opener():
        for party in waiting:
            await party.open(**options, **(own_options[party] if own_options else {}))

    await asyncio.gather(*(opener() for _ in range(at_once)))
