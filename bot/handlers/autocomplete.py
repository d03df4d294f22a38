"""The lists under /play and /discard.

Enter takes the top entry, so once anything is typed a play stands there only if the text names it.
"""

import asyncio
import contextlib
import logging
import re
from collections.abc import Sequence
from typing import NamedTuple

import discord
from discord.app_commands import Choice as Entry

from bot.handlers.context import Context
from bot.handlers.entries import WAIT, entries_quoted, spelled_out
from bot.handlers.guard import DEFER_AFTER
from bot.tables import menus, turns, typed, vocabulary
from bot.tables.menus import Choice, Group
from bot.tables.refusal import Refusal
from bot.wording import refusals
from bot.wording import typed as wording
from bot.wording.draft import shortened
from bot.wording.hand import choice_label
from bot.wording.language import speaking
from data.records import Table
from engine import Action, Play, SeatView

log = logging.getLogger(__name__)

MOST_ENTRIES = 25


class Suggestions(NamedTuple):
    actions: Sequence[Action]
    certain: bool = False
    reason: str | None = None
    """Why nothing fits, in which case the actions are all that there are."""


def suggest(view: SeatView, text: str, *, discarding: bool) -> Suggestions:
    whole = re.sub(r"[^\W\d_]+$", lambda last: vocabulary.finished(last[0].casefold()) or last[0], text)
    try:
        fits = (typed.read_discards if discarding else typed.read_play)(view, whole)
    except typed.Unsure as unsure:
        return Suggestions([unsure.play])
    except typed.Unreadable:
        words = typed.words_of(text)
        if begun := [
            each for each in view.actions if _begins(words, each.rank.name, choice_label(view, each))
        ]:
            return Suggestions(begun)
        reason = wording.unreadable(discarding=discarding)
        return Suggestions(view.actions, reason=reason)
    except Refusal as refusal:
        return Suggestions(view.actions, reason=refusals.explain(refusal))
    return Suggestions(fits, certain=len(fits) == 1)


def _begins(words: list[str], *texts: str) -> bool:
    known = typed.words_of(" ".join(texts))
    return all(any(each.startswith(word) for each in known) for word in words)


def _folded(actions: Sequence[Action], room: int) -> list[Choice]:
    """Plays that overflow are folded, not cut."""
    cards = menus.by_card(each for each in actions if isinstance(each, Play))
    if not cards:
        return [*sorted(actions)]
    plays = [play for card in cards for play in card.plays]
    if len(plays) <= room:
        return [*plays]
    plays.sort(key=lambda play: len(play.steps))
    listed = plays[: max(room - len(cards), 0)]
    return [*listed, *(card for card in cards if not set(card.plays) <= set(listed))]


def _only(text: str) -> list[Entry[str]]:
    return [Entry(name=shortened(text, wording.LONGEST), value=WAIT)]


def _heading(found: list[Suggestions]) -> list[Entry[str]]:
    if all(each.reason for each in found):
        reasons = {each.reason or "" for each in found}
        return _only(wording.reason_entry(reasons.pop() if len(reasons) == 1 else wording.fits_no_game()))
    return [] if len(found) == 1 and found[0].certain else _only(wording.pick_one())


def _listed(tables: list[Table], text: str, *, discarding: bool, with_venue: bool) -> list[Entry[str]]:
    def entry(table: Table, choice: Choice) -> Entry[str]:
        name = wording.entry_name(table, choice, with_venue=with_venue)
        return Entry(name=name, value=wording.entry_value(table, choice))

    views = [table.dealt.turn_view for table in tables]
    if len(quoted := entries_quoted(tables, text)) == 1:
        return [entry(*quoted[0])]
    if text.strip():
        found = [
            suggest(table.dealt.turn_view, spelled_out(table, text), discarding=discarding)
            for table in tables
        ]
        entries = _heading(found)
    else:
        found, entries = [Suggestions(view.actions) for view in views], []
    pairs = list(zip(tables, found, strict=True))
    pairs = [(table, each) for table, each in pairs if not each.reason] or pairs
    room = (MOST_ENTRIES - len(entries)) // len(pairs)
    for table, each in pairs:
        view = table.dealt.turn_view
        whole_cards = {card.rank: card for card in menus.by_card(view.plays)}
        for choice in _folded(each.actions, room):
            # A folded entry opens all of its card's plays, so it must count them all.
            entries.append(entry(table, whole_cards[choice.rank] if isinstance(choice, Group) else choice))
    return entries[:MOST_ENTRIES]


async def _entries(ctx: Context, text: str, discarding: bool) -> list[Entry[str]]:
    try:
        games = await ctx.games()
    except Refusal:
        return _only(wording.no_game())
    mine = [table for table in games if turns.is_on_turn(table, ctx.person.id)]
    if not mine:
        return _only(wording.awaiting(games))
    if discarding and not (mine := [table for table in mine if not table.dealt.turn_view.plays]):
        return _only(wording.play_instead())
    return _listed(mine, text, discarding=discarding, with_venue=len(games) > 1)


async def _complete(interaction: discord.Interaction, text: str, *, discarding: bool) -> list[Entry[str]]:
    """Autocomplete can't be deferred, so a slow or failed look-up answers with an empty list."""
    try:
        with contextlib.suppress(TimeoutError), speaking(str(interaction.locale)):
            async with asyncio.timeout(DEFER_AFTER):
                return await _entries(Context(interaction), text, discarding)
    except Exception:
        log.exception("channel %s: autocomplete failed", interaction.channel_id)
    return []


async def plays(interaction: discord.Interaction, text: str) -> list[Entry[str]]:
    return await _complete(interaction, text, discarding=False)


async def discards(interaction: discord.Interaction, text: str) -> list[Entry[str]]:
    return await _complete(interaction, text, discarding=True)
