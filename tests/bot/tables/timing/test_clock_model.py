"""The clock, held to a model that knows nothing of it and counts minutes one at a time."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.tables.core.clock import Clock
from bot.tables.core.transaction import Person
from bot.tables.hosting import lobby
from bot.tables.play import turns
from bot.tables.runtime import deadlines, upkeep
from bot.tables.runtime.scheduler import Scheduler
from bot.tables.runtime.service import Tables
from bot.tables.timing import alerts, countdown, waits
from data.records import Pace, Status, Venue
from data.store import Store
from engine import shuffler

MINUTES = {Pace.LIVE: 2, Pace.QUARTER_HOUR: 15, Pace.FOUR_HOURS: 240, Pace.RELAXED: 1440, Pace.UNTIMED: None}
REMINDERS = {Pace.QUARTER_HOUR: 3, Pace.FOUR_HOURS: 60, Pace.RELAXED: 360}
ZONES = ["Europe/Paris", "Europe/London", "America/New_York", "Asia/Kolkata", "UTC"]
HOURS = [(), (22 * 60, 7 * 60), (23 * 60 + 30, 6 * 60), (13 * 60, 16 * 60), (0, 12 * 60)]
EVES_OF_A_CHANGE = [(2027, 3, 13), (2027, 3, 27), (2027, 10, 30), (2027, 11, 6)]


@dataclass
class Player:
    zone: str = "UTC"
    hours: tuple = ()
    holiday_until: int = 0
    is_awaited: bool = False
    is_owed: bool = False
    is_reminded: bool = False
    used: int | None = None
    promised: int = 0

    def is_quiet(self, minute):
        local = datetime.fromtimestamp(60 * minute, ZoneInfo(self.zone))
        begins, ends = self.hours or (0, 0)
        return (60 * local.hour + local.minute - begins) % 1440 < (ends - begins) % 1440


class Model:
    def __init__(self, minute, pace, count):
        self.minute, self.pace, self.paused = minute, pace, False
        self.players = {number: Player() for number in range(1, count + 1)}

    def sleeps(self, player, minute):
        return self.pace is not Pace.LIVE and player.is_quiet(minute)

    @property
    def limit(self):
        return None if self.paused else MINUTES[self.pace]

    def awaited(self):
        return {number: each for number, each in self.players.items() if each.is_awaited}

    def begin(self, player, *, is_same_turn):
        promised = player.promised if is_same_turn and player.is_quiet(self.minute) else 0
        player.is_awaited = player.is_owed = True
        player.used, player.is_reminded, player.promised = None, False, promised
        self.promise(player)

    def promise(self, player):
        minute, left = self.minute, (self.limit or 0) - (player.used or 0)
        while left > 0:
            minute, left = minute + 1, left - (not self.sleeps(player, minute))
            player.promised = max(player.promised, minute)

    def pass_a_minute(self):
        for each in self.awaited().values():
            if each.used is not None and not self.sleeps(each, self.minute):
                each.used += 1
        self.minute += 1

    def timed_out(self):
        return {
            number
            for number, each in self.awaited().items()
            if self.limit and (each.used or 0) >= self.limit and self.minute >= each.promised
        }

    def alerted(self):
        for number, each in self.awaited().items():
            warning = REMINDERS.get(self.pace, 0.5)
            if self.limit and not each.is_reminded and (each.used or 0) >= self.limit - warning:
                each.is_owed = each.is_reminded = True
            if each.is_owed and not self.sleeps(each, self.minute):
                each.is_owed, each.used = False, each.used or 0
                yield number


class Trial:
    """The real tables and scheduler beside the model. Alerts are taken as delivered at once."""

    def __init__(self, store, rng, thinker):
        self.rng, self.timeouts = rng, 0
        start = datetime(*rng.choice(EVES_OF_A_CHANGE), rng.randrange(24), tzinfo=UTC)
        self.model = Model(int(start.timestamp()) // 60, rng.choice(list(MINUTES)), rng.choice([2, 4]))
        self.clock = Clock(lambda: 60.0 * self.model.minute)
        self.service = Tables(store, self.clock, shuffler(rng), 0)
        self.scheduler = Scheduler(self.service, self.is_member, thinker, rng)
        self.service.listeners.append(lambda table: setattr(self, "table", table))
        self.turn = None

    async def is_member(self, server_id, user_id):
        return True

    async def deal(self):
        def build(txn):
            in_rounds = len(self.model.players) == 4
            chosen = {"pace": self.model.pace, "rounds": in_rounds, "exchange": in_rounds}
            table = lobby.open_table(txn, 1, Venue(1, 1, 1), Person(1, "1"), chosen)
            for number in list(self.model.players)[1:]:
                lobby.join(table, txn, Person(number, str(number)))
            return table

        await self.service.create(build)
        await self.act(1, lobby.start)

    async def act(self, number, change, *arguments):
        person = Person(number, str(number), moderator=True)
        await self.service.act(1, person, lambda table, txn: change(table, txn, person, *arguments))

    async def compare(self, *, afresh=False):
        """Whose turn it is comes from the game. Everything about time comes from the model."""
        model, expected = self.model, set() if afresh else self.model.timed_out()
        missed = {seat.user_id: seat.missed for seat in self.table.seats}
        await self.scheduler.tick()
        await self.scheduler.workers.finished(1, 60)
        table = self.table
        assert {seat.user_id for seat in table.seats if seat.missed > missed[seat.user_id]} == expected
        self.timeouts += len(expected)
        if table.status is not Status.PLAYING:
            return
        present = {seat.user_id for seat in table.seats if not seat.away}
        present = {each for each in present if model.players[each].holiday_until <= model.minute}
        assert bool(table.pause) == (model.paused or not present)
        turn, self.turn = self.turn, (table.turns_played, bool(table.game.to_give), bool(present))
        wanted = present & {table.seat(colour).user_id for colour in table.to_act}
        for number, player in model.players.items():
            if number in wanted and (afresh or turn != self.turn or not player.is_awaited):
                model.begin(player, is_same_turn=afresh and player.is_awaited and turn == self.turn)
            player.is_awaited = number in wanted
        alerted = set(model.alerted())
        assert set(alerts.posts_due(table)) == alerted
        if alerted:
            await self.service.change(
                1, lambda table, now: waits.note_alerted(table, now, alerted, table.post_number)
            )
        for number, player in model.awaited().items():
            shown = countdown.deadline(self.table.wait_for(number), self.clock.now(), self.clock.wall())
            assert shown == (model.limit and pytest.approx(60 * player.promised, abs=0.01))

    async def pass_time(self):
        for _ in range(self.rng.choice([1, 7, 60, 300])):
            self.model.pass_a_minute()
            self.clock.resume_from(self.clock.now() + 60)
            await self.compare()
            if self.table.status is not Status.PLAYING:
                return

    async def go_down(self):
        self.model.minute += self.rng.choice([1, 20, 540, 3000])
        for player in self.model.awaited().values():
            self.model.promise(player)
        await self.compare()

    async def play(self):
        for number in list(self.model.awaited())[:1]:
            action = self.rng.choice(turns.view_of(self.table, number).actions)
            await self.act(number, turns.play, self.table.turns_played, action)
            await self.compare()

    async def come_back(self):
        for seat in self.table.seats:
            await self.act(seat.user_id, turns.come_back)
            await self.compare()

    async def pause_or_resume(self):
        if self.model.awaited():
            await self.act(
                min(self.model.awaited()), deadlines.resume if self.model.paused else deadlines.pause
            )
            self.model.paused = not self.model.paused
            await self.compare(afresh=not self.model.paused)

    async def change_pace(self):
        model = self.model
        model.pace = self.rng.choice([each for each in MINUTES if each is not model.pace])
        await self.act(99, lobby.set_pace, model.pace)
        await self.compare(afresh=True)

    async def change_quiet_hours(self):
        number, player = self.rng.choice(list(self.model.players.items()))
        player.zone, player.hours = self.rng.choice(ZONES), self.rng.choice(HOURS)
        await upkeep.set_preferences(
            self.service, number, {"time_zone": player.zone, "quiet_hours": player.hours}
        )
        if player.is_awaited:
            self.model.promise(player)
        await self.compare()

    async def take_a_holiday(self):
        number, player = self.rng.choice(list(self.model.players.items()))
        player.holiday_until = self.model.minute + self.rng.choice([30, 600, 2000])
        await upkeep.set_preferences(self.service, number, {"holiday_ends_on": 60.0 * player.holiday_until})
        await self.compare()


@pytest.mark.parametrize(
    "seeds", [range(6), *(pytest.param(range(n, n + 20), marks=pytest.mark.slow) for n in (100, 200))]
)
async def test_alerts_timeouts_and_deadlines_are_the_models(tmp_path, seeds):
    timeouts = 0
    for seed in seeds:
        store, rng = await Store.open(tmp_path / f"{seed}.db"), random.Random(seed)
        with ThreadPoolExecutor(1) as thinker:
            trial, done = Trial(store, rng, thinker), []
            steps = [trial.pass_time] * 6 + [trial.change_quiet_hours, trial.play] * 3 + [trial.go_down] * 2
            steps += [trial.come_back, trial.pause_or_resume, trial.change_pace, trial.take_a_holiday]
            try:
                await trial.deal()
                await trial.compare()
                while len(done) < 80 and trial.table.status is Status.PLAYING:
                    done.append(rng.choice(steps))
                    await done[-1]()
            except AssertionError as error:
                error.add_note(f"seed {seed}, after {[each.__name__ for each in done]}\n{trial.table.waits}")
                raise
            finally:
                await trial.scheduler.workers.stop()
                await store.close()
        timeouts += trial.timeouts
    assert timeouts > 2 * len(seeds)
