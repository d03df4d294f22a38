"""Going over a finished game, and trying its costliest plays again."""

import asyncio

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.commands import aggravation
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing.plays import without_repeats
from bot.tables.play import menus
from bot.tables.play.menus import Group
from bot.tables.results import reviews
from bot.wording.game.rolls import face_counts
from bot.wording.screens import review as wording
from bot.wording.text.options import COMMANDS
from data import people, tables
from data.records import Table
from engine.rolls import count_rolls


@aggravation.command(name="review", description=COMMANDS["review"])
@guarded
async def review_last_game(ctx: Context) -> None:
    ctx.table = await ctx.tables.read(reviews.last_played, ctx.person.id, ctx.server_id)
    await review_of(ctx, ctx.table)


@button(Verb.REVIEW)
async def review_of(ctx: Context, table: Table, in_place: bool = False) -> None:
    review = await ctx.reviews.of(table, ctx.person.id, ctx.answer, thinking=not in_place)
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    draft = wording.overview(table, ctx.person.id, review, wants)
    await (ctx.answer.update if in_place else ctx.answer.private)(draft)
    if has_die(table) and not in_place:
        # In a message of their own, so that the review's buttons stay within reach.
        position, log = table.dealt.position, await ctx.tables.read(tables.read_log, table.id)
        counts = await asyncio.get_running_loop().run_in_executor(
            ctx.computer_executor, count_rolls, position.rules, position.colours, log
        )
        await ctx.answer.private(face_counts(table, counts))


@button(Verb.TRY_AGAIN)
async def try_again(ctx: Context, table: Table, turn: int, code: str = "") -> None:
    review = await ctx.reviews.of(table, ctx.person.id, ctx.answer)
    mistake = next((each for each in review.mistakes if each.turn == turn), None)
    if mistake is None:
        raise Refusal(Reason.OLD_BUTTON)
    choice = menus.find(reviews.as_faced(table, mistake), code) if code else None
    if code and choice is None:
        raise Refusal(Reason.OLD_BUTTON)
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    if choice is None or isinstance(choice, Group):
        await ctx.answer.update(wording.puzzle(table, mistake, wants, choice))
    else:
        # The shares of the best play may have been chosen in another order.
        tried = without_repeats(mistake.view, [mistake.best, choice])[-1]
        await ctx.answer.update(wording.solution(table, review, mistake, wants, tried))
