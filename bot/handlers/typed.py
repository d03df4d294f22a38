"""/play and /discard: a play given as text."""

import re

from discord import app_commands

from bot.handlers import autocomplete
from bot.handlers.context import Context
from bot.handlers.entries import offer_of, picked_entry, stamp_of, understand
from bot.handlers.guard import guarded
from bot.handlers.turn import arrive, pick, take_turn
from bot.tables.core.die import card_games
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing.plays import Understood
from bot.tables.play import menus, turns
from bot.tables.play.menus import Group
from bot.tables.play.my_games import InMind
from bot.wording.pages import refusals
from bot.wording.pages.games import list_of_games, no_turn_anywhere
from bot.wording.screens import hand, replies
from bot.wording.screens import typed as wording
from bot.wording.text.draft import lines
from bot.wording.text.language import _
from bot.wording.text.options import COMMANDS, OPTIONS
from data.records import Table

_CODED = re.compile(r"#([0-9]{1,15}):([0-9]{1,9}):([0-9a-f]+)")
"""The value of an entry that an earlier release listed."""


async def _typed(ctx: Context, text: str, *, discarding: bool) -> None:
    if coded := _CODED.fullmatch(text.strip()):
        table = await ctx.table_by_id(int(coded[1]))
        if ctx.person.in_server and table.venue.channel_id != ctx.interaction.channel_id:
            raise Refusal(Reason.OTHER_CHANNELS_CHOICE)
        await pick(ctx, table, int(coded[2]), None, coded[3])
        return
    games, in_mind = await ctx.games(), await ctx.in_mind()
    if discarding:
        games = card_games(games, Refusal(Reason.NO_CARDS_WITH_A_DIE))
    on_turn = [table for table in games if turns.is_on_turn(table, ctx.person.id)]
    if picked := picked_entry(on_turn, ctx.person.id, text):
        table, choice = picked
        if isinstance(choice, Group):
            await ctx.answer.panel(await arrive(ctx, table), opened=choice)
        else:
            await take_turn(ctx, table, choice, typed=in_mind)
    elif stamp := stamp_of(text):
        await _refuse_stale(ctx, games, *stamp)
    elif not on_turn and len(games) > 1:
        await ctx.answer.private(list_of_games(games, ctx.person.id, note=no_turn_anywhere()))
    elif not on_turn:
        turns.seat_on_turn(await arrive(ctx, games[0]), ctx.person)
        raise Refusal(Reason.NOT_A_PLAY)
    elif len(meant := in_mind.could_mean(on_turn)) > 1:
        await _ask_which_game(ctx, meant, text, discarding=discarding)
    else:
        await _play_or_offer(ctx, meant[0], text, in_mind, discarding=discarding)


async def _refuse_stale(ctx: Context, games: list[Table], turn: int, game: str) -> None:
    ctx.table = next((table for table in games if wording.game_number(table) == game), None)
    if ctx.table is None:
        raise Refusal(Reason.OTHER_GAMES_CHOICE)
    turns.seat_on_turn(ctx.table, ctx.person, turn)
    raise Refusal(Reason.NOT_A_PLAY)


async def _ask_which_game(ctx: Context, tables: list[Table], text: str, *, discarding: bool) -> None:
    """Even if the text fits one game only: it may have been meant, mistakenly, for another."""
    codes: list[tuple[Table, str | None]] = []
    fits_none = True
    for table in tables:
        understood = Understood([])
        if turns.is_on_turn(table, ctx.person.id):
            understood = understand(table, ctx.person.id, text, discarding=discarding)
        fits = () if understood.refusal else understood.actions
        fits_none &= not fits
        codes.append((table, menus.code(table, fits[0]) if len(fits) == 1 else None))
    await ctx.answer.private(replies.which_game(codes, fits_none=fits_none, reader_id=ctx.person.id))


async def _play_or_offer(ctx: Context, table: Table, text: str, in_mind: InMind, *, discarding: bool) -> None:
    understood = understand(table, ctx.person.id, text, discarding=discarding)
    if understood.refusal:
        note = replies.not_played(refusals.explain(understood.refusal))
    elif understood.remark:
        note = lines(refusals.explain(understood.remark), wording.did_you_mean())
    elif not understood.is_sure:
        note = _(hand.SEVERAL_FIT) if len(understood.actions) > 1 else wording.did_you_mean()
    elif in_mind.is_behind(table):
        note = wording.turn_has_passed()
    else:
        await take_turn(ctx, table, understood.actions[0], typed=in_mind)
        return
    await arrive(ctx, table)
    offer = offer_of(turns.view_of(table, ctx.person.id), understood)
    await ctx.answer.panel(table, note=note, offer=offer, with_board=True)


@app_commands.command(name="play", description=COMMANDS["play"])
@app_commands.describe(move=OPTIONS["move"])
@app_commands.autocomplete(move=autocomplete.plays)
@guarded
async def play(ctx: Context, move: str) -> None:
    await _typed(ctx, move, discarding=False)


@app_commands.command(name="discard", description=COMMANDS["discard"])
@app_commands.describe(card=OPTIONS["card"])
@app_commands.autocomplete(card=autocomplete.discards)
@guarded
async def discard(ctx: Context, card: str) -> None:
    await _typed(ctx, card, discarding=True)
