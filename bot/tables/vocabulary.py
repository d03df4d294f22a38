"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.readings import Term, Word, finished
from bot.tables.parsing.words import DOTS, unaccented

__all__ = ["DOTS", "Term", "Word", "finished", "unaccented"]
