"""What a player can do between turns: plan the next play, and nudge."""

from discord import app_commands

from bot.button_ids import Verb
from bot.handlers import autocomplete
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.entries import WITHDRAW, offer_of, picked_entry, stamp_of, understand
from bot.handlers.guard import guarded
from bot.handlers.turn import arrive, game_line
from bot.tables.core.die import card_games
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing.phrases import tokens_of
from bot.tables.play import plans, turns
from bot.tables.play.menus import Choice, Group
from bot.tables.play.my_games import InMind
from bot.tables.runtime import deadlines
from bot.wording.pages import refusals
from bot.wording.screens import replies
from bot.wording.screens import typed as wording
from bot.wording.text.language import _
from bot.wording.text.options import COMMANDS, OPTIONS
from data.records import Table

_WITHDRAWING = (WITHDRAW, "cancel", "none", "off", "clear")


async def _choose(ctx: Context, table: Table, turn: int, choice: Choice, note: str | None = None) -> None:
    if isinstance(choice, Group):
        await ctx.answer.panel(table, planning=True, opened=choice)
    else:
        await ctx.answer.panel(await ctx.act(table, plans.make, turn, choice), note=note)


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


async def _plan_typed(ctx: Context, table: Table, text: str, in_mind: InMind) -> None:
    view = table.dealt.view(plans.seat_off_turn(table, ctx.person).colour)
    understood = understand(table, ctx.person.id, text)
    if understood.is_sure and not in_mind.is_behind(table):
        await _choose(ctx, table, table.turns_played, understood.actions[0], game_line(ctx, table, in_mind))
        return
    refusal = understood.refusal
    note = wording.not_planned(refusals.explain(refusal)) if refusal else wording.which_to_plan()
    await ctx.answer.panel(table, note=note, planning=True, offer=offer_of(view, understood))


@app_commands.command(name="plan", description=COMMANDS["plan"])
@app_commands.describe(move=OPTIONS["move"])
@app_commands.autocomplete(move=autocomplete.plans)
@guarded
async def plan(ctx: Context, move: str) -> None:
    games, in_mind, stamp = await ctx.games(), await ctx.in_mind(), stamp_of(move)
    games = card_games(games, Refusal(Reason.NO_PLANS_WITH_A_DIE))
    if stamp and not (games := [table for table in games if wording.game_number(table) == stamp[1]]):
        raise Refusal(Reason.OTHER_GAMES_CHOICE)
    off_turn = [table for table in games if not turns.is_on_turn(table, ctx.person.id)]
    if tokens_of(move) in map(tokens_of, (*_WITHDRAWING, _("Cancel"), wording.withdraw_plan())):
        if len(meant := in_mind.could_mean(off_turn or games)) > 1:
            await _ask_which_game(ctx, meant, Verb.UNPLAN)
        else:
            await withdraw(ctx, await arrive(ctx, meant[0]))
        return
    if len(games) == 1:
        plans.seat_off_turn(await arrive(ctx, games[0]), ctx.person, stamp[0] if stamp else None)
    if picked := picked_entry(off_turn, ctx.person.id, move, stamp[0] if stamp else None):
        table, turn = await arrive(ctx, picked[0]), stamp[0] if stamp else picked[0].turns_played
        await _choose(ctx, table, turn, picked[1], game_line(ctx, table, in_mind))
    elif stamp:
        raise Refusal(Reason.PLAN_OUT_OF_DATE)
    elif len(meant := in_mind.could_mean(games)) > 1:
        await _ask_which_game(ctx, meant, Verb.PLAN)
    else:
        await _plan_typed(ctx, ctx.table or meant[0], move, in_mind)


async def _ask_which_game(ctx: Context, games: list[Table], opens: Verb) -> None:
    await ctx.answer.private(
        replies.which_game([(table, None) for table in games], opens=opens, reader_id=ctx.person.id)
    )


@button(Verb.NUDGE)
async def nudge(ctx: Context, table: Table, turn: int) -> None:
    await ctx.answer.panel(
        await ctx.act(table, deadlines.nudge, turn), note=replies.nudged(), with_board=True
    )
