"""/aggravation night, and the buttons of a game night."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands

from bot import permissions
from bot.button_ids import Verb
from bot.delivery.transport.places import can_see
from bot.handlers.buttons import button
from bot.handlers.commands import aggravation
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.handlers.lobby import preset_choices
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import lobby, presets, substitutions
from bot.tables.nights import planning, record
from bot.tables.parsing import starts, zones
from bot.tables.parsing.phrases import LONGEST_TEXT, Unclear
from bot.tables.results import standings
from bot.tables.runtime import upkeep
from bot.wording.game.house_rules import game_name
from bot.wording.lexicons.game_names import game_named
from bot.wording.lexicons.time_words import own_and_foreign
from bot.wording.pages import our_rules, records
from bot.wording.screens import night as wording
from bot.wording.text.draft import Draft
from bot.wording.text.options import COMMANDS, OPTIONS
from data import nights, people
from data.night_records import Night
from data.records import Options
from engine import GAMES

P = ParamSpec("P")


def _person(ctx: Context) -> Person:
    """For a night, Manage Events makes a moderator too."""
    return replace(ctx.person, moderator=ctx.person.moderator or ctx.interaction.permissions.manage_events)


async def _act(
    ctx: Context,
    night: Night,
    change: Callable[Concatenate[Night, Transaction, Person, P], None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Night:
    person = _person(ctx)

    def work(txn: Transaction) -> Night:
        stored = record.existing(txn.db, night.id)
        change(stored, txn, person, *args, **kwargs)
        record.save(txn, stored)
        return stored

    changed = await ctx.tables.transact(work)
    ctx.nights.changed(night.id)
    return changed


async def _tell(ctx: Context, draft: Draft | str) -> None:
    """Privately, in place of a private question that they have answered."""
    tapped = ctx.interaction.message
    await (ctx.answer.update if tapped and tapped.flags.ephemeral else ctx.answer.private)(draft)


async def _games(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
    saved = await preset_choices(interaction, text)
    games = [app_commands.Choice(name=game_name(each), value=each) for each in GAMES]
    wanted = text.strip().casefold()
    return [*(each for each in games if wanted in f"{each.name} {each.value}".casefold()), *saved][:25]


async def _options(ctx: Context, game: str | None) -> Options:
    usual = await ctx.tables.read(lobby.usual_options, ctx.venue)
    if game is None:
        return planning.options_for(usual, {})
    if named := game_named(game):
        return planning.options_for(Options(), {"game": named})
    saved = await ctx.tables.read(presets.find, ctx.person.id, ctx.server_id, game, our_rules.preset_names)
    return planning.options_for(usual, presets.choices_of(saved))


def _check_may_plan(ctx: Context) -> None:
    if not _person(ctx).moderator:
        raise Refusal(Reason.ORGANISERS_ONLY)
    if getattr(ctx.interaction.channel, "type", None) is not discord.ChannelType.text:
        raise Refusal(Reason.NIGHT_NEEDS_THREADS)
    if missing := permissions.missing_for_night(ctx.interaction.app_permissions):
        raise Refusal(Reason.MISSING_PERMISSIONS, permissions=missing)


async def _show_next(ctx: Context, coming: list[Night]) -> None:
    member = ctx.interaction.user
    visible = (each for each in coming if isinstance(member, discord.Member) and can_see(member, each.venue))
    await ctx.answer.private(wording.next_night(next(visible, None)))


@aggravation.command(name="night", description=COMMANDS["night"])
@app_commands.describe(**{name: OPTIONS[name] for name in ("when", "game", "rounds", "minutes", "weekly")})
@app_commands.autocomplete(game=_games)
@guarded
async def plan_night(
    ctx: Context,
    when: str | None = None,
    game: str | None = None,
    rounds: app_commands.Range[int, 1, 8] | None = None,
    minutes: app_commands.Range[int, 5, 60] | None = None,
    weekly: bool | None = None,
) -> None:
    venue = ctx.venue
    coming = await ctx.tables.read(nights.coming, venue.server_id)
    # Whoever deleted a post to be rid of its night needs it back to cancel that.
    for planned in coming:
        await ctx.nights.check_post(planned)
    if all(each is None for each in (when, game, rounds, minutes, weekly)):
        await _show_next(ctx, coming)
        return
    _check_may_plan(ctx)
    options = await _options(ctx, game)
    night = Night(
        lobby.new_table_id(), venue, options, ctx.person.id, rounds or 3, minutes or 20, bool(weekly)
    )
    night.wants_event = permissions.may_create_events(ctx.interaction.app_permissions)
    # A dialog must open at once, so this doesn't wait for the disk.
    await ctx.tables.transact(lambda txn: planning.propose(txn, night), durable=False)
    if when is None:
        await ctx.answer.ask(wording.time_form(night))
    else:
        await _read_time(ctx, night, when)


async def _zone(ctx: Context) -> str:
    return (await ctx.tables.read(people.preferences, ctx.person.id)).time_zone


async def _read_time(ctx: Context, night: Night, text: str) -> None:
    zone, (own, foreign) = await _zone(ctx), own_and_foreign()
    when: float | Unclear
    try:
        when = starts.read_start(text, ctx.clock.wall(), zone, own, foreign)
    except Unclear as doubt:
        when = doubt
    except Refusal:
        # "Today 8pm" may be past in UTC, and still to come for them.
        if zone or not 0 < len(text) <= LONGEST_TEXT or not starts.needs_zone(text, own):
            raise
    if not zone and (night.weekly or starts.needs_zone(text, own)):
        await _act(ctx, night, planning.keep_typed_time, text[:LONGEST_TEXT])
        await _tell(ctx, wording.which_zone(night))
    elif isinstance(when, Unclear):
        await _tell(ctx, wording.which_time(night, when.guesses, zone))
    else:
        await _set_start(ctx, night, when)


async def _set_start(ctx: Context, night: Night, when: float) -> None:
    if not starts.is_allowed_start(ctx.clock.wall(), when):
        raise Refusal(Reason.OLD_BUTTON)
    await _tell(ctx, wording.announced(await _act(ctx, night, planning.set_start, when, await _zone(ctx))))


async def _leave(ctx: Context, night: Night) -> None:
    night = await _act(ctx, night, planning.leave)
    for table in await ctx.tables.seating(ctx.person.id):
        if table.id in night.playing:
            await ctx.tables.act(
                table.id, ctx.person, lambda at, txn: substitutions.leave(at, txn, ctx.person)
            )
    await _tell(ctx, wording.left())


async def _organise(ctx: Context, night: Night, action: str, value: str) -> None:
    planning.check_organiser(night, _person(ctx))
    match action:
        case "start":
            await _act(ctx, night, planning.start_now)
            await _tell(ctx, wording.starting())
        case "manage":
            await _tell(ctx, wording.manage(night))
        case "cancel":
            await _tell(ctx, wording.cancelled(await _act(ctx, night, planning.cancel)))
        case "move":
            planning.check_movable(night, _person(ctx))
            await ctx.answer.ask(wording.time_form(night))
        case "typed":
            await _read_time(ctx, night, value)
        case "zone" if night.typed_time:
            await upkeep.set_preferences(ctx.tables, ctx.person.id, {"time_zone": zones.read_zone(value)})
            await _read_time(ctx, night, night.typed_time)
        case "at":
            await _set_start(ctx, night, int(value))
        case _:
            raise Refusal(Reason.OLD_BUTTON)


@button(Verb.NIGHT)
async def tap(ctx: Context, night_id: int, action: str, value: str = "") -> None:
    night = await ctx.tables.read(nights.get, night_id)
    if night is None or night.venue.server_id != ctx.server_id or (night.ended_on and action != "all"):
        raise Refusal(Reason.NIGHT_OVER)
    if ctx.interaction.message is None or ctx.interaction.message.id != night.post_id:
        await ctx.nights.check_post(night)
    match action:
        case "join":
            await _tell(ctx, wording.joined(await _act(ctx, night, planning.join), ctx.person.id))
        case "leave":
            await _leave(ctx, night)
        case "all":
            for page in wording.everyone(night) or [wording.post(night, ctx.clock).text]:
                await ctx.answer.private(page)
        case _:
            await _organise(ctx, night, action, value)


async def season(ctx: Context) -> Draft:
    """The leaderboard's page, without those who have left the server."""
    server_id = ctx.venue.server_id
    ranked = await ctx.tables.read(standings.season, server_id, ctx.clock.wall())
    best = list(ranked)[: planning.PLACES_A_PAGE]
    found = await ctx.members.find(server_id, list(dict.fromkeys([*best, ctx.person.id])), most_requests=15)
    text = wording.season([ranked[each] for each in best if each not in found.departed])
    return records.with_periods(text, standings.Period.SEASON)
