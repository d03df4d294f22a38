"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.readings import fits, spells_out

__all__ = ["fits", "spells_out"]
