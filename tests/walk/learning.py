"""A newcomer's errand: the home screen, and the lesson to its end."""

from tests.walk.steps import answer_to, tap_through
from tests.walk.world import buttons

_MOST_TAPS = 100


async def learn_the_game(stage):
    user_id = stage.moderator
    home = await answer_to(stage, stage.command(user_id, next(iter(stage.channel_names)), "aggravation help"))
    for prefix in ("ag:games", "ag:preferences"):
        await tap_through(stage, user_id, [home], prefix)
    shown = home
    for _ in range(_MOST_TAPS):
        if not (shown and buttons(shown, "ag:learn:")):
            break
        shown = await tap_through(stage, user_id, [shown], "ag:learn:")
    await tap_through(stage, user_id, [shown], "ag:first:", "ag:more:", "ag:do:")
