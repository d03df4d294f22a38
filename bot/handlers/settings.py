"""A person's preferences and data, and a server's settings."""

import contextlib
from typing import Any

from discord.app_commands import AppCommandChannel

from bot.delivery import faults
from bot.handlers.ask import Ask
from bot.handlers.lobby import read_choices
from bot.tables import upkeep
from bot.tables.moment import Refusal
from bot.tables.server_settings import SWITCHES, Changes, change
from bot.wording import refusals, replies
from bot.wording.options import PREFERENCES


async def preferences(ask: Ask, **changes: bool) -> None:
    await ask.private(
        replies.preferences(await upkeep.set_preferences(ask.app.tables, ask.person.id, changes))
    )


async def prefer(ask: Ask, name: str, on: str) -> None:
    if name not in PREFERENCES:
        raise Refusal(refusals.OLD_BUTTON)
    await ask.update(
        replies.preferences(await upkeep.set_preferences(ask.app.tables, ask.person.id, {name: on == "1"}))
    )


async def forget_me(ask: Ask) -> None:
    await ask.private(replies.confirm_forget(ask.person.id))


async def forget_confirmed(ask: Ask, user_id: str) -> None:
    if int(user_id) != ask.person.id:
        raise Refusal(refusals.SOMEONE_ELSES)
    live_hands = await upkeep.forget(ask.app.tables, ask.person.id)
    await ask.update(replies.FORGOTTEN)
    for post in live_hands:
        if post.channel_id and post.message_id:
            with contextlib.suppress(*faults.FAULTS):
                await ask.app.rest.delete(post.channel_id, post.message_id)


async def cancel(ask: Ask) -> None:
    await ask.update(replies.CANCELLED)


async def server_settings(
    ask: Ask,
    allow_channel: AppCommandChannel | None = None,
    remove_channel: AppCommandChannel | None = None,
    all_channels: bool = False,
    reset: str | None = None,
    **given: Any,
) -> None:
    server_id, granted = ask.venue.server_id, ask.interaction.permissions
    if not (granted.manage_guild or granted.administrator):
        raise Refusal(refusals.MANAGERS_ONLY)
    switches = {name: given.pop(name) for name in SWITCHES if name in given}
    allow, remove = allow_channel.id if allow_channel else None, remove_channel.id if remove_channel else None
    changes = Changes(read_choices(given), switches, allow, remove, all_channels, reset)
    before, after = await ask.app.store.write(lambda db: change(db, server_id, changes))
    await ask.private(replies.server_settings(after, before))
