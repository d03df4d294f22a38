"""Looking things up: help, rules, records and replays."""

import contextlib

import discord
from discord import app_commands

from bot.button_ids import Verb
from bot.delivery.transport.members import MOST_AT_ONCE
from bot.delivery.transport.places import may_be_shown
from bot.handlers.buttons import button
from bot.handlers.commands import aggravation, choices
from bot.handlers.context import Context, person_of
from bot.handlers.guard import guarded
from bot.handlers.night import season
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.daily import deals, tries
from bot.tables.hosting import lobby
from bot.tables.people import lobby_seats
from bot.tables.play import my_games
from bot.tables.results import reviews, standings
from bot.tables.results.standings import Period
from bot.wording.game import history
from bot.wording.game.rules import cards_apart, table_rules
from bot.wording.pages import records
from bot.wording.pages.games import list_of_games
from bot.wording.pages.help import commands, home, how_to_play, privacy
from bot.wording.screens import daily, replies, review
from bot.wording.text import names
from bot.wording.text.draft import Draft, lines
from bot.wording.text.options import COMMANDS, OPTIONS
from data import people, results, tables
from data.records import NO_SERVER, Options, Status, Table
from engine import GAMES

_MOST_LISTED = 50


async def _tables_and_options(ctx: Context) -> tuple[list[Table], Options]:
    """The tables that the person could mean and, for when there are none, what a new one would start with."""
    if not ctx.person.in_server:
        return await ctx.tables.seating(ctx.person.id), Options()
    here = await ctx.tables.in_channel(ctx.interaction.channel_id or 0)
    return [here] if here else [], await ctx.tables.read(lobby.usual_options, ctx.venue)


async def _subject_of_help(ctx: Context, table_id: int | None = None) -> tuple[Table | None, Options]:
    if table_id and (table := await ctx.tables.read(tables.get, table_id)):
        return table, table.options
    # Help is never refused.
    with contextlib.suppress(Refusal):
        found, options = await _tables_and_options(ctx)
        return (found[0], found[0].options) if len(found) == 1 else (None, options)
    return None, Options()


@button(Verb.HELP)
async def help_at(ctx: Context, table_id: int | None = None) -> None:
    table, options = await _subject_of_help(ctx, table_id)
    if table and table.awaits(ctx.person.id):
        await ctx.answer.panel(table, with_help=True)
        return
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    rules = lobby_seats.rules_of(table) if table else lobby_seats.rules_for(options, [])
    await ctx.answer.private(
        how_to_play(
            rules,
            table.id if table else None,
            players=len(table.seats) if table else 0,
            bold=wants.bold_marbles,
            as_text=wants.text_board,
        )
    )


@aggravation.command(name="help", description=COMMANDS["help"])
@guarded
async def show_help(ctx: Context) -> None:
    table, options = await _subject_of_help(ctx)
    await ctx.answer.private(
        home(options.game, table.id if table else None, in_server=ctx.server_id is not None)
    )


@button(Verb.COMMANDS)
async def list_commands(ctx: Context) -> None:
    rules = None
    with contextlib.suppress(Refusal):
        games = await ctx.games(lobbies_too=True)
        rules = lobby_seats.rules_of(games[0]) if len(games) == 1 else None
    await ctx.answer.private(commands(rules))


@button(Verb.PRIVACY)
async def show_privacy(ctx: Context) -> None:
    application = ctx.interaction.client.application
    await ctx.answer.private(privacy(application.privacy_policy_url if application else None))


@button(Verb.RULES)
async def rules_at(ctx: Context, table: Table | None = None) -> None:
    found, options = ([table], table.options) if table else await _tables_and_options(ctx)
    if len(found) > 1:
        await ctx.answer.private(replies.which_table(found, "rules", reader_id=ctx.person.id))
        return
    if found:
        rules, pace = lobby_seats.rules_of(found[0]), found[0].options.pace
    else:
        rules, pace = lobby_seats.rules_for(options, []), options.pace
    cut = history.cut(found[0]) if found and found[0].game else None
    await ctx.answer.private(table_rules(rules, pace, at_table=bool(found), cut=cut))
    if cards := cards_apart(rules, pace, at_table=bool(found)):
        await ctx.answer.private(cards)


@aggravation.command(name="rules", description=COMMANDS["rules"])
@guarded
async def show_rules(ctx: Context) -> None:
    await rules_at(ctx)


@aggravation.command(name="stats", description=COMMANDS["stats"])
@app_commands.describe(person=OPTIONS["person"], game=OPTIONS["stats_game"])
@app_commands.choices(game=choices(GAMES))
@guarded
async def stats(ctx: Context, person: discord.User | None = None, game: str | None = None) -> None:
    if ctx.person.in_server:
        server_id, who = ctx.venue.server_id, person or ctx.interaction.user
    else:
        # What someone has played by DM is their own business.
        server_id, who = NO_SERVER, ctx.interaction.user
    record = await ctx.tables.read(standings.record_of, server_id, who.id, ctx.person.id, game)
    by_game = None if game else await ctx.tables.read(results.by_game, server_id, who.id)
    skill = None
    if who.id == ctx.person.id and not game:
        # It comes from their reviews, which are private.
        skill = review.progress(await ctx.tables.read(reviews.progress, server_id, who.id))
        form = await ctx.tables.read(tries.form, who.id, deals.day_of(ctx.clock.wall()))
        skill = lines(skill, daily.in_stats(form))
    await ctx.answer.private(
        records.stats(
            names.cleaned(who.display_name),
            record,
            in_server=ctx.person.in_server,
            skill=skill,
            game=game,
            by_game=by_game,
        )
    )


async def _leaderboard(ctx: Context, period: Period) -> Draft:
    if period is Period.SEASON:
        return await season(ctx)
    server_id = ctx.venue.server_id
    known = await ctx.tables.read(standings.in_period, server_id, period, ctx.clock.wall())
    among, practice = standings.rankings(known, period)
    candidates = dict.fromkeys([*among[: MOST_AT_ONCE * 2 // 3], *practice[: MOST_AT_ONCE // 3]])
    # Whoever is asking is surely a member, so an answer without them is no answer.
    found = await ctx.members.find(server_id, [*candidates | {ctx.person.id: None}], most_requests=15)
    known |= standings.as_named_now(
        known, [person_of(each) for each in found.members.values() if each.id in known]
    )
    return records.leaderboard(
        {each: known[each] for each in candidates if each not in found.departed}, period
    )


@aggravation.command(name="leaderboard", description=COMMANDS["leaderboard"])
@app_commands.describe(period=OPTIONS["period"])
@app_commands.choices(
    period=[app_commands.Choice(name=name, value=str(each)) for each, name in records.PERIODS.items()]
)
@guarded
async def leaderboard(ctx: Context, period: str = "all_time") -> None:
    with ctx.answer.in_public():
        await ctx.answer.public(await _leaderboard(ctx, Period(period)))


@button(Verb.LEADERBOARD)
async def switch_leaderboard(ctx: Context, period: str) -> None:
    with ctx.answer.in_public():
        await ctx.answer.update(await _leaderboard(ctx, Period(period)))


@aggravation.command(name="games", description=COMMANDS["games"])
@guarded
async def games(ctx: Context) -> None:
    await list_games(ctx)


@button(Verb.GAMES)
async def list_games(ctx: Context) -> None:
    mine, nearby = await ctx.tables.read(my_games.waiting_first, ctx.person.id), None
    member = ctx.interaction.user
    if isinstance(member, discord.Member) and ctx.interaction.client.get_guild(member.guild.id):
        found = await ctx.tables.read(tables.open_in_server, member.guild.id, _MOST_LISTED)
        nearby = [
            each for each in found if not each.seat_of(member.id) and may_be_shown(ctx.interaction, each)
        ]
    await ctx.answer.private(list_of_games(mine, ctx.person.id, nearby))


@button(Verb.REPLAY)
async def replay_of(ctx: Context, table: Table) -> None:
    if table.status is not Status.ENDED or table.game is None:
        raise Refusal(Reason.NO_REPLAY)
    await ctx.replays.send(ctx.answer, table, ctx.person.id)


@aggravation.command(name="replay", description=COMMANDS["replay"])
@guarded
async def show_replay(ctx: Context) -> None:
    if ctx.person.in_server:
        found = await ctx.tables.read(
            tables.last_games, ctx.venue.server_id, ctx.venue.channel_id, _MOST_LISTED
        )
        table = next((each for each in found if may_be_shown(ctx.interaction, each)), None)
    else:
        table = await ctx.tables.read(tables.last_game_of, ctx.person.id)
    if table is None:
        raise Refusal(Reason.NO_REPLAY)
    await replay_of(ctx, table)
