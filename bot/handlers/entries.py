"""Recognising an entry of the lists under /play and /discard when it comes back as text."""

import re
from collections.abc import Sequence

from bot.tables import menus, turns, typed
from bot.tables.menus import Choice
from bot.wording import names
from bot.wording.typed import entry_name, entry_value
from bot.wording.vocabulary import english_plays, is_play_word
from data.records import Table
from engine import Action, SeatView
from engine.legal import legal_spellings

WAIT = "wait"
"""The value of an entry that plays nothing."""
WITHDRAW = "withdraw"
_STAMP = re.compile(r"\(\D+([0-9]{1,9}), \D+([0-9]{6})\)$")


def stamp_of(text: str) -> tuple[int, str] | None:
    """The turn and the game for which an entry's value was listed."""
    found = _STAMP.search(text.strip())
    return (int(found[1]) - 1, found[2]) if found else None


def entries_quoted(
    tables: Sequence[Table], user_id: int, text: str, turn: int | None = None
) -> list[tuple[Table, Choice]]:
    """The list's entries that this text is the value or the name of, now or as listed on that turn."""
    text, found = text.strip(), []
    for table in tables if "·" in text or text.endswith(")") else ():
        view = turns.view_of(table, user_id)
        for choice in _listable(view):
            forms = [entry_value(table, view, choice, table.turns_played if turn is None else turn)]
            forms += [entry_name(table, view, choice, with_venue=each) for each in (True, len(tables) > 1)]
            if text in forms:
                found.append((table, choice))
    return found


def _listable(view: SeatView) -> list[Choice]:
    spellings = legal_spellings(view.position, view.colour, view.ranks) if view.plays else []
    return [*spellings, *menus.other_than_plays(view.actions), *menus.by_card(view.plays)]


def spelled_out(table: Table, text: str) -> str:
    """Text as the typed-play reader knows it, with colours in place of the players' names."""
    players = {name: colour for colour, name in names.short_names(table).items() if not is_play_word(name)}
    return typed.with_colours(text, players)


def read_as_typed(read: typed.Reader, view: SeatView, text: str) -> list[Action]:
    """In any language. What none can read is refused in the person's own words."""
    if found := typed.read_versions(read, view, english_plays(text)):
        return found
    return read(view, text)
