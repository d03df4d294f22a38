"""Running a table: seats, the clock, and ending."""

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.handlers import dm_tables
from bot.handlers.buttons import button
from bot.handlers.commands import aggravation, choices
from bot.handlers.context import Context
from bot.handlers.guard import Handler, guarded
from bot.handlers.invitations import sees_this_channel
from bot.handlers.lobby import start_at
from bot.handlers.reference import rules_at
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.hosting import lobby, stopping, substitutions
from bot.tables.hosting.stopping import Way
from bot.tables.runtime import deadlines
from bot.wording.pages import table_actions
from bot.wording.screens import replies
from bot.wording.screens.lobby import application
from bot.wording.text.draft import Draft
from bot.wording.text.options import COMMANDS, LOBBY_OPTIONS, OPTIONS
from data.records import Pace, Table
from engine import Colour


@aggravation.command(name="join", description=COMMANDS["join"])
@app_commands.describe(colour=OPTIONS["colour"], code=OPTIONS["code"])
@app_commands.choices(colour=choices(colour.name.lower() for colour in Colour))
@guarded
async def join(ctx: Context, colour: str | None = None, code: str | None = None) -> None:
    wish = Colour[colour.upper()] if colour else None
    if code is not None or not ctx.person.in_server:
        await dm_tables.join(ctx, code, wish)
        return
    table = await ctx.act(await ctx.table_here(), substitutions.join, wish)
    if seat := table.seat_of(ctx.person.id):
        await ctx.answer.private(replies.seated(table, seat))
    else:
        with ctx.answer.in_public():
            await ctx.answer.public(application(table, table.applicants[-1]))


async def join_at(ctx: Context, table: Table, colour: str | None = None) -> None:
    await dm_tables.sit_at(ctx, table, Colour[colour] if colour else None)


@button(Verb.ADMIT)
async def admit(ctx: Context, table: Table, user_id: int, yes: bool) -> None:
    table, applicant = await ctx.act_for(table, substitutions.answer_applicant, user_id, yes)
    if table.venue.has_channel:
        with ctx.answer.in_public():
            await ctx.answer.update(replies.application_answered(applicant, yes))
    else:
        await ctx.answer.panel(table, note=replies.application_answered(applicant, yes))


@aggravation.command(name="replace", description=COMMANDS["replace"])
@app_commands.describe(player=OPTIONS["player"], newcomer=OPTIONS["newcomer"])
@guarded
async def replace(
    ctx: Context, player: discord.User | None = None, newcomer: discord.User | None = None
) -> None:
    if newcomer and newcomer.bot:
        raise Refusal(Reason.HEIR_IS_A_BOT)
    if newcomer and not sees_this_channel(ctx, newcomer.id):
        raise Refusal(Reason.HEIR_CANNOT_SEE)
    await _at_one_table(
        ctx,
        "replace",
        str(player.id if player else 0),
        str(newcomer.id if newcomer else 0),
        lobbies_too=False,
    )


async def replace_at(ctx: Context, table: Table, idler: str, heir: str) -> None:
    if table.venue.has_channel and not ctx.person.in_server:
        # Whoever is replaced may have no DM to be told in.
        raise Refusal(Reason.SERVER_ONLY)
    table, colour = await ctx.act_for(table, substitutions.replace, int(idler) or None, int(heir) or None)
    if table.venue.has_channel:
        with ctx.answer.in_public():
            await ctx.answer.public(replies.replaced(table, colour, int(heir) or None))
    else:
        await ctx.answer.private(replies.replaced_by_dm(table, colour, int(heir) or None))


@aggravation.command(name="start", description=COMMANDS["start"])
@guarded
async def start(ctx: Context) -> None:
    lobbies = await ctx.games(lobbies_too=True)
    if not ctx.person.in_server and not (
        lobbies := [each for each in lobbies if each.join_code and not each.game]
    ):
        raise Refusal(Reason.NO_LOBBY_BY_DM)
    await _one_of(ctx, lobbies, "start")


async def _at_one_table(ctx: Context, name: str, *options: str, lobbies_too: bool = True) -> None:
    """Run a command at the channel's table or, in a DM, at the one that the person then picks."""
    await _one_of(ctx, await ctx.games(lobbies_too=lobbies_too), name, *options)


async def _one_of(ctx: Context, tables: list[Table], name: str, *options: str) -> None:
    if len(tables) > 1:
        await ctx.answer.private(replies.which_table(tables, name, *options, reader_id=ctx.person.id))
    else:
        await command_at(ctx, tables[0], name, *options)


@aggravation.command(name="leave", description=COMMANDS["leave"])
@guarded
async def leave(ctx: Context) -> None:
    await _at_one_table(ctx, "leave")


async def leave_at(ctx: Context, table: Table) -> None:
    await ctx.answer.private(replies.left(await ctx.act(table, substitutions.leave), ctx.person.id))


@aggravation.command(name="end", description=COMMANDS["end"])
@guarded
async def end(ctx: Context) -> None:
    await _at_one_table(ctx, "end")


def _end_question(ctx: Context, table: Table) -> Draft:
    now = ctx.clock.now()
    return replies.confirm_end(table, stopping.way_to_end(table, ctx.person, now), ctx.person.id, now)


async def end_at(ctx: Context, table: Table) -> None:
    await ctx.answer.private(_end_question(ctx, table))


@button(Verb.END)
async def end_confirmed(ctx: Context, table: Table, agreed: str = Way.END) -> None:
    table, done = await ctx.act_for(table, stopping.confirm, Way(agreed))
    await ctx.answer.update(replies.ended_or_voted(table) if done else _end_question(ctx, table))


@aggravation.command(name="pause", description=COMMANDS["pause"])
@guarded
async def pause(ctx: Context) -> None:
    await _at_one_table(ctx, "pause", lobbies_too=False)


async def pause_at(ctx: Context, table: Table) -> None:
    await ctx.act(table, deadlines.pause)
    await ctx.answer.private(replies.paused())


@aggravation.command(name="resume", description=COMMANDS["resume"])
@guarded
async def resume(ctx: Context) -> None:
    await _at_one_table(ctx, "resume", lobbies_too=False)


@button(Verb.RESUME)
async def resume_at(ctx: Context, table: Table) -> None:
    await ctx.act(table, deadlines.resume)
    await ctx.answer.private(replies.resumed())


@aggravation.command(name="pace", description=COMMANDS["pace"])
@app_commands.describe(pace=OPTIONS["pace"])
@app_commands.choices(pace=choices(LOBBY_OPTIONS["pace"]))
@guarded
async def set_pace(ctx: Context, pace: str) -> None:
    await _at_one_table(ctx, "pace", pace)


async def pace_at(ctx: Context, table: Table, pace: str) -> None:
    await ctx.answer.private(replies.pace_set(await ctx.act(table, lobby.set_pace, Pace(pace))))


@button(Verb.MORE)
async def more(ctx: Context, table: Table, asking: str = "") -> None:
    if asking == "leave":
        await ctx.answer.update(table_actions.confirm_leaving(table))
    else:
        channel_id = ctx.interaction.channel_id
        await ctx.answer.private(table_actions.overview(table, ctx.person, ctx.clock.now(), channel_id))


_AT_A_TABLE: dict[str, Handler] = {
    "leave": leave_at,
    "end": end_at,
    "pause": pause_at,
    "resume": resume_at,
    "pace": pace_at,
    "rules": rules_at,
    "join": join_at,
    "start": start_at,
    "replace": replace_at,
}


@button(Verb.COMMAND)
async def command_at(ctx: Context, table: Table, name: str, *options: str) -> None:
    await _AT_A_TABLE[name](ctx, table, *options)
