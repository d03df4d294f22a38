"""A person's preferences and data, and a server's settings."""

import contextlib
from typing import Any

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.delivery import faults
from bot.handlers.buttons import button
from bot.handlers.commands import RULE_OPTIONS, Option, aggravation, choices, generated, read_rules
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.tables import upkeep
from bot.tables.refusal import Reason, Refusal
from bot.tables.server_settings import RESETTABLE, Changes, change
from bot.wording import replies
from bot.wording.options import COMMANDS, OPTIONS, PREFERENCES


@aggravation.command(name="preferences", description=COMMANDS["preferences"])
@generated({name: Option(text) for name, text in PREFERENCES.items()})
@guarded
async def preferences(ctx: Context, **given: bool | None) -> None:
    changes = {name: on for name, on in given.items() if on is not None}
    await ctx.answer.private(
        replies.preferences(await upkeep.set_preferences(ctx.tables, ctx.person.id, changes))
    )


@button(Verb.PREFER)
async def prefer(ctx: Context, name: str, on: bool) -> None:
    if name not in PREFERENCES:
        raise Refusal(Reason.OLD_BUTTON)
    await ctx.answer.update(
        replies.preferences(await upkeep.set_preferences(ctx.tables, ctx.person.id, {name: on}))
    )


@aggravation.command(name="forget-me", description=COMMANDS["forget-me"])
@guarded
async def forget_me(ctx: Context) -> None:
    await ctx.answer.private(replies.confirm_forget(ctx.person.id))


@button(Verb.FORGET)
async def forget_confirmed(ctx: Context, user_id: int) -> None:
    if user_id != ctx.person.id:
        raise Refusal(Reason.SOMEONE_ELSES_BUTTON)
    live_hands = await upkeep.forget(ctx.tables, user_id)
    await ctx.answer.update(replies.forgotten())
    for post in live_hands:
        if post.channel_id and post.message_id:
            with contextlib.suppress(*faults.FAULTS):
                await ctx.rest.delete(post.channel_id, post.message_id)


@button(Verb.CANCEL)
async def cancel(ctx: Context) -> None:
    await ctx.answer.update(replies.cancelled())


class _ChannelId(app_commands.Transformer):
    """Works whether or not the channel is in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.forum, kinds.voice]

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id


@aggravation.command(name="settings", description=COMMANDS["settings"])
@app_commands.describe(
    threads=OPTIONS["threads"],
    keep_boards=OPTIONS["keep_boards"],
    allow_channel=OPTIONS["allow_channel"],
    remove_channel=OPTIONS["remove_channel"],
    all_channels=OPTIONS["all_channels"],
    reset=OPTIONS["reset"],
)
@app_commands.choices(reset=choices(RESETTABLE))
@generated(RULE_OPTIONS)
@guarded
async def server_settings(
    ctx: Context,
    threads: bool | None = None,
    keep_boards: bool | None = None,
    allow_channel: app_commands.Transform[int, _ChannelId] | None = None,
    remove_channel: app_commands.Transform[int, _ChannelId] | None = None,
    all_channels: bool = False,
    reset: str | None = None,
    **rules: Any,
) -> None:
    server_id, granted = ctx.venue.server_id, ctx.interaction.permissions
    if not (granted.manage_guild or granted.administrator):
        raise Refusal(Reason.MANAGERS_ONLY)
    switches = {
        name: on for name, on in (("threads", threads), ("keep_boards", keep_boards)) if on is not None
    }
    changes = Changes(read_rules(rules), switches, allow_channel, remove_channel, all_channels, reset)
    before, after = await ctx.tables.transact(lambda moment: change(moment.db, server_id, changes))
    await ctx.answer.private(replies.server_settings(after, before))
