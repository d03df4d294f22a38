"""The errand of the daily deal, which chance alone would seldom finish."""

from tests.walk.steps import answer_to, tap_through
from tests.walk.world import buttons


async def play_the_daily_deal(stage):
    rng = stage.rng
    user_id, channel_id = rng.choice(sorted(stage.people)), next(iter(stage.channel_names))
    if not stage.can_use(user_id, channel_id):
        return
    screen = await answer_to(stage, stage.command(user_id, channel_id, "aggravation daily"))
    while screen and (plays := buttons(screen, "ag:lay:") or buttons(screen, "ag:pick:")):
        screen = await answer_to(stage, stage.tap(user_id, screen, rng.choice(plays)))
    await tap_through(stage, user_id, [screen], "ag:share:", "ag:daily", "ag:again:", "ag:again:")
