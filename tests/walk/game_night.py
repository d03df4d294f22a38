"""A game night from its plan to its standings, with every promise checked on the way."""

from bot.tables.core.clock import MINUTE
from data import nights
from data.night_records import Phase
from tests.walk.errands import take_turn
from tests.walk.steps import answer_to, awaited, clock_jump, options
from tests.walk.world import buttons

MOST_STEPS = 60


async def hold_one(stage):
    channel_id = next(iter(stage.channel_names))
    given = options(when="in 20 minutes", rounds=2, minutes=5)
    await answer_to(stage, stage.command(stage.moderator, channel_id, "aggravation night", given))
    (planned,) = stage.query(lambda db: nights.coming(db, stage.guild_id))

    async def tap(user_id, action):
        post = stage.discord.messages[channel_id][planned.post_id]
        (button,) = buttons(post, f"ag:night:{planned.id}:{action}")
        await answer_to(stage, stage.tap(user_id, post, button))

    for user_id in [each for each in stage.people if stage.can_use(each, channel_id)][:5]:
        await tap(user_id, "join")
    await tap(stage.moderator, "start")
    for _ in range(MOST_STEPS):
        if stage.query(lambda db: nights.get(db, planned.id)).phase is Phase.FINISHED:
            return
        for table in stage.open_tables():
            for user_id in awaited(table) if table.night else ():
                await take_turn(stage, table, user_id)
        await answer_to(stage, clock_jump(stage, MINUTE / 3))
    raise AssertionError("a game night comes to an end")
