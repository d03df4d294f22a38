"""Looking things up: help, rules, records and replays."""

import contextlib

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.delivery.members import MOST_AT_ONCE
from bot.handlers.buttons import button
from bot.handlers.commands import aggravation
from bot.handlers.context import Context, person_of
from bot.handlers.guard import guarded
from bot.tables import lobby, ratings, seating
from bot.tables.refusal import Reason, Refusal
from bot.wording import history, names, records, replies
from bot.wording.help import commands, how_to_play
from bot.wording.options import COMMANDS, OPTIONS
from bot.wording.rules import table_rules
from data import people, tables
from data.records import Options, Status, Table


async def _tables_and_options(ctx: Context) -> tuple[list[Table], Options]:
    """The tables that the person could mean and, for when there are none, what a new one would start with."""
    if not ctx.person.in_server:
        return await ctx.tables.seating(ctx.person.id), Options()
    here = await ctx.tables.in_channel(ctx.interaction.channel_id or 0)
    return [here] if here else [], await ctx.tables.read(lobby.usual_options, ctx.venue)


@button(Verb.HELP)
async def help_at(ctx: Context, table_id: int | None = None) -> None:
    table, options = await ctx.tables.read(tables.get, table_id) if table_id else None, Options()
    if table is None:
        # Help is never refused.
        with contextlib.suppress(Refusal):
            found, options = await _tables_and_options(ctx)
            table = found[0] if len(found) == 1 else None
    if table and table.awaited_id == ctx.person.id:
        await ctx.answer.panel(table, with_help=True)
        return
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    rules = seating.rules_of(table) if table else seating.rules_for(options, [])
    await ctx.answer.private(how_to_play(rules, table.id if table else None, bold=wants.bold_marbles))


@aggravation.command(name="help", description=COMMANDS["help"])
@guarded
async def show_help(ctx: Context) -> None:
    await help_at(ctx)


@button(Verb.COMMANDS)
async def list_commands(ctx: Context) -> None:
    await ctx.answer.private(commands())


@button(Verb.RULES)
async def rules_at(ctx: Context, table: Table | None = None) -> None:
    found, options = ([table], table.options) if table else await _tables_and_options(ctx)
    if len(found) > 1:
        await ctx.answer.private(replies.which_table(found, "rules"))
    elif found:
        cut = history.cut(found[0]) if found[0].game else None
        await ctx.answer.private(
            table_rules(seating.rules_of(found[0]), found[0].options.pace, at_table=True, cut=cut)
        )
    else:
        await ctx.answer.private(table_rules(seating.rules_for(options, []), options.pace, at_table=False))


@aggravation.command(name="rules", description=COMMANDS["rules"])
@guarded
async def show_rules(ctx: Context) -> None:
    await rules_at(ctx)


@aggravation.command(name="stats", description=COMMANDS["stats"])
@app_commands.describe(person=OPTIONS["person"])
@guarded
async def stats(ctx: Context, person: discord.User | None = None) -> None:
    who = person or ctx.interaction.user
    standing = await ctx.tables.read(people.standing, ctx.venue.server_id, who.id)
    await ctx.answer.private(records.stats(names.cleaned(who.display_name), standing))


@aggravation.command(name="leaderboard", description=COMMANDS["leaderboard"])
@guarded
async def leaderboard(ctx: Context) -> None:
    server_id = ctx.venue.server_id
    standings = await ctx.tables.read(people.standings, server_id)
    rated, practised = ratings.rankings(standings)
    candidates = dict.fromkeys([*rated[: MOST_AT_ONCE * 2 // 3], *practised[: MOST_AT_ONCE // 3]])
    # Whoever is asking is surely a member, so an answer without them is no answer.
    found = await ctx.members.find(server_id, [*candidates | {ctx.person.id: None}], most_requests=15)
    present = [person_of(member) for member in found.members.values() if member.id in standings]
    standings |= ratings.as_named_now(standings, present)
    await ctx.answer.public(
        records.leaderboard([standings[each] for each in candidates if each not in found.departed])
    )


@button(Verb.REPLAY)
async def replay_of(ctx: Context, table: Table) -> None:
    if table.status is not Status.ENDED or table.game is None:
        raise Refusal(Reason.NO_REPLAY)
    await ctx.replays.send(ctx.answer, table, ctx.person.id)


@aggravation.command(name="replay", description=COMMANDS["replay"])
@guarded
async def show_replay(ctx: Context) -> None:
    table = await ctx.tables.read(tables.last_game, ctx.venue.server_id, ctx.venue.channel_id)
    if table is None:
        raise Refusal(Reason.NO_REPLAY)
    await replay_of(ctx, table)
