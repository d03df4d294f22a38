"""Searching the names of zones, as `bot.tables.times` offered it."""

from bot.tables.parsing.phrases import plain
from bot.tables.parsing.zones import regional_zones


def zone_names() -> dict[str, str]:
    """By their plain form."""
    return {plain(name): name for name in sorted(regional_zones())}


def zones_like(text: str) -> list[str]:
    return [name for key, name in zone_names().items() if plain(text) in key]
