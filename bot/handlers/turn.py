"""What a player does on a turn: look, play, draw, ask for a hint."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.guard import guarded
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.people import presence
from bot.tables.play import menus, my_games, turns
from bot.tables.play.menus import Group
from bot.tables.play.my_games import InMind
from bot.tables.runtime import deadlines, upkeep
from bot.tables.timing import turn_clock
from bot.wording.game import choices
from bot.wording.screens import board, replies, review
from bot.wording.screens.typed import played
from bot.wording.text import names
from bot.wording.text.draft import lines
from bot.wording.text.options import COMMANDS
from data import people
from data.records import Seat, Status, Table
from engine import Action, Give
from engine.players import advise
from engine.review import clear_cost


async def arrive(ctx: Context, table: Table) -> Table:
    """Check that the person may play here, and note that they are back if they were idle or away."""
    ctx.table = table
    if presence.is_idle(table, turns.playing_seat(table, ctx.person), ctx.clock.now()):
        return await ctx.act(table, turns.come_back)
    await ctx.check_membership(table)
    return table


async def _one_game(
    ctx: Context, fits: Callable[[Table, int], bool] = lambda table, user_id: True
) -> Table | None:
    """The game meant, or None after asking which."""
    games = await ctx.games()
    games = [each for each in games if fits(each, ctx.person.id)] or games
    if len(games) == 1:
        ctx.table = games[0]
        return games[0]
    await ctx.answer.private(replies.which_game([(table, None) for table in games], reader_id=ctx.person.id))
    return None


@app_commands.command(name="hand", description=COMMANDS["hand"])
@guarded
async def show_hand(ctx: Context) -> None:
    if table := await _one_game(ctx):
        await hand_at(ctx, table)


@button(Verb.HAND)
async def hand_at(ctx: Context, table: Table) -> None:
    table = await arrive(ctx, table)
    as_text = turns.playing_seat(table, ctx.person).preferences.text_board
    is_held_up = deadlines.may_nudge(table, ctx.person.id, ctx.clock.now(), ctx.clock.wall())
    await ctx.answer.panel(table, with_board=as_text or is_held_up or has_die(table))


@button(Verb.GO)
async def go_to(ctx: Context, table: Table) -> None:
    """From a list, or from another game's message."""
    ctx.answer.leave_tapped_message()
    if table.status is Status.LOBBY:
        await ctx.answer.panel(table)
    else:
        await hand_at(ctx, table)


@button(Verb.SHOW)
async def hand_and_board_at(ctx: Context, table: Table, code: str = "") -> None:
    """Back, on a turn that has since passed, shows the hand as it is now."""
    table = await arrive(ctx, table)
    group = menus.find(table, code) if code and turns.is_on_turn(table, ctx.person.id) else None
    await ctx.answer.panel(table, with_board=True, opened=group if isinstance(group, Group) else None)


@app_commands.command(name="board", description=COMMANDS["board"])
@guarded
async def show_board(ctx: Context) -> None:
    games = await ctx.games()
    if len(games) > 1:
        await ctx.answer.private(
            replies.which_game([(table, None) for table in games], opens=Verb.SHOW, reader_id=ctx.person.id)
        )
        return
    wants = await ctx.tables.read(people.preferences, ctx.person.id)
    draft = board.channel_post(
        games[0], ctx.clock, text_for=ctx.person.id if wants.text_board else None, bold=wants.bold_marbles
    )
    await ctx.answer.private(replace(draft, ping=()))


async def _tutors_doubt(ctx: Context, table: Table, seat: Seat, action: Action) -> str | None:
    if not (seat.preferences.tutor and turns.hints_allowed(table)):
        return None
    cost = await asyncio.get_running_loop().run_in_executor(
        ctx.computer_executor, clear_cost, table.dealt.view(seat.colour), action
    )
    return review.second_thoughts(cost) if cost else None


def game_line(ctx: Context, table: Table, in_mind: InMind) -> str | None:
    """For someone with several games. Outside a server, every hand names its game already."""
    return f"-# {names.linked_game(table)}" if ctx.person.in_server and len(in_mind.games) > 1 else None


async def take_turn(
    ctx: Context, table: Table, action: Action, *, confirmed: bool = False, typed: InMind | None = None
) -> None:
    """Commit the action for the turn that `table` shows, unless they like to see its result first.

    The answer to one that was `typed` says what was played, and where.
    """
    turn, table = table.turns_played, await arrive(ctx, table)
    seat = turns.seat_on_turn(table, ctx.person, turn)
    doubt = None if confirmed else await _tutors_doubt(ctx, table, seat, action)
    note = game_line(ctx, table, typed) if typed else None
    if doubt or (seat.preferences.confirm and not confirmed):
        await ctx.answer.panel(table, preview=action, note=lines(note, doubt))
        return
    after, next_game = await ctx.act_for(table, my_games.play, turn, action)
    if has_die(table) and ctx.answer.is_tap_in_channel(table):
        await ctx.answer.updated_board(after)
        return
    # Only the hand of someone who is left waiting tells their last play, and never a card passed.
    if typed and (isinstance(action, Give) or turn_clock.is_solo(after) or after.awaits(ctx.person.id)):
        note = lines(note, played(choices.in_full(table, table.dealt.view(seat.colour), action)))
    await ctx.answer.panel(after, next_game=next_game, note=note)


@button(Verb.PICK)
async def pick(
    ctx: Context, table: Table, turn: int, colour: int | None, code: str, *, confirmed: bool = False
) -> None:
    table = await arrive(ctx, table)
    choice = menus.chosen(table, ctx.person, turn, code, colour)
    if isinstance(choice, Group):
        await ctx.answer.panel(table, opened=choice)
    else:
        await take_turn(ctx, table, choice, confirmed=confirmed)


@button(Verb.LAY)
async def lay(ctx: Context, table: Table, turn: int, colour: int, code: str) -> None:
    await pick(ctx, table, turn, colour, code, confirmed=True)


@app_commands.command(name="draw", description=COMMANDS["draw"])
@guarded
async def draw(ctx: Context) -> None:
    if table := await _one_game(ctx, turns.may_draw):
        await draw_at(ctx, table)


@button(Verb.DRAW)
async def draw_at(ctx: Context, table: Table, turn: int | None = None) -> None:
    await ctx.answer.panel(await ctx.act(table, turns.draw, turn))


@app_commands.command(name="hint", description=COMMANDS["hint"])
@guarded
async def hint(ctx: Context) -> None:
    if table := await _one_game(ctx, turns.is_on_turn):
        await hint_at(ctx, table)


@button(Verb.HINT)
async def hint_at(ctx: Context, table: Table) -> None:
    table = await arrive(ctx, table)
    turns.check_may_have_hint(table, ctx.person)
    advice = await asyncio.get_running_loop().run_in_executor(
        ctx.computer_executor, advise, turns.view_of(table, ctx.person.id)
    )
    await ctx.answer.panel(table, advice=advice)


@button(Verb.RETRY_DM)
async def retry_dm(ctx: Context, table: Table) -> None:
    await ctx.answer.panel(await ctx.act(table, turns.try_dms_again), note=replies.trying_dm())


@button(Verb.ALWAYS)
async def always(ctx: Context, table: Table, turn: int, preference: str) -> None:
    """Turns on the preference that takes such turns, this one included."""
    turns.seat_on_turn(await arrive(ctx, table), ctx.person, turn)
    if preference != turn_clock.preference_for_forced_turn(turns.view_of(table, ctx.person.id)):
        raise Refusal(Reason.OLD_BUTTON)
    await upkeep.set_preferences(ctx.tables, ctx.person.id, {preference: True})
    await ctx.answer.panel(await ctx.tables.get(table.id), note=replies.automatic())


@button(Verb.RETURN)
async def end_holiday(ctx: Context, table: Table) -> None:
    await upkeep.set_preferences(ctx.tables, ctx.person.id, {"holiday_ends_on": None})
    await ctx.answer.panel(await arrive(ctx, await ctx.tables.get(table.id)))
