"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.readings import Phrase, number, numbered_card, phrases
from bot.tables.parsing.words import LONGEST_TEXT

__all__ = ["LONGEST_TEXT", "Phrase", "number", "numbered_card", "phrases"]
