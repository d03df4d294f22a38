"""Turning a typed card table into a lobby's options."""

from typing import Any

from bot.tables.core.refusal import Reason, Refusal
from engine import DEFAULT_GAME, GAMES, InvalidCardTable, Rank, make_card_table
from engine.card_meanings import ANY
from engine.card_table import read_card_entries, rules_needed
from engine.card_words import CardWords


def read_card_choices(text: str, words: CardWords, game: str = DEFAULT_GAME) -> dict[str, Any]:
    """Raises a Refusal that says what is mistyped."""
    try:
        entries = read_card_entries(text, words)
        cards = make_card_table(entries)
    except InvalidCardTable as invalid:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=invalid.reason) from None
    # A wild Joker is one with no entry, and here that would leave it the game's own meaning.
    if (Rank.JOKER, [ANY]) in entries and Rank.JOKER in GAMES[game].cards:
        raise Refusal(Reason.NO_WILD_JOKER, game=game)
    return {"cards": cards, **dict.fromkeys(rules_needed(entries) - GAMES[game].house, True)}
