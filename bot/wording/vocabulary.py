"""What people type in their own language, and the English word that each of their words means."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from babel import Locale

from bot.tables.parsing import words
from bot.tables.parsing.plays import Vocabulary
from bot.tables.parsing.words import CARDS, COLOURS, LONGEST_TEXT, NUMBERS, Lexicon, unaccented
from bot.wording import names
from bot.wording.language import ENGLISH, LANGUAGES, language_of, locale, pgettext, speaking
from engine import Colour

PLAY_CONTEXT, TIME_CONTEXT = "typed in a play", "typed in a time"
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
TIME_WORDS = {
    "days": "As in: 10 days.",
    "weeks": "As in: 2 weeks.",
    "tomorrow": "The day after today.",
    "midnight": "The hour.",
    "noon": "The hour.",
    "off": "No holiday, or no quiet hours.",
    "to": "Between two hours of the day.",
    "the": "Words that change nothing: the, of, from, for, until, o'clock.",
}

_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_ELISION = re.compile(r"(?<=[^\W\d_])['’](?!s\b)(?=[^\W\d_])")

Meanings = Mapping[str, list[str]]


def _meanings(context: str, english_words: Mapping[str, str]) -> defaultdict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for english in english_words:
        for word in dict.fromkeys(unaccented(pgettext(context, english)).casefold().split()):
            found[word].append(english)
    return found


@cache
def play_words(language: str) -> Lexicon:
    if language == ENGLISH:
        return words.ENGLISH
    with speaking(language):
        listed = [(meaning, pgettext(PLAY_CONTEXT, meaning)) for meaning in PLAY_WORDS]
        cards = [(name, f"{names.short(rank)} {names.rank(rank)}") for name, rank in CARDS.items()]
        colours = [(name, names.colour(colour)) for name, colour in COLOURS.items()]
    return words.lexicon([*listed, *cards, *colours])


def readers_vocabulary(players: Mapping[Colour, str]) -> Vocabulary:
    own = dict.fromkeys([language_of(locale.get()), ENGLISH])
    return Vocabulary(
        [play_words(each) for each in own],
        [play_words(each) for each in LANGUAGES if each not in own],
        {name: colour for colour, name in players.items()},
    )


@cache
def _time_words(language: str) -> Meanings:
    with speaking(language):
        found = _meanings(TIME_CONTEXT, TIME_WORDS)
    for word, meanings in play_words(language).items():
        found[word] += [each for each in meanings if each.isdigit()]
    for kind in ("days", "months"):
        ours, english = (getattr(Locale.parse(each), kind)["format"]["wide"] for each in (language, ENGLISH))
        for number, name in ours.items():
            # People write "segunda-feira" with or without its second half.
            whole = unaccented(name).casefold()
            for word in (whole, whole.split("-")[0]):
                found[word].append(english[number].lower())
    return {word: meanings for word, meanings in found.items() if meanings}


def english_time(text: str) -> str:
    """A holiday or quiet hours, such as "hasta el 4 de enero" or "de 22 h à 7 h"."""
    if (language := language_of(locale.get())) == ENGLISH or len(text) > LONGEST_TEXT:
        return text
    meanings = _time_words(language)
    # The first of the month is "1.", "1º" or "1er".
    plain = re.sub(r"(?<=\d)(\.(?!\d)|[º°]|er\b)", " ", _ELISION.sub(" ", unaccented(text)).casefold())

    def in_english(found: re.Match[str]) -> str:
        english = meanings.get(found[0])
        if english is None:
            return found[0]
        return " to " if "to" in english else " " if english[-1] == "the" else f" {english[-1]} "

    # "Até as" says "to" twice, and in "até o dia 4" neither word is needed.
    plain = re.sub(r"\bto( to)+\b", "to", " ".join(_COMPOUND.sub(in_english, plain).split()))
    return re.sub(r"^(to )?(days )?", "", plain)
