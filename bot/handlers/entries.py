"""Recognising an entry of the lists under /play and /discard when it comes back as text."""

from collections.abc import Sequence

from bot.tables import menus, typed
from bot.tables.menus import Choice
from bot.wording import names
from bot.wording.typed import entry_name, entry_value
from data.records import Table
from engine import SeatView
from engine.legal import legal_spellings

WAIT = "wait"
"""The value of an entry that plays nothing."""


def entries_quoted(tables: Sequence[Table], text: str) -> list[tuple[Table, Choice]]:
    """The list's entries that this text is the value or the name of."""
    text = text.strip()
    if "·" not in text and not text.endswith(")"):
        return []
    return [
        (table, choice)
        for table in tables
        for choice in _listable(table.dealt.turn_view)
        if text in (entry_value(table, choice), entry_name(table, choice, with_venue=True))
        or (len(tables) == 1 and text == entry_name(table, choice, with_venue=False))
    ]


def _listable(view: SeatView) -> list[Choice]:
    spellings = legal_spellings(view.position, view.colour, view.ranks)
    return [*(spellings or view.actions), *menus.by_card(view.plays)]


def spelled_out(table: Table, text: str) -> str:
    """Text as the typed-play reader knows it, with colours in place of the players' names."""
    return typed.with_colours(text, {name: colour for colour, name in names.short_names(table).items()})
