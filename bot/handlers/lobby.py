"""Opening a table, and the lobby's buttons."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.delivery.transport import faults
from bot.delivery.transport.places import can_see, missing_permissions
from bot.handlers import dm_tables
from bot.handlers.buttons import button
from bot.handlers.commands import RULE_OPTIONS, Option, aggravation, generated, read_rules
from bot.handlers.context import Context, person_of
from bot.handlers.guard import guarded
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import hosts, invitations, lobby, presets, substitutions
from bot.tables.hosting.choices import left_behind
from bot.tables.timing import turn_clock
from bot.wording.lexicons.game_names import game_named
from bot.wording.pages import our_rules
from bot.wording.pages.lobby_settings import settings
from bot.wording.screens import board, replies
from bot.wording.text.draft import Draft
from bot.wording.text.options import COMMANDS, OPTIONS
from data import servers
from data.records import Status, Table, Venue
from engine.variants import ARM_LENGTHS

log = logging.getLogger(__name__)

Build = Callable[[Transaction, int, Venue], Table]


def _check_permissions(ctx: Context, *, opening_thread: bool = False) -> None:
    if missing := missing_permissions(ctx.interaction, opening_thread=opening_thread):
        raise Refusal(Reason.MISSING_PERMISSIONS, permissions=missing)


async def _new_thread(ctx: Context, venue: Venue, table_id: int) -> Venue:
    with ctx.answer.in_public():
        name = replies.thread_name(table_id)
    try:
        return replace(
            venue, channel_id=await ctx.rest.open_thread(venue.channel_id, name), channel_name=name
        )
    except faults.FAULTS as fault:
        log.warning("channel %d: couldn't open a thread: %s", venue.channel_id, faults.describe(fault))
        raise Refusal(Reason.THREAD_FAILED) from None


async def open_at(ctx: Context, venue: Venue, channel: object, build: Build) -> Table:
    """Open a table at the venue or, if the server wants that, in a new thread under it."""
    table_id, settings = lobby.new_table_id(), await ctx.tables.read(servers.settings, venue.server_id)
    own_thread = settings.threads and getattr(channel, "type", None) is discord.ChannelType.text
    _check_permissions(ctx, opening_thread=own_thread)
    if own_thread:
        # A dry run first, so that a refusal leaves no empty thread behind.
        await ctx.tables.transact(lambda txn: build(txn, table_id, replace(venue, channel_id=0)))
        venue = await _new_thread(ctx, venue, table_id)
    table = await ctx.now_at(await ctx.tables.create(lambda txn: build(txn, table_id, venue)))
    if not ctx.person.in_server:
        await ctx.answer.private(replies.rematch_opened(table))
    elif own_thread:
        with ctx.answer.in_public():
            await ctx.answer.public(replies.opened_in_thread(venue.channel_id))
    else:
        await ctx.answer.new_post(table)
    return table


async def preset_choices(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
    ctx = Context(interaction)
    known = await ctx.tables.read(presets.available, ctx.person.id, ctx.server_id)
    await ctx.adopt_language()
    listed = [
        app_commands.Choice(name=our_rules.preset_name(each), value=presets.handle(each))
        for each in presets.offered(known)
    ]
    return [each for each in listed if text.strip().casefold() in f"{each.name} {each.value}".casefold()]


async def _preset(ctx: Context, name: str) -> lobby.Choices:
    """Where no rules have that name, a game may."""
    try:
        saved = await ctx.tables.read(
            presets.find, ctx.person.id, ctx.server_id, name, our_rules.preset_names
        )
    except Refusal:
        if game := game_named(name):
            return {"game": game}
        raise
    return presets.choices_of(saved)


@aggravation.command(name="new", description=COMMANDS["new"])
@app_commands.describe(computers=OPTIONS["computers"], preset=OPTIONS["preset"], arm=OPTIONS["arm"])
@app_commands.choices(arm=[app_commands.Choice(name=str(each), value=each) for each in ARM_LENGTHS])
@app_commands.autocomplete(preset=preset_choices)
@generated(RULE_OPTIONS | {name: Option(OPTIONS[name]) for name in ("friendly", "sit")})
@guarded
async def new(
    ctx: Context,
    computers: app_commands.Range[int, 0, 5] = 0,
    preset: str | None = None,
    arm: int | None = None,
    **given: Any,
) -> None:
    chosen = read_rules({**given, "arm": arm})
    if preset is not None:
        chosen = {**await _preset(ctx, preset), **chosen}
    await open_new(ctx, chosen, computers, sit=chosen.pop("sit", True), by_dm=not ctx.person.in_server)


async def open_new(
    ctx: Context, chosen: lobby.Choices, computers: int = 0, *, sit: bool = True, by_dm: bool = False
) -> None:
    dropped = None

    def build(txn: Transaction, table_id: int, venue: Venue) -> Table:
        nonlocal dropped
        dropped = left_behind(lobby.starting_options(txn.db, venue, ctx.person.id), chosen)
        return lobby.open_table(txn, table_id, venue, ctx.person, chosen, computers, sit=sit)

    if by_dm:
        await dm_tables.open_table(
            ctx, lambda txn, table_id: build(txn, table_id, lobby.venue_by_dm(table_id))
        )
    else:
        await open_at(ctx, ctx.venue, ctx.interaction.channel, build)
    if dropped:
        await ctx.answer.private(our_rules.left_behind(*dropped))


@button(Verb.NEW)
async def new_here(ctx: Context) -> None:
    await open_new(ctx, {})


@button(Verb.NEW_BY_DM)
async def new_by_dm(ctx: Context) -> None:
    await open_new(ctx, {}, by_dm=True)


def _can_use(member: discord.Member, venue: Venue) -> bool:
    return can_see(member, replace(venue, channel_id=venue.parent_id)) and not member.is_timed_out()


@button(Verb.REMATCH)
async def rematch(ctx: Context, past: Table) -> None:
    if not past.venue.has_channel:
        await dm_tables.rematch(ctx, past)
        return
    channel: object
    if ctx.person.in_server:
        venue, channel = ctx.venue, ctx.interaction.channel
    else:
        venue, channel = past.venue, ctx.interaction.client.get_channel(past.venue.channel_id)
    found = await ctx.members.find(venue.server_id, [seat.user_id for seat in past.people if seat.user_id])
    if ctx.person.id in found.departed:
        raise Refusal(Reason.NOT_IN_SERVER)
    guests: dict[int, Person | None] = dict.fromkeys(found.departed)
    guests |= {
        user_id: person_of(each) if _can_use(each, venue) else None for user_id, each in found.members.items()
    }

    def build(txn: Transaction, table_id: int, venue: Venue) -> Table:
        return lobby.open_rematch(txn, table_id, venue, ctx.person, past, guests)

    await open_at(ctx, venue, channel, build)


@button(Verb.JOIN)
@button(Verb.TEAM)
async def join(ctx: Context, table: Table, team: int | None = None) -> None:
    if not table.venue.has_channel and table.seat_of(ctx.person.id) is None:
        # Delivery let go of this message when they left.
        ctx.answer.leave_tapped_message()
    await ctx.answer.updated_post(await ctx.act(table, lobby.join, team=team))


@button(Verb.LEAVE)
async def leave(ctx: Context, table: Table) -> None:
    await ctx.answer.updated_post(await ctx.act(table, substitutions.leave_lobby))


def settings_for(ctx: Context, table: Table, note: str | None = None) -> Draft:
    may_change = hosts.may_host(table, ctx.person, ctx.clock.now())
    return settings(
        table,
        may_change=may_change,
        may_invite=invitations.may_invite(table, ctx.person),
        may_set_language=ctx.manages_server and not ctx.server_has_language,
        note=note,
    )


@button(Verb.SETTINGS)
async def show_settings(ctx: Context, table: Table) -> None:
    lobby.check_lobby(table, ctx.person)
    await ctx.answer.private(settings_for(ctx, table))


async def _show_change(ctx: Context, table: Table, note: str | None = None) -> None:
    """In the message that was tapped. An older lobby had the settings on the post itself."""
    if ctx.interaction.message and ctx.interaction.message.flags.ephemeral and table.status is Status.LOBBY:
        await ctx.answer.update(settings_for(ctx, table, note))
    elif ctx.interaction.message and ctx.interaction.message.flags.ephemeral:
        await ctx.answer.update(board.channel_post(table, ctx.clock))
    else:
        await ctx.answer.updated_post(table)


@button(Verb.ADD_COMPUTER)
async def add_computer(ctx: Context, table: Table, seen: int) -> None:
    await _show_change(ctx, await ctx.act(table, lobby.add_computer, seen))


@button(Verb.STAND)
async def stand(ctx: Context, table: Table) -> None:
    await _show_change(ctx, await ctx.act(table, lobby.stand))


@button(Verb.QUICK)
async def quick(ctx: Context, table: Table, on: bool) -> None:
    await _show_change(ctx, await ctx.act(table, lobby.choose, {"quick": on}))


@button(Verb.OPTION)
async def option(ctx: Context, table: Table, name: str, value: str | None = None) -> None:
    if value is None:
        # The menu has several options, so its entry names both.
        name, value = name.split("=")
    chosen = read_rules({name: value})
    dropped = left_behind(table.options, chosen)
    note = our_rules.left_behind(*dropped) if dropped else None
    await _show_change(ctx, await ctx.act(table, lobby.choose, chosen), note)


@button(Verb.REMOVE)
async def remove(ctx: Context, table: Table, chosen: str) -> None:
    await _show_change(
        ctx, await ctx.act(table, lobby.remove, int(chosen) if chosen.isdigit() else None, chosen)
    )


@button(Verb.START)
async def start_at(ctx: Context, table: Table) -> None:
    if not table.venue.has_channel:
        await ctx.answer.panel(await ctx.act(table, lobby.start))
        return
    _check_permissions(ctx)
    table = await ctx.act(table, lobby.start)
    is_on_lobby = ctx.interaction.message is not None and not ctx.interaction.message.flags.ephemeral
    if is_on_lobby:
        with ctx.answer.in_public():
            await ctx.answer.updated_post(table, board.dealt(table))
    if turn_clock.is_solo(table) and table.seat_of(ctx.person.id) and not has_die(table):
        await ctx.answer.panel(await ctx.tables.get(table.id))
    elif not is_on_lobby:
        await ctx.answer.private(board.dealt(table))
