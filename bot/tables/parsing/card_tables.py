"""A typed card table, as the choices that it makes for a lobby."""

from typing import Any

from engine import Rank, differences, make_card_table
from engine.card_table import read_card_entries
from engine.card_words import CardWords


def read_card_choices(text: str, words: CardWords) -> dict[str, Any]:
    """To say what a Joker does is to ask for Jokers. Raises InvalidCardTable."""
    entries = read_card_entries(text, words)
    jokers = {"jokers": True} if Rank.JOKER in dict(entries) else {}
    return {"cards": differences(make_card_table(entries)), **jokers}
