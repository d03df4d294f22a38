"""/play and /discard: a play given as text."""

import re
from collections.abc import Callable, Sequence

from bot.handlers.ask import Ask
from bot.handlers.turn import arrive, on_turn, pick, show_panel, take_turn
from bot.tables import menus, turns, typed
from bot.tables.menus import Choice, Group
from bot.tables.moment import Refusal
from bot.wording import hand, refusals, replies
from bot.wording.typed import DID_YOU_MEAN, OTHER_GAMES_ENTRY, entry_name, entry_value, game_number, is_notice
from data.records import Table
from engine import Action, Play, SeatView
from engine.legal import legal_spellings

WAIT = "wait"
"""The value of an entry that plays nothing."""
_CODED = re.compile(r"#([0-9]{1,15}):([0-9]{1,9}):([0-9a-f]+)")
"""The value of an entry that an earlier release listed."""
_STAMP = re.compile(r"\(\D+([0-9]{1,9}), \D+([0-9]{6})\)$")
_MOST_OFFERED = 20

Reader = Callable[[SeatView, str], list[Action]]


def read_discards(view: SeatView, text: str) -> list[Action]:
    return [typed.read_discard(view, text)]


def entries_quoted(tables: Sequence[Table], text: str) -> list[tuple[Table, Choice]]:
    """The list's entries that this text is the value of, or the name of where that is no plain play."""
    text = text.strip()
    if not text.endswith((")", "…")):
        return []
    return [
        (table, choice)
        for table in tables
        for choice in _listable(table.dealt.turn_view)
        if text in (entry_value(table, choice), entry_name(table, choice, with_venue=True))
        or (isinstance(choice, Group) and text == entry_name(table, choice, with_venue=False))
    ]


def _listable(view: SeatView) -> list[Choice]:
    spellings = legal_spellings(view.position, view.colour, view.ranks)
    return [*(spellings or view.actions), *menus.by_card(view.plays)]


async def _typed(ask: Ask, text: str, read: Reader) -> None:
    if coded := _CODED.fullmatch(text.strip()):
        table = await ask.table_by_id(int(coded[1]))
        if not ask.person.in_dm and table.venue.channel_id != ask.interaction.channel_id:
            raise Refusal(refusals.OTHER_GAMES_CHOICE)
        await pick(ask, table, int(coded[2]), coded[3])
        return
    games = await ask.games()
    candidates = on_turn(ask, games)
    quoted = entries_quoted(candidates, text)
    if len(quoted) == 1:
        table, choice = quoted[0]
        ask.table = table
        await pick(ask, table, table.turns_played, menus.code(table, choice))
    elif stamp := _STAMP.search(text.strip()):
        await _refuse_stale(ask, games, int(stamp[1]) - 1, stamp[2])
    elif len(candidates) > 1:
        await _ask_which_game(ask, candidates, text, read, quoted)
    elif candidates:
        await _play_or_offer(ask, candidates[0], text, read)
    elif len(games) > 1:
        raise Refusal(refusals.NO_TURN_ANYWHERE)
    else:
        raise Refusal(refusals.not_your_turn(await arrive(ask, games[0])))


async def _refuse_stale(ask: Ask, games: list[Table], turn: int, game: str) -> None:
    ask.table = next((table for table in games if game_number(table) == game), None)
    if ask.table is None:
        raise Refusal(OTHER_GAMES_ENTRY)
    turns.seat_on_turn(ask.table, ask.person, turn)
    raise Refusal(refusals.TURN_HAS_COME)


async def _ask_which_game(
    ask: Ask, tables: list[Table], text: str, read: Reader, quoted: list[tuple[Table, Choice]]
) -> None:
    """Even if the text fits one game only: it may have been meant, mistakenly, for another."""
    codes: list[tuple[Table, str | None]] = [(table, menus.code(table, choice)) for table, choice in quoted]
    fits_none = not quoted
    for table in () if quoted else tables:
        try:
            fits = read(table.dealt.turn_view, text)
        except typed.Unsure as unsure:
            fits = [unsure.play]
        except Refusal:
            fits = []
        fits_none &= not fits
        codes.append((table, menus.code(table, fits[0]) if len(fits) == 1 else None))
    await ask.private(replies.which_game(codes, fits_none=fits_none))


def _offer(fits: list[Action]) -> list[Choice]:
    cards = menus.by_card(play for play in fits if isinstance(play, Play))
    if len(fits) <= _MOST_OFFERED:
        return [play for card in cards for play in card.plays]
    return menus.inside(cards[0]) if len(cards) == 1 else menus.top_level(fits)


async def _play_or_offer(ask: Ask, table: Table, text: str, read: Reader) -> None:
    try:
        fits = read(table.dealt.turn_view, text)
    except typed.Unsure as unsure:
        await arrive(ask, table)
        await show_panel(ask, table, note=DID_YOU_MEAN, offer=[unsure.play])
        return
    except Refusal as refusal:
        reason = refusals.TURN_HAS_COME if text.strip() == WAIT or is_notice(text) else str(refusal)
        await arrive(ask, table)
        await show_panel(ask, table, note=replies.with_legal_plays(reason, table), with_board=True)
        return
    if len(fits) == 1:
        await take_turn(ask, table, fits[0])
    else:
        await arrive(ask, table)
        await show_panel(ask, table, note=hand.SEVERAL_FIT, offer=_offer(fits))


async def play(ask: Ask, move: str) -> None:
    await _typed(ask, move, typed.read_play)


async def discard(ask: Ask, card: str) -> None:
    await _typed(ask, card, read_discards)
