"""A person's preferences and data, and a server's settings."""

import contextlib
from dataclasses import replace
from typing import Any

from discord.app_commands import AppCommandChannel

from bot.delivery import faults
from bot.handlers.ask import Ask
from bot.handlers.lobby import read_choices
from bot.tables import lobby, upkeep
from bot.tables.moment import Refusal
from bot.wording import refusals, replies
from bot.wording.options import PREFERENCES
from data import servers
from data.servers import ServerSettings
from data.store import Db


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
    **given: Any,
) -> None:
    server_id, granted = ask.venue.server_id, ask.interaction.permissions
    if not (granted.manage_guild or granted.administrator):
        raise Refusal(refusals.MANAGERS_ONLY)
    switches = {name: given.pop(name) for name in ("threads", "keep_boards") if name in given}

    def save(db: Db) -> ServerSettings:
        old = servers.settings(db, server_id)
        channel_ids = set() if all_channels else set(old.channel_ids)
        channel_ids |= {allow_channel.id} if allow_channel else set()
        channel_ids -= {remove_channel.id} if remove_channel else set()
        options = lobby.with_choices(old.options, read_choices(given))
        new = replace(old, options=options, channel_ids=frozenset(channel_ids), **switches)
        servers.save_settings(db, server_id, new)
        if given:
            # Or each channel's last rules would hide the new defaults.
            servers.clear_last_options(db, server_id)
        return new

    await ask.private(replies.server_settings(await ask.app.store.write(save)))
