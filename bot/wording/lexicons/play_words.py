"""What people type in their own language, and the English word that each of their words means."""

from collections.abc import Callable, Mapping
from functools import cache

from bot.tables.parsing import words
from bot.tables.parsing.plays import Vocabulary
from bot.tables.parsing.words import CARDS, COLOURS, NUMBERS, Lexicon
from bot.wording.text import names
from bot.wording.text.language import ENGLISH, LANGUAGES, language_of, locale, pgettext, speaking
from engine import Colour

PLAY_CONTEXT = "typed in a play"
PLAY_WORDS = {
    "play": "To play, use or lay a card.",
    "discard": "Throw a card away.",
    "fold": "Give up the whole hand.",
    "give": "Pass a card to a partner.",
    "an": "The article before a card, as in: play a 7.",
    "the": "The article before a card or a marble, as in: the 7.",
    "of": "Between a card and its suit.",
    "partner": "One's partner.",
    "spades": "The four suits.",
    "marble": "A marble, pawn or piece.",
    "move": "To move, in either direction.",
    "with": "With a card.",
    "as": "A Joker played as another card.",
    "forward": "Forward, or to advance.",
    "back": "Backward, or to go back.",
    "out": "Bring a marble out of its start.",
    "start": "Where marbles wait to come out.",
    "home": "Where marbles finish.",
    "centre": "The hole in the middle of the board.",
    "hit": "Send another marble back.",
    "swap": "Change places with another marble.",
    "split": "Share a 7 between marbles.",
    **dict.fromkeys(("ace", "jack", "queen", "king", "joker"), "The card's names and letters."),
    **dict.fromkeys(COLOURS, "The colour, in every gender and number."),
    **dict.fromkeys(NUMBERS, "The number."),
}
"""A catalogue gives, for each of these, the words that mean it, with spaces between. Each has its note."""


@cache
def play_words(language: str) -> Lexicon:
    if language == ENGLISH:
        return words.ENGLISH
    with speaking(language):
        listed = [(meaning, pgettext(PLAY_CONTEXT, meaning)) for meaning in PLAY_WORDS]
        cards = [(name, f"{names.short(rank)} {names.rank(rank)}") for name, rank in CARDS.items()]
        colours = [(name, names.colour(colour)) for name, colour in COLOURS.items()]
    return words.lexicon([*listed, *cards, *colours])


def _vocabulary(players: Mapping[Colour, str], words_in: Callable[[str], Lexicon]) -> Vocabulary:
    own = dict.fromkeys([language_of(locale.get()), ENGLISH])
    return Vocabulary(
        [words_in(each) for each in own],
        [words_in(each) for each in LANGUAGES if each not in own],
        {name: colour for colour, name in players.items()},
    )


def readers_vocabulary(players: Mapping[Colour, str]) -> Vocabulary:
    return _vocabulary(players, play_words)


@cache
def _roll_words(language: str) -> Lexicon:
    with speaking(language):
        hop = pgettext("words typed after a roll", "hop hops jump jumps")
        stay = pgettext("words typed after a roll", "pass skip")
    return {**play_words(language), **words.lexicon([("hop", hop), ("pass", stay)])}


def vocabulary_for_a_roll(players: Mapping[Colour, str] | None = None) -> Vocabulary:
    return _vocabulary(players or {}, _roll_words)
