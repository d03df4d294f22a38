"""Looking things up: help, rules, records and replays."""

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
from bot.wording import names, records, replies
from bot.wording.options import COMMANDS, OPTIONS
from bot.wording.rules import how_to_play, table_rules
from data import people, tables
from data.records import Options, Status, Table


@button(Verb.HELP)
async def help_at(ctx: Context, table_id: int | None = None) -> None:
    await ctx.answer.private(how_to_play(table_id))


@aggravation.command(name="help", description=COMMANDS["help"])
@guarded
async def show_help(ctx: Context) -> None:
    await help_at(ctx)


@button(Verb.RULES)
async def rules_at(ctx: Context, table: Table) -> None:
    rules = table.game.position.rules if table.game else seating.rules_for(table.options, table.seats)
    await ctx.answer.private(table_rules(rules, table.options.pace, at_table=True))


@aggravation.command(name="rules", description=COMMANDS["rules"])
@guarded
async def show_rules(ctx: Context) -> None:
    if ctx.person.in_server:
        here = await ctx.tables.in_channel(ctx.venue.channel_id)
        found, options = [here] if here else [], await ctx.tables.read(lobby.usual_options, ctx.venue)
    else:
        found, options = await ctx.tables.seating(ctx.person.id), Options()
    if len(found) > 1:
        await ctx.answer.private(replies.which_table(found, "rules"))
    elif found:
        await rules_at(ctx, found[0])
    else:
        await ctx.answer.private(table_rules(seating.rules_for(options, []), options.pace, at_table=False))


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
