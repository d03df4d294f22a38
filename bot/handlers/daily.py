"""The daily deal. Its screens are a table's and a review's, so their buttons come here with minus the day."""

from dataclasses import replace

from bot.button_ids import Verb
from bot.handlers.buttons import button, daily_button
from bot.handlers.commands import aggravation
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.daily import deals, tries
from bot.tables.parsing.plays import without_repeats
from bot.tables.play import menus
from bot.tables.play.menus import Group
from bot.wording.pages.help import how_to_play
from bot.wording.screens import daily as wording
from bot.wording.screens import review
from bot.wording.text.draft import Draft
from bot.wording.text.options import COMMANDS
from data import daily
from data.daily import Try
from engine.review import Review


async def _try_on(ctx: Context, day: int) -> Try:
    """Always the tapper's own, whoever the button was made for."""
    found = await ctx.tables.read(daily.try_of, ctx.person.id, day)
    if found is None:
        raise Refusal(Reason.DAILY_GONE)
    return found


async def _as_seen(ctx: Context, stored: Try) -> Try:
    return stored._replace(table=await ctx.tables.read(tries.as_seen_by, stored.table, ctx.person))


async def _screen(ctx: Context, stored: Try, opened: Group | None = None) -> Draft:
    seen, today = await _as_seen(ctx, stored), deals.day_of(ctx.clock.wall())
    if seen.score is None:
        return wording.choosing(seen, ctx.clock, opened)
    streak = tries.streak(await ctx.tables.read(daily.scores, ctx.person.id), today)
    placings = await ctx.tables.read(daily.placings, ctx.server_id, seen.day) if ctx.server_id else []
    return wording.result(seen, streak, placings, today)


@button(Verb.DAILY)
async def open_deal(ctx: Context) -> None:
    user_id, today = ctx.person.id, deals.day_of(ctx.clock.wall())
    found = await ctx.tables.read(tries.current, user_id, today)
    if found is None:
        fresh = deals.seated(await ctx.dealer.deal(today), user_id)
        await ctx.tables.transact(lambda txn: daily.begin(txn.db, user_id, fresh))
        found = await _try_on(ctx, today)
    await ctx.answer.private(await _screen(ctx, found))


@aggravation.command(name="daily", description=COMMANDS["daily"])
@guarded
async def daily_deal(ctx: Context) -> None:
    await open_deal(ctx)


@daily_button(Verb.PICK)
async def pick(ctx: Context, day: int, turn: int, colour: int, code: str, *, confirmed: bool = False) -> None:
    """A button from a turn that has passed plays nothing, and shows the try as it is now."""
    before = await _try_on(ctx, day)
    is_current = before.score is None and turn == before.table.turns_played
    choice = menus.find(before.table, code) if is_current else None
    if choice is None or isinstance(choice, Group):
        await ctx.answer.update(await _screen(ctx, before, choice))
        return
    seen = await _as_seen(ctx, before)
    if seen.table.seat(deals.OWN).preferences.confirm and not confirmed:
        await ctx.answer.update(wording.previewing(seen, choice))
        return
    after, server_id = await ctx.dealer.after_choice(before, choice), ctx.server_id
    await ctx.tables.transact(lambda txn: tries.save_choice(txn.db, ctx.person, server_id, before, after))
    await show(ctx, day)


@daily_button(Verb.LAY)
async def lay(ctx: Context, day: int, turn: int, colour: int, code: str) -> None:
    await pick(ctx, day, turn, colour, code, confirmed=True)


@daily_button(Verb.SHOW)
async def show(ctx: Context, day: int, code: str = "") -> None:
    found = await _try_on(ctx, day)
    group = menus.find(found.table, code) if code and found.score is None else None
    await ctx.answer.update(await _screen(ctx, found, group if isinstance(group, Group) else None))


@daily_button(Verb.REVIEW)
async def back_to_result(ctx: Context, day: int, in_place: bool) -> None:
    await show(ctx, day)


@daily_button(Verb.HELP)
async def help_with(ctx: Context, day: int) -> None:
    table = (await _as_seen(ctx, await _try_on(ctx, day))).table
    wants, rules = table.seat(deals.OWN).preferences, table.dealt.position.rules
    guide = how_to_play(
        rules, None, players=len(table.seats), bold=wants.bold_marbles, as_text=wants.text_board
    )
    await ctx.answer.update(replace(guide, rows=[[wording.back_button(table)]]))


@daily_button(Verb.TRY_AGAIN)
async def try_again(ctx: Context, day: int, turn: int, code: str = "") -> None:
    done = await _try_on(ctx, day)
    if done.score is None or done.costliest is None:
        raise Refusal(Reason.DAILY_GONE)
    then = await ctx.tables.read(tries.as_seen_by, done.costliest.table, ctx.person)
    played, wants = menus.find(then, done.costliest.code), then.seat(deals.OWN).preferences
    if played is None or isinstance(played, Group):
        raise Refusal(Reason.DAILY_GONE)
    mistake, choice = await ctx.dealer.judged(then, played), menus.find(then, code) if code else None
    if choice is None or isinstance(choice, Group):
        await ctx.answer.update(review.puzzle(then, mistake, wants, choice))
    else:
        tried = without_repeats(mistake.view, [mistake.best, choice])[-1]
        whole = Review({}, [], luck=0, choices=len(done.grades), cost=done.cost, mistakes=[mistake])
        await ctx.answer.update(review.solution(then, whole, mistake, wants, tried))


@button(Verb.SHARE)
async def share(ctx: Context, day: int) -> None:
    done = await _try_on(ctx, day)
    if done.score is None:
        raise Refusal(Reason.DAILY_GONE)
    with ctx.answer.in_public():
        await ctx.answer.public(wording.shared(done, ctx.person.name))
