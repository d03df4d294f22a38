"""Released names. The product reads plays with bot.tables.parsing."""

from bot.compat.readings import Distance, Named, Reading, Role, every_reading, reasonable

__all__ = ["Distance", "Named", "Reading", "Role", "every_reading", "reasonable"]
