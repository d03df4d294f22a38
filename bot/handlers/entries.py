"""Recognising an entry of the lists under /play and /discard when it comes back as text."""

from collections.abc import Sequence

from bot.tables import menus
from bot.tables.menus import Choice, Group
from bot.wording.typed import entry_name, entry_value
from data.records import Table
from engine import SeatView
from engine.legal import legal_spellings

WAIT = "wait"
"""The value of an entry that plays nothing."""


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
