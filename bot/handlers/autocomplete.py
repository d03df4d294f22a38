"""The lists under /play and /discard.

Enter takes the top entry, so once anything is typed a play stands there only if the text names it.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord.app_commands import Choice as Entry

from bot.handlers.context import Context
from bot.handlers.entries import WAIT, WITHDRAW, picked_entry, understand
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing import words
from bot.tables.parsing.plays import Understood
from bot.tables.play import menus, turns
from bot.tables.play.menus import Choice, Group
from bot.tables.play.my_games import InMind
from bot.wording.lexicons.play_words import readers_vocabulary
from bot.wording.pages import refusals
from bot.wording.screens import typed as wording
from bot.wording.text.draft import shortened
from bot.wording.text.language import speaking
from data.records import Status, Table
from engine import Action, Play

log = logging.getLogger(__name__)

_PATIENCE = 1.5
"""Half of the 3 s that Discord allows, leaving the rest for the network."""

MOST_ENTRIES = 25


def _folded(actions: Sequence[Action], room: int) -> list[Choice]:
    """Plays that overflow are folded, not cut."""
    cards = menus.by_card(each for each in actions if isinstance(each, Play))
    plays, others = [play for card in cards for play in card.plays], menus.other_than_plays(actions)
    if len(plays) + len(others) <= room:
        return [*plays, *others]
    plays.sort(key=lambda play: len(play.steps))
    listed = plays[: max(room - len(cards) - len(others), 0)]
    return [*listed, *(card for card in cards if not set(card.plays) <= set(listed)), *others]


def _only(text: str) -> list[Entry[str]]:
    return [Entry(name=shortened(text, wording.LONGEST), value=WAIT)]


def _finished(text: str) -> str:
    """The last word may still be being typed."""
    own = readers_vocabulary({}).own
    return re.sub(
        r"(?<![^\W\d_])[^\W\d_]+$", lambda last: words.finished(last[0].casefold(), own) or last[0], text
    )


def _reason(refusal: Refusal) -> str:
    """An entry shows no Markdown, and the text is in plain sight below it."""
    if refusal.reason in (Reason.UNREADABLE_PLAY, Reason.UNREADABLE_CARD):
        return wording.unreadable(discarding=refusal.reason is Reason.UNREADABLE_CARD)
    return (
        wording.unreadable_move() if refusal.reason is Reason.UNREADABLE_MOVE else refusals.explain(refusal)
    )


def _heading(found: list[Understood], *, is_game_sure: bool) -> list[Entry[str]]:
    if all(each.refusal for each in found):
        reasons = {_reason(each.refusal) for each in found if each.refusal}
        return _only(wording.reason_entry(reasons.pop() if len(reasons) == 1 else wording.fits_no_game()))
    return [] if is_game_sure and found[0].is_sure else _only(wording.pick_one())


def _listed(
    tables: list[Table], user_id: int, text: str, *, discarding: bool, with_venue: bool, is_game_sure: bool
) -> list[Entry[str]]:
    def entry(table: Table, choice: Choice) -> Entry[str]:
        view = turns.view_of(table, user_id)
        name = wording.entry_name(table, view, choice, with_venue=with_venue)
        return Entry(name=name, value=wording.entry_value(table, view, choice, table.turns_played))

    if picked := picked_entry(tables, user_id, text):
        return [entry(*picked)]
    if text.strip():
        found = [understand(table, user_id, text, discarding=discarding) for table in tables]
        if not any(each.is_sure for each in found) and (whole := _finished(text)) != text:
            found = [understand(table, user_id, whole, discarding=discarding) for table in tables]
        entries = _heading(found, is_game_sure=is_game_sure)
    else:
        found, entries = [Understood([]) for table in tables], []
    pairs = list(zip(tables, found, strict=True))
    pairs = [(table, each) for table, each in pairs if not each.refusal] or pairs
    room = (MOST_ENTRIES - len(entries)) // len(pairs)
    for table, each in pairs:
        view = turns.view_of(table, user_id)
        whole_cards = {card.rank: card for card in menus.by_card(view.plays)}
        for choice in _folded(view.actions if each.refusal else each.actions or view.actions, room):
            # A folded entry opens all of its card's plays, so it must count them all.
            entries.append(entry(table, whole_cards[choice.rank] if isinstance(choice, Group) else choice))
    return entries[:MOST_ENTRIES]


def _is_game_sure(likely: list[Table], in_mind: InMind) -> bool:
    return len(in_mind.could_mean(likely)) == 1 and not in_mind.is_behind(likely[0])


def _for_turn(
    games: list[Table], in_mind: InMind, text: str, *, discarding: bool = False
) -> list[Entry[str]]:
    user_id = in_mind.person.id
    if discarding and not (games := [table for table in games if not has_die(table)]):
        return _only(refusals.explain(Refusal(Reason.NO_CARDS_WITH_A_DIE)))
    mine = [table for table in games if turns.is_on_turn(table, user_id)]
    if not mine:
        return _only(wording.awaiting(games))
    is_sure = _is_game_sure(mine, in_mind)
    if discarding and not (mine := [table for table in mine if not turns.view_of(table, user_id).plays]):
        return _only(wording.play_instead())
    return _listed(
        mine, user_id, text, discarding=discarding, with_venue=len(games) > 1, is_game_sure=is_sure
    )


def _for_plan(games: list[Table], in_mind: InMind, text: str) -> list[Entry[str]]:
    user_id = in_mind.person.id
    if not (games := [table for table in games if not has_die(table)]):
        return _only(refusals.explain(Refusal(Reason.NO_PLANS_WITH_A_DIE)))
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
    is_sure = _is_game_sure(games, in_mind)
    entries = _listed(
        waiting, user_id, text, discarding=False, with_venue=len(games) > 1, is_game_sure=is_sure
    )
    if not any(seat.plan for table, seat in seats):
        return entries
    return [*entries[: MOST_ENTRIES - 1], Entry(name=wording.withdraw_plan(), value=WITHDRAW)]


async def _complete(
    interaction: discord.Interaction,
    text: str,
    entries: Callable[[list[Table], InMind, str], list[Entry[str]]],
) -> list[Entry[str]]:
    """Autocomplete can't be deferred, so a slow or failed look-up answers with an empty list."""
    with speaking(str(interaction.locale)):
        try:
            async with asyncio.timeout(_PATIENCE):
                ctx = Context(interaction)
                await ctx.adopt_language()
                return entries(await ctx.games(), await ctx.in_mind(), text)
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
