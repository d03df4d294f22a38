"""What a player can do between turns: plan the next play, and nudge."""

from discord import app_commands

from bot.button_ids import Verb
from bot.handlers import autocomplete
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.entries import WAIT, WITHDRAW, entries_quoted, read_as_typed, spelled_out, stamp_of
from bot.handlers.guard import guarded
from bot.handlers.turn import arrive
from bot.handlers.typed import offer_of
from bot.tables import deadlines, plans, turns, typed
from bot.tables.menus import Choice, Group
from bot.tables.refusal import Reason, Refusal
from bot.wording import refusals, replies
from bot.wording import typed as wording
from bot.wording.options import COMMANDS, OPTIONS
from data.records import Table

_WITHDRAWING = (WITHDRAW, "cancel", "none", "off", "clear")


async def _choose(ctx: Context, table: Table, turn: int, choice: Choice) -> None:
    if isinstance(choice, Group):
        await ctx.answer.panel(table, planning=True, opened=choice)
    else:
        await ctx.answer.panel(await ctx.act(table, plans.make, turn, choice))


@button(Verb.PLAN)
async def plan_at(ctx: Context, table: Table, turn: int | None = None, code: str = "") -> None:
    table = await arrive(ctx, table)
    if turn is None:
        await ctx.answer.panel(table, planning=True)
    else:
        await _choose(ctx, table, turn, plans.chosen(table, ctx.person, turn, code))


@button(Verb.UNPLAN)
async def withdraw(ctx: Context, table: Table) -> None:
    await ctx.answer.panel(await ctx.act(table, plans.withdraw), note=wording.plan_withdrawn())


async def _plan_typed(ctx: Context, table: Table, text: str) -> None:
    view = table.dealt.view(plans.seat_off_turn(table, ctx.person).colour)
    try:
        fits = read_as_typed(typed.read_play, view, spelled_out(table, text))
    except typed.Unsure as unsure:
        await ctx.answer.panel(table, note=wording.which_to_plan(), planning=True, offer=[unsure.play])
    except Refusal as refusal:
        reason = Refusal(Reason.NOT_A_PLAY) if text.strip() == WAIT or wording.is_notice(text) else refusal
        await ctx.answer.panel(table, note=wording.not_planned(refusals.explain(reason)), planning=True)
    else:
        if len(fits) == 1:
            await _choose(ctx, table, table.turns_played, fits[0])
        else:
            await ctx.answer.panel(table, note=wording.which_to_plan(), planning=True, offer=offer_of(fits))


@app_commands.command(name="plan", description=COMMANDS["plan"])
@app_commands.describe(move=OPTIONS["move"])
@app_commands.autocomplete(move=autocomplete.plans)
@guarded
async def plan(ctx: Context, move: str) -> None:
    games, stamp = await ctx.games(), stamp_of(move)
    is_withdrawal = move.strip().casefold() in (*_WITHDRAWING, wording.withdraw_plan().casefold())
    if stamp and not (games := [table for table in games if wording.game_number(table) == stamp[1]]):
        raise Refusal(Reason.OTHER_GAMES_CHOICE)
    games = [table for table in games if not turns.is_on_turn(table, ctx.person.id)] or games
    if len(games) > 1:
        opens = Verb.UNPLAN if is_withdrawal else Verb.PLAN
        await ctx.answer.private(
            replies.which_game([(table, None) for table in games], opens=opens, reader_id=ctx.person.id)
        )
        return
    table = await arrive(ctx, games[0])
    if is_withdrawal:
        await withdraw(ctx, table)
        return
    turn = stamp[0] if stamp else table.turns_played
    plans.seat_off_turn(table, ctx.person, turn)
    if len(quoted := entries_quoted([table], ctx.person.id, move, turn)) == 1:
        await _choose(ctx, table, turn, quoted[0][1])
    elif stamp:
        raise Refusal(Reason.PLAN_OUT_OF_DATE)
    else:
        await _plan_typed(ctx, table, move)


@button(Verb.NUDGE)
async def nudge(ctx: Context, table: Table, turn: int) -> None:
    await ctx.answer.panel(
        await ctx.act(table, deadlines.nudge, turn), note=replies.nudged(), with_board=True
    )
