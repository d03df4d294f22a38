"""Tables with no channel: opening one, and sitting down at one."""

from collections.abc import Callable

from bot import permissions
from bot.handlers.context import Context
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import codes, lobby, substitutions
from bot.tables.play import my_games
from bot.wording.screens import replies
from data.records import Table
from engine import Colour


async def _show_seat(ctx: Context, table: Table) -> None:
    if table.seat_of(ctx.person.id) is None:
        await ctx.answer.private(replies.asked_by_dm(with_die=has_die(table)))
    elif ctx.person.in_dm:
        ctx.answer.leave_tapped_message()
        await ctx.answer.panel(table)
    else:
        await ctx.answer.private(replies.seated_by_dm(table))


async def open_table(ctx: Context, build: Callable[[Transaction, int], Table]) -> None:
    ctx.act_as_visitor()
    table_id = lobby.new_table_id()
    # A dry run first, so that someone who would be refused is sent nothing.
    await ctx.tables.transact(lambda txn: build(txn, table_id))
    await ctx.one_offs.check_dm(ctx.person.id)
    link = permissions.app_link(ctx.interaction.client)
    await _show_seat(ctx, await ctx.tables.create(lambda txn: lobby.offer_app(build(txn, table_id), link)))


async def rematch(ctx: Context, past: Table) -> None:
    """Whoever taps second is shown the lobby that the first has opened."""
    try:
        await open_table(
            ctx, lambda txn, table_id: lobby.open_rematch(txn, table_id, past.venue, ctx.person, past)
        )
    except Refusal as refusal:
        opened = await ctx.tables.in_channel(past.venue.channel_id)
        if refusal.reason is not Reason.CHANNEL_TAKEN or opened is None:
            raise
        await sit_at(ctx, opened)


async def sit_at(ctx: Context, table: Table, colour: Colour | None = None) -> None:
    ctx.act_as_visitor()
    ctx.table = table
    seat = table.seat_of(ctx.person.id)
    if seat is None:
        await ctx.one_offs.check_dm(ctx.person.id)
    if seat is None or seat.away or colour is not None:
        table = await ctx.act(table, substitutions.join, colour)
    await _show_seat(ctx, table)


async def join(ctx: Context, code: str | None, colour: Colour | None) -> None:
    """With no code, go back to a seat of one's own, or change colour in a lobby."""
    if code is not None:
        table = await ctx.tables.transact(lambda txn: codes.look_up(txn, ctx.person.id, code))
        if table is None:
            raise Refusal(Reason.WRONG_CODE, typed=code)
        await sit_at(ctx, table, colour)
        return
    found = await ctx.tables.read(my_games.to_go_back_to, ctx.person.id)
    if colour is not None:
        found += [
            each for each in await ctx.tables.seating(ctx.person.id) if each.join_code and not each.game
        ]
    if not found:
        raise Refusal(Reason.CODE_NEEDED)
    if len(found) > 1:
        await ctx.answer.private(
            replies.which_table(
                found[:25], "join", *([colour.name] if colour is not None else []), reader_id=ctx.person.id
            )
        )
    else:
        await sit_at(ctx, found[0], colour)
