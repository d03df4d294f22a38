"""The lesson, and the quick game that it ends at."""

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import lobby
from bot.tables.learning import lesson
from bot.wording.screens import lesson as wording
from data import people, tables
from engine import GAMES


async def _course(ctx: Context, subject: str) -> lesson.Course:
    """With the game's standard rules, if the subject names no table or that table has gone."""
    game, _, table_id = subject.partition(".")
    if game not in GAMES:
        raise Refusal(Reason.OLD_BUTTON)
    table = await ctx.tables.read(tables.get, int(table_id)) if table_id else None
    return lesson.course_for(game, table)


@button(Verb.LEARN)
async def learn(ctx: Context, subject: str, step: int | None = None, code: str = "") -> None:
    course = await _course(ctx, subject)
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    seat = lesson.seat_for(ctx.person.id, ctx.person.name, wants)
    if step is None:
        await ctx.answer.private(wording.first(course, seat))
    else:
        await ctx.answer.update(wording.after(course, step, seat, code))


@button(Verb.FIRST_GAME)
async def first_game(ctx: Context, subject: str) -> None:
    """It has no channel, since the one that they are in may hold the lobby that they are learning for."""
    rules = (await _course(ctx, subject)).rules
    ctx.act_as_visitor()
    table_id, chosen = lobby.new_table_id(), lesson.first_game_choices(rules)
    computers = 3 if rules.teams and not rules.variant.has_die else 1

    def open_lobby(txn: Transaction) -> list[int]:
        table = lobby.open_table(txn, table_id, lobby.venue_by_dm(table_id), ctx.person, chosen, computers)
        return [ctx.tables.add(txn, table).id]

    # In one transaction, because a lobby with no channel drops anyone whose DMs are closed.
    (table,) = await ctx.tables.change_all(open_lobby, lambda table, txn: lobby.start(table, txn, ctx.person))
    await ctx.answer.panel(await ctx.now_at(table))
