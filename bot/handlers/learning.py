"""The lesson, and the quick game that it ends at."""

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import lobby
from bot.tables.learning import lesson
from bot.wording.screens import lesson as wording
from data import people
from engine import GAMES


@button(Verb.LEARN)
async def learn(ctx: Context, game: str, step: int | None = None, code: str = "") -> None:
    if game not in GAMES or (step or 0) not in range(len(lesson.exercises(game))):
        raise Refusal(Reason.OLD_BUTTON)
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    seat = lesson.seat_for(ctx.person.id, ctx.person.name, wants)
    if step is None:
        await ctx.answer.private(wording.first(game, seat))
    else:
        await ctx.answer.update(wording.after(game, step, seat, code))


@button(Verb.FIRST_GAME)
async def first_game(ctx: Context, game: str) -> None:
    """It has no channel, since the one that they are in may hold the lobby that they are learning for."""
    if game not in GAMES:
        raise Refusal(Reason.OLD_BUTTON)
    ctx.act_as_visitor()
    table_id, chosen = lobby.new_table_id(), {"game": game, "quick": True, "level": "easy", "teams": None}
    computers = 1 if GAMES[game].has_die else 3

    def open_lobby(txn: Transaction) -> list[int]:
        table = lobby.open_table(txn, table_id, lobby.venue_by_dm(table_id), ctx.person, chosen, computers)
        return [ctx.tables.add(txn, table).id]

    # In one transaction, because a lobby with no channel drops anyone whose DMs are closed.
    (table,) = await ctx.tables.change_all(open_lobby, lambda table, txn: lobby.start(table, txn, ctx.person))
    await ctx.answer.panel(await ctx.now_at(table))
