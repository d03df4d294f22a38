"""Turning a typed card table into a lobby's options."""

from typing import Any

from engine import differences, make_card_table
from engine.card_table import read_card_entries, rules_needed
from engine.card_words import CardWords


def read_card_choices(text: str, words: CardWords) -> dict[str, Any]:
    """Raises InvalidCardTable."""
    entries = read_card_entries(text, words)
    return {"cards": differences(make_card_table(entries)), **dict.fromkeys(rules_needed(entries), True)}
