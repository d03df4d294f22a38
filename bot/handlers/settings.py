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
from bot.tables import times, upkeep
from bot.tables.refusal import Reason, Refusal
from bot.tables.server_settings import RESETTABLE, Changes, change
from bot.wording import preferences as wording
from bot.wording import replies
from bot.wording.language import LANGUAGES, own_name
from bot.wording.options import AUTOMATIC_LANGUAGE, COMMANDS, OPTIONS, PREFERENCES
from bot.wording.vocabulary import english_time
from data import people
from data.records import Preferences

_AUTOMATIC = "auto"
_LANGUAGES = [
    app_commands.Choice(name=AUTOMATIC_LANGUAGE, value=_AUTOMATIC),
    *(app_commands.Choice(name=own_name(each), value=each) for each in LANGUAGES),
]


def _read_language(language: str | None) -> str | None:
    return "" if language == _AUTOMATIC else language


async def _read_times(
    ctx: Context, holiday: str | None, quiet_hours: str | None, time_zone: str | None
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if time_zone is not None:
        changes["time_zone"] = times.read_zone(time_zone)
    if quiet_hours is not None:
        changes["quiet_hours"] = times.read_quiet_hours(english_time(quiet_hours))
    if holiday is not None:
        zone = (
            changes.get("time_zone") or (await ctx.tables.read(people.preferences, ctx.person.id)).time_zone
        )
        changes["holiday_ends_on"] = times.read_holiday(english_time(holiday), ctx.clock.wall(), zone)
    return changes


async def _save(ctx: Context, changes: dict[str, Any]) -> Preferences:
    return await upkeep.set_preferences(ctx.tables, ctx.person.id, changes)


async def _zones(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
    return choices(times.zones_like(text)[:25])


@aggravation.command(name="preferences", description=COMMANDS["preferences"])
@app_commands.describe(
    play_for_me_until=OPTIONS["play_for_me_until"],
    quiet_hours=OPTIONS["quiet_hours"],
    time_zone=OPTIONS["time_zone"],
    language=OPTIONS["language"],
)
@app_commands.choices(language=_LANGUAGES)
@app_commands.autocomplete(time_zone=_zones)
@generated({name: Option(text) for name, text in PREFERENCES.items()})
@guarded
async def preferences(
    ctx: Context,
    play_for_me_until: str | None = None,
    quiet_hours: str | None = None,
    time_zone: str | None = None,
    language: str | None = None,
    **given: bool | None,
) -> None:
    changes = await _read_times(ctx, play_for_me_until, quiet_hours, time_zone)
    others = {**given, "language": _read_language(language)}
    chosen = await _save(ctx, changes | {name: each for name, each in others.items() if each is not None})
    await ctx.adopt_language()
    needs_zone = quiet_hours and chosen.quiet_hours and not chosen.time_zone
    await ctx.answer.private(
        wording.quiet_hours(chosen) if needs_zone else wording.overview(chosen, ctx.clock.wall())
    )


@button(Verb.PREFER)
async def prefer(ctx: Context, name: str, on: bool) -> None:
    if name not in PREFERENCES:
        raise Refusal(Reason.OLD_BUTTON)
    await ctx.answer.update(wording.overview(await _save(ctx, {name: on}), ctx.clock.wall()))


@button(Verb.HOLIDAY)
async def holiday(ctx: Context, length: str | None = None) -> None:
    chosen = await _save(ctx, await _read_times(ctx, length, None, None))
    await ctx.answer.update(wording.overview(chosen, ctx.clock.wall()) if length else wording.holiday())


@button(Verb.QUIET_HOURS)
async def set_quiet_hours(ctx: Context, hours: str | None = None) -> None:
    await ctx.answer.update(wording.quiet_hours(await _save(ctx, await _read_times(ctx, None, hours, None))))


@button(Verb.TIME_ZONE)
async def set_time_zone(ctx: Context, zone: str) -> None:
    await ctx.answer.update(wording.quiet_hours(await _save(ctx, await _read_times(ctx, None, None, zone))))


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
    language=OPTIONS["server_language"],
)
@app_commands.choices(reset=choices(RESETTABLE), language=_LANGUAGES)
@generated(RULE_OPTIONS | {"one_board": Option(OPTIONS["one_board"])})
@guarded
async def server_settings(
    ctx: Context,
    threads: bool | None = None,
    keep_boards: bool | None = None,
    allow_channel: app_commands.Transform[int, _ChannelId] | None = None,
    remove_channel: app_commands.Transform[int, _ChannelId] | None = None,
    all_channels: bool = False,
    reset: str | None = None,
    language: str | None = None,
    **rules: Any,
) -> None:
    server_id = ctx.venue.server_id
    if not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    switches = {
        name: on for name, on in (("threads", threads), ("keep_boards", keep_boards)) if on is not None
    }
    changes = Changes(
        read_rules(rules),
        switches,
        allow_channel,
        remove_channel,
        all_channels,
        reset,
        _read_language(language),
    )
    before, after = await ctx.tables.transact(lambda moment: change(moment.db, server_id, changes))
    await ctx.answer.private(replies.server_settings(after, before))
