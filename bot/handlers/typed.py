"""/play and /discard: a play given as text."""

import re

from discord import app_commands

from bot.handlers import autocomplete
from bot.handlers.context import Context
from bot.handlers.entries import WAIT, entries_quoted, read_as_typed, spelled_out, stamp_of
from bot.handlers.guard import guarded
from bot.handlers.turn import arrive, pick, take_turn
from bot.tables import menus, turns, typed
from bot.tables.menus import Choice
from bot.tables.refusal import Reason, Refusal
from bot.tables.typed import Reader
from bot.wording import hand, refusals, replies
from bot.wording.games import list_of_games, no_turn_anywhere
from bot.wording.language import _
from bot.wording.options import COMMANDS, OPTIONS
from bot.wording.typed import did_you_mean, game_number, is_notice
from data.records import Table
from engine import Action, Play

_CODED = re.compile(r"#([0-9]{1,15}):([0-9]{1,9}):([0-9a-f]+)")
"""The value of an entry that an earlier release listed."""
_MOST_OFFERED = 20


async def _typed(ctx: Context, text: str, read: Reader) -> None:
    if coded := _CODED.fullmatch(text.strip()):
        table = await ctx.table_by_id(int(coded[1]))
        if ctx.person.in_server and table.venue.channel_id != ctx.interaction.channel_id:
            raise Refusal(Reason.OTHER_CHANNELS_CHOICE)
        await pick(ctx, table, int(coded[2]), None, coded[3])
        return
    games = await ctx.games()
    candidates = [table for table in games if turns.is_on_turn(table, ctx.person.id)]
    quoted = entries_quoted(candidates, ctx.person.id, text)
    if len(quoted) == 1:
        table, choice = quoted[0]
        ctx.table = table
        await pick(ctx, table, table.turns_played, None, menus.code(table, choice))
    elif stamp := stamp_of(text):
        await _refuse_stale(ctx, games, *stamp)
    elif len(candidates) > 1:
        await _ask_which_game(ctx, candidates, text, read, quoted)
    elif candidates:
        await _play_or_offer(ctx, candidates[0], text, read)
    elif len(games) > 1:
        await ctx.answer.private(list_of_games(games, ctx.person.id, note=no_turn_anywhere()))
    else:
        turns.seat_on_turn(await arrive(ctx, games[0]), ctx.person)
        raise Refusal(Reason.NOT_A_PLAY)


async def _refuse_stale(ctx: Context, games: list[Table], turn: int, game: str) -> None:
    ctx.table = next((table for table in games if game_number(table) == game), None)
    if ctx.table is None:
        raise Refusal(Reason.OTHER_GAMES_CHOICE)
    turns.seat_on_turn(ctx.table, ctx.person, turn)
    raise Refusal(Reason.NOT_A_PLAY)


async def _ask_which_game(
    ctx: Context, tables: list[Table], text: str, read: Reader, quoted: list[tuple[Table, Choice]]
) -> None:
    """Even if the text fits one game only: it may have been meant, mistakenly, for another."""
    codes: list[tuple[Table, str | None]] = [(table, menus.code(table, choice)) for table, choice in quoted]
    fits_none = not quoted
    for table in () if quoted else tables:
        try:
            fits = read_as_typed(read, turns.view_of(table, ctx.person.id), spelled_out(table, text))
        except typed.Unsure as unsure:
            fits = [unsure.play]
        except Refusal:
            fits = []
        fits_none &= not fits
        codes.append((table, menus.code(table, fits[0]) if len(fits) == 1 else None))
    await ctx.answer.private(replies.which_game(codes, fits_none=fits_none, reader_id=ctx.person.id))


def offer_of(fits: list[Action]) -> list[Choice]:
    cards = menus.by_card(play for play in fits if isinstance(play, Play))
    if len(fits) <= _MOST_OFFERED:
        return [*(play for card in cards for play in card.plays), *menus.other_than_plays(fits)]
    return menus.inside(cards[0]) if len(cards) == 1 else menus.top_level(fits)


async def _play_or_offer(ctx: Context, table: Table, text: str, read: Reader) -> None:
    try:
        fits = read_as_typed(read, turns.view_of(table, ctx.person.id), spelled_out(table, text))
    except typed.Unsure as unsure:
        await arrive(ctx, table)
        await ctx.answer.panel(table, note=did_you_mean(), offer=[unsure.play])
        return
    except Refusal as refusal:
        reason = refusals.explain(
            Refusal(Reason.NOT_A_PLAY) if text.strip() == WAIT or is_notice(text) else refusal
        )
        await arrive(ctx, table)
        await ctx.answer.panel(table, note=replies.not_played(reason), with_board=True)
        return
    if len(fits) == 1:
        await take_turn(ctx, table, fits[0])
    else:
        await arrive(ctx, table)
        await ctx.answer.panel(table, note=_(hand.SEVERAL_FIT), offer=offer_of(fits))


@app_commands.command(name="play", description=COMMANDS["play"])
@app_commands.describe(move=OPTIONS["move"])
@app_commands.autocomplete(move=autocomplete.plays)
@guarded
async def play(ctx: Context, move: str) -> None:
    await _typed(ctx, move, typed.read_play)


@app_commands.command(name="discard", description=COMMANDS["discard"])
@app_commands.describe(card=OPTIONS["card"])
@app_commands.autocomplete(card=autocomplete.discards)
@guarded
async def discard(ctx: Context, card: str) -> None:
    await _typed(ctx, card, typed.read_discards)
