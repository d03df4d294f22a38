"""A person's preferences and data, and a server's settings."""

import contextlib
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.delivery.transport import faults
from bot.delivery.transport.places import is_closed_to_bot
from bot.handlers.buttons import button
from bot.handlers.commands import RULE_OPTIONS, Option, aggravation, choices, generated, read_rules
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import USUAL_ZONES
from bot.tables.daily.deals import day_of
from bot.tables.hosting.server_settings import RESETTABLE, Changes, change
from bot.tables.parsing import times, zones
from bot.tables.parsing.phrases import LONGEST_TEXT, Unclear
from bot.tables.runtime import upkeep
from bot.wording.lexicons.time_words import own_and_foreign, readers_languages
from bot.wording.pages import preferences as wording
from bot.wording.screens import daily as daily_wording
from bot.wording.screens import replies
from bot.wording.text.draft import Draft
from bot.wording.text.language import LANGUAGES, own_name, speaking
from bot.wording.text.options import AUTOMATIC_LANGUAGE, COMMANDS, OPTIONS, PREFERENCES
from data import daily, people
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
) -> tuple[dict[str, Any], Draft | None]:
    """The changes that are certain, and a question about the others. Unreadable text changes nothing."""
    changes: dict[str, Any] = {}
    unclear: list[Unclear] = []

    def read(name: str, reader: Callable[..., object], text: str | None, *facts: object) -> None:
        try:
            if text is not None:
                changes[name] = reader(text, *facts)
        except Unclear as doubt:
            unclear.append(doubt)

    stored, now = await ctx.tables.read(people.preferences, ctx.person.id), ctx.clock.wall()
    read("time_zone", zones.read_zone, time_zone, readers_languages())
    zone = "" if unclear else changes.get("time_zone", stored.time_zone)
    read("quiet_hours", times.read_quiet_hours, quiet_hours, *own_and_foreign())
    read("holiday_ends_on", times.read_holiday, holiday, now, zone, *own_and_foreign())
    return changes, wording.questions(unclear, zone, now) if unclear else None


async def _save(ctx: Context, changes: dict[str, Any]) -> Preferences:
    return await upkeep.set_preferences(ctx.tables, ctx.person.id, changes)


async def _zones(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
    """Enter takes the top entry, so that is a zone only if the text names it. Otherwise it is the text."""
    with speaking(str(interaction.locale)):
        await Context(interaction).adopt_language()
        named, others = zones.zones_for(text, readers_languages())
        typed = text.strip()[:LONGEST_TEXT]
        top = app_commands.Choice(name=named or wording.pick_a_zone(), value=named or typed or "?")
        return [top, *choices(others if typed else USUAL_ZONES)][:25]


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
    changes, question = await _read_times(ctx, play_for_me_until, quiet_hours, time_zone)
    others = {**given, "language": _read_language(language)}
    chosen = await _save(ctx, changes | {name: each for name, each in others.items() if each is not None})
    await ctx.adopt_language()
    needs_zone = quiet_hours and chosen.quiet_hours and not chosen.time_zone
    shown = wording.quiet_hours(chosen) if needs_zone else wording.overview(chosen, ctx.clock.wall())
    await ctx.answer.private(question or shown)


@button(Verb.PREFERENCES)
async def show_preferences(ctx: Context) -> None:
    chosen = await ctx.tables.read(people.preferences, ctx.person.id)
    await ctx.answer.private(wording.overview(chosen, ctx.clock.wall()))


@button(Verb.PREFER)
async def prefer(ctx: Context, name: str, on: bool) -> None:
    if name not in PREFERENCES:
        raise Refusal(Reason.OLD_BUTTON)
    await ctx.answer.update(wording.overview(await _save(ctx, {name: on}), ctx.clock.wall()))


@button(Verb.HOLIDAY)
async def holiday(ctx: Context, length: str | None = None) -> None:
    if length and length.startswith(wording.MOMENT):
        ends = float(length.removeprefix(wording.MOMENT))
        if not times.is_allowed_holiday(ctx.clock.wall(), ends):
            raise Refusal(Reason.OLD_BUTTON)
        changes = {"holiday_ends_on": ends}
    else:
        changes, _ = await _read_times(ctx, length, None, None)
    chosen = await _save(ctx, changes)
    await ctx.answer.update(wording.overview(chosen, ctx.clock.wall()) if length else wording.holiday())


@button(Verb.QUIET_HOURS)
async def set_quiet_hours(ctx: Context, hours: str | None = None) -> None:
    changes, question = await _read_times(ctx, None, hours, None)
    await ctx.answer.update(question or wording.quiet_hours(await _save(ctx, changes)))


@button(Verb.TIME_ZONE)
async def set_time_zone(ctx: Context, zone: str) -> None:
    changes, question = await _read_times(ctx, None, None, zone)
    await ctx.answer.update(question or wording.quiet_hours(await _save(ctx, changes)))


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


class _TextChannelId(_ChannelId):
    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]


@aggravation.command(name="settings", description=COMMANDS["settings"])
@app_commands.describe(
    threads=OPTIONS["threads"],
    keep_boards=OPTIONS["keep_boards"],
    allow_channel=OPTIONS["allow_channel"],
    remove_channel=OPTIONS["remove_channel"],
    all_channels=OPTIONS["all_channels"],
    daily_channel=OPTIONS["daily_channel"],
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
    daily_channel: app_commands.Transform[int, _TextChannelId] | None = None,
    **rules: Any,
) -> None:
    server_id = ctx.venue.server_id
    if not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    if daily_channel and is_closed_to_bot(ctx.interaction, daily_channel):
        await ctx.answer.private(daily_wording.cannot_post(daily_channel))
        return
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
    before, after = await ctx.tables.transact(lambda txn: change(txn.db, server_id, changes))
    if daily_channel:
        await ctx.tables.transact(
            lambda txn: daily.set_channel(txn.db, server_id, daily_channel, day_of(txn.wall))
        )
        ctx.daily_posts.look_soon(server_id)
    posted_in = await ctx.tables.read(daily.channel, server_id)
    await ctx.answer.private(replies.server_settings(after, before, posted_in))
