"""The lists under /play and /discard."""

import asyncio
import contextlib
import logging

import discord
from discord.app_commands import Choice as Entry

from bot.app import App
from bot.handlers.ask import DEFER_AFTER, Ask
from bot.handlers.turn import on_turn
from bot.handlers.typed import WAIT, chosen_value
from bot.tables import menus, typed
from bot.tables.menus import Choice
from bot.tables.moment import Refusal
from bot.wording import names, replies
from bot.wording.draft import shortened
from bot.wording.hand import choice_label
from data.records import Status, Table
from engine import Play

log = logging.getLogger(__name__)

MOST_ENTRIES = 25


def _matching(table: Table, text: str, room: int) -> list[Choice]:
    """What fits the text so far, or everything if nothing does. Plays that overflow are folded, not cut."""
    view, words = table.dealt.turn_view, typed.words_of(text)
    actions = list(view.actions)
    if words:
        try:
            actions = typed.read_play(view, text)
        except Refusal:
            actions = [
                each for each in actions if _completes(words, each.rank.name, choice_label(view, each))
            ] or actions
    cards = menus.by_card(each for each in actions if isinstance(each, Play))
    if not cards:
        return [*sorted(actions)]
    plays = [play for card in cards for play in card.plays]
    if len(plays) <= room:
        return [*plays]
    plays.sort(key=lambda play: len(play.steps))
    listed = plays[: max(room - len(cards), 0)]
    return [*listed, *(card for card in cards if not set(card.plays) <= set(listed))]


def _completes(words: list[str], *texts: str) -> bool:
    known = typed.words_of(" ".join(texts))
    return all(any(each.startswith(word) for each in known) for word in words)


def _only(text: str) -> list[Entry[str]]:
    return [Entry(name=shortened(text, 100), value=WAIT)]


async def _entries(ask: Ask, text: str, discarding: bool) -> list[Entry[str]]:
    games = await ask.games()
    mine = on_turn(ask, games)
    if not mine:
        if games[0].status is not Status.PLAYING:
            return _only(replies.AWAITING_START)
        return _only(replies.awaiting(games[0]) if len(games) == 1 else replies.AWAITING_EVERYWHERE)
    if discarding and not (mine := [table for table in mine if not table.dealt.turn_view.plays]):
        return _only(replies.PLAY_INSTEAD)
    entries = []
    for table in mine:
        where = f" ({names.plain_venue(table.venue)})" if len(games) > 1 else ""
        for choice in _matching(table, text, MOST_ENTRIES // len(mine)):
            label = shortened(choice_label(table.dealt.turn_view, choice) + where, 100)
            entries.append(Entry(name=label, value=chosen_value(table, choice)))
    return entries[:MOST_ENTRIES]


async def complete(
    app: App, interaction: discord.Interaction, text: str, *, discarding: bool
) -> list[Entry[str]]:
    """Autocomplete can't be deferred, so a slow or failed look-up answers with an empty list."""
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DEFER_AFTER):
                return await _entries(Ask(app, interaction), text, discarding)
    except Refusal:
        return _only(replies.NO_GAME_TO_COMPLETE)
    except Exception:
        log.exception("channel %s: autocomplete failed", interaction.channel_id)
    return []
