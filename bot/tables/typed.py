"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.typed import (
    Reader,
    Unreadable,
    Unsure,
    read_discard,
    read_discards,
    read_play,
    read_versions,
    with_colours,
    words_of,
)

__all__ = [
    "Reader",
    "Unreadable",
    "Unsure",
    "read_discard",
    "read_discards",
    "read_play",
    "read_versions",
    "with_colours",
    "words_of",
]
