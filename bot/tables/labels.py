"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.typed import labelled

__all__ = ["labelled"]
