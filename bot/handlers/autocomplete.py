"""The lists under /play and /discard.

Enter takes the top entry, so once anything is typed a play stands there only if the text names it.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import discord
from discord.app_commands import Choice as Entry

from bot.handlers.context import Context
from bot.handlers.entries import WAIT, WITHDRAW, entries_quoted, read_as_typed, spelled_out
from bot.tables import menus, turns, typed, vocabulary
from bot.tables.menus import Choice, Group
from bot.tables.refusal import Reason, Refusal
from bot.wording import names, refusals
from bot.wording import typed as wording
from bot.wording.draft import shortened
from bot.wording.hand import choice_label
from bot.wording.language import speaking
from bot.wording.vocabulary import begins_play_word
from data.records import Status, Table
from engine import Action, Fold, Play, SeatView

log = logging.getLogger(__name__)

_PATIENCE = 1.5
"""Half of the 3 s that Discord allows, leaving the rest for the network."""

MOST_ENTRIES = 25


class Suggestions(NamedTuple):
    actions: Sequence[Action]
    certain: bool = False
    reason: str | None = None
    """Why nothing fits, in which case the actions are all that there are."""


def _finished(letters: str) -> str:
    """Letters that begin a word of the reader's own language are not taken for an English one."""
    return letters if begins_play_word(letters) else vocabulary.finished(letters.casefold()) or letters


def suggest(view: SeatView, text: str, *, discarding: bool) -> Suggestions:
    whole = re.sub(r"[^\W\d_]+$", lambda last: _finished(last[0]), text)
    try:
        fits = read_as_typed(typed.read_discards if discarding else typed.read_play, view, whole)
    except typed.Unsure as unsure:
        return Suggestions([unsure.play])
    except typed.Unreadable:
        words = typed.words_of(text)
        if begun := [
            each
            for each in view.actions
            if _begins(
                words,
                "" if isinstance(each, Fold) else f"{each.rank.name} {names.rank(each.rank)}",
                choice_label(view, each),
            )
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
    plays, others = [play for card in cards for play in card.plays], menus.other_than_plays(actions)
    if len(plays) + len(others) <= room:
        return [*plays, *others]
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


def _listed(
    tables: list[Table], user_id: int, text: str, *, discarding: bool, with_venue: bool
) -> list[Entry[str]]:
    def entry(table: Table, choice: Choice) -> Entry[str]:
        view = turns.view_of(table, user_id)
        name = wording.entry_name(table, view, choice, with_venue=with_venue)
        return Entry(name=name, value=wording.entry_value(table, view, choice, table.turns_played))

    views = [turns.view_of(table, user_id) for table in tables]
    if len(quoted := entries_quoted(tables, user_id, text)) == 1:
        return [entry(*quoted[0])]
    if text.strip():
        found = [
            suggest(turns.view_of(table, user_id), spelled_out(table, text), discarding=discarding)
            for table in tables
        ]
        entries = _heading(found)
    else:
        found, entries = [Suggestions(view.actions) for view in views], []
    pairs = list(zip(tables, found, strict=True))
    pairs = [(table, each) for table, each in pairs if not each.reason] or pairs
    room = (MOST_ENTRIES - len(entries)) // len(pairs)
    for table, each in pairs:
        view = turns.view_of(table, user_id)
        whole_cards = {card.rank: card for card in menus.by_card(view.plays)}
        for choice in _folded(each.actions, room):
            # A folded entry opens all of its card's plays, so it must count them all.
            entries.append(entry(table, whole_cards[choice.rank] if isinstance(choice, Group) else choice))
    return entries[:MOST_ENTRIES]


def _for_turn(games: list[Table], user_id: int, text: str, *, discarding: bool = False) -> list[Entry[str]]:
    mine = [table for table in games if turns.is_on_turn(table, user_id)]
    if not mine:
        return _only(wording.awaiting(games))
    if discarding and not (mine := [table for table in mine if not turns.view_of(table, user_id).plays]):
        return _only(wording.play_instead())
    return _listed(mine, user_id, text, discarding=discarding, with_venue=len(games) > 1)


def _for_plan(games: list[Table], user_id: int, text: str) -> list[Entry[str]]:
    seats = [
        (table, seat)
        for table in games
        if table.status is Status.PLAYING and (seat := table.seat_of(user_id))
    ]
    waiting = [table for table, seat in seats if seat.colour not in table.to_act]
    if not waiting:
        return _only(wording.your_turn_now() if seats else wording.no_game())
    if not (waiting := [table for table in waiting if turns.view_of(table, user_id).actions]):
        return _only(refusals.explain(Refusal(Reason.NOTHING_TO_PLAN)))
    entries = _listed(waiting, user_id, text, discarding=False, with_venue=len(games) > 1)
    if not any(seat.plan for table, seat in seats):
        return entries
    return [*entries[: MOST_ENTRIES - 1], Entry(name=wording.withdraw_plan(), value=WITHDRAW)]


async def _complete(
    interaction: discord.Interaction, text: str, entries: Callable[[list[Table], int, str], list[Entry[str]]]
) -> list[Entry[str]]:
    """Autocomplete can't be deferred, so a slow or failed look-up answers with an empty list."""
    with speaking(str(interaction.locale)):
        try:
            async with asyncio.timeout(_PATIENCE):
                ctx = Context(interaction)
                await ctx.adopt_language()
                return entries(await ctx.games(), interaction.user.id, text)
        except Refusal:
            return _only(wording.no_game())
        except TimeoutError:
            return []
        except Exception:
            log.exception("channel %s: autocomplete failed", interaction.channel_id)
            return []


async def plays(interaction: discord.Interaction, text: str) -> list[Entry[str]]:
    return await _complete(interaction, text, _for_turn)


async def discards(interaction: discord.Interaction, text: str) -> list[Entry[str]]:
    return await _complete(interaction, text, partial(_for_turn, discarding=True))


async def plans(interaction: discord.Interaction, text: str) -> list[Entry[str]]:
    return await _complete(interaction, text, _for_plan)
