"""One seeded walk: steps at random, and every promise checked whenever the bot comes to rest."""

import logging
from typing import NamedTuple

from bot.button_ids import Verb
from data.records import Ending
from tests.walk import daily, errands, game_night, steps, way_out
from tests.walk.invariants import Invariants
from tests.walk.learning import learn_the_game
from tests.walk.promises import PROMISES
from tests.walk.stage import staged
from tests.walk.watch import Watch

STEPS = 150
"""In one leg, which ends with every table being played on and closed."""
MOST_EXTRA_STEPS = 2500
STEPS_SHOWN = 40
WEIGHTS = {
    errands.get_on_with_a_game: 45,
    errands.explore: 6,
    errands.change_a_habit: 4,
    errands.run_the_table: 4,
    errands.wait_for_a_deadline: 4,
    errands.look_in: 2,
    daily.play_the_daily_deal: 1,
    errands.call_a_rematch: 2,
    errands.open_a_table: 3,
    errands.open_a_second_table: 1,
    errands.a_seat_changes_hands: 2,
    steps.any_command: 14,
    steps.browse: 10,
    steps.a_recent_button: 8,
    steps.any_button_ever_posted: 8,
    steps.a_command_on_someone: 3,
    steps.insist: 1,
    steps.clock_jump: 4,
    steps.close_or_open_dms: 1,
    steps.leave_or_rejoin_server: 1,
    steps.archive_or_wake_private_thread: 0.5,
    steps.restart: 1.5,
    steps.remove_or_invite_bot: 0.5,
}
RACING = WEIGHTS | {steps.crossed_answers: 10}
"""A seed doesn't fix the timing of crossed answers, so they come last, and what is before them replays."""
IN_EARNEST = WEIGHTS | {errands.get_on_with_a_game: 600}
SEARCHING = WEIGHTS | {
    errands.explore: 20,
    errands.open_a_table: 8,
    errands.open_a_second_table: 3,
    errands.a_seat_changes_hands: 8,
    errands.look_in: 6,
    steps.browse: 20,
    steps.any_button_ever_posted: 20,
    way_out.check: 2,
}


class Breach(NamedTuple):
    promise: str
    evidence: str
    seed: int
    steps: list[str]

    def __str__(self):
        return "\n".join(
            [
                f"Broken at step {len(self.steps)}: {self.promise}",
                f"  {self.evidence}",
                "The last steps:",
                *(f"  {each}" for each in self.steps[-STEPS_SHOWN:]),
                f"To replay: python -m tests.walk --seed {self.seed}",
            ]
        )


class Broken(Exception):
    pass


class _Errors(logging.Handler):
    """The bot answers politely when a handler fails, so a failure shows only in the log."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self._records = []

    def emit(self, record):
        self._records.append(record)

    def breaches(self, now):
        records, self._records = self._records, []
        for each in records:
            yield f"nothing is logged as an error ({each.msg})", self.format(each)


def stop(breach):
    raise Broken(str(breach))


class Walk:
    def __init__(self, stage, seed, on_breach=stop):
        self.stage, self.seed, self.on_breach = stage, seed, on_breach
        self.has_a_win = False
        self._watch, self._errors = Watch(stage), _Errors()
        self._promises = [self._errors, Invariants(stage), *(each(stage) for each in PROMISES)]
        stage.at_rest = self._check

    def _report(self, promise, evidence):
        self.on_breach(Breach(promise, evidence, self.seed, self.stage.steps))

    def _check(self):
        self._watch.look()
        self.has_a_win |= any(table.ending is Ending.WON for _, table in self._watch.changed)
        for each in self._promises:
            for promise, evidence in each.breaches(self._watch):
                self._report(promise, evidence)

    @property
    def unreached(self):
        """The commands that the running bot has registered, and the verbs that it knows."""
        menus = [each["name"] for each in self.stage.discord.commands if each["type"] == steps.USER_COMMAND]
        commands = [f"/{each}" for each in (*steps.registered(self.stage), *menus)]
        return [each for each in (*commands, *map(str, Verb)) if not self.stage.reached[each]]

    async def _step(self, weights):
        stage = self.stage
        (step,) = stage.rng.choices([*weights], [*weights.values()])
        if not stage.bot_in_server and stage.rng.random() < 0.15:
            step = steps.remove_or_invite_bot
        await steps.answer_to(stage, step(stage))

    async def _leg(self, weights):
        for _ in range(STEPS):
            await self._step(weights)
        await way_out.check(self.stage)

    async def _until(self, is_done, weights):
        for _ in range(MOST_EXTRA_STEPS):
            if is_done():
                return
            await self._step(weights)

    async def run(self, *, thorough=False):
        """If `thorough`, it goes on until a game has been won and everything has been reached."""
        logging.getLogger().addHandler(self._errors)
        try:
            await errands.look_around(self.stage)
            await learn_the_game(self.stage)
            await game_night.hold_one(self.stage)
            await self._leg(WEIGHTS)
            if thorough:
                await self._until(lambda: self.has_a_win, IN_EARNEST)
                await self._until(lambda: not self.unreached, SEARCHING)
                assert self.has_a_win, "a game is played to its end"
                assert not self.unreached, f"every command and verb is reached: not {self.unreached}"
            else:
                for _ in range(STEPS):
                    await self._step(IN_EARNEST)
            await self._leg(RACING)
        except AssertionError as failure:
            self._report(str(failure).partition(":")[0].partition("\n")[0], str(failure))
        finally:
            logging.getLogger().removeHandler(self._errors)


async def walk(seed, folder, on_breach=stop):
    """Seed 0 is the thorough one, and seed 1 draws real pictures."""
    async with staged(seed, folder, pictures=seed == 1) as stage:
        await Walk(stage, seed, on_breach).run(thorough=seed == 0)
    return stage
