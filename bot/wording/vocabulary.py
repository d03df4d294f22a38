"""What people type in their own language, put word for word into the English that `bot.tables` reads."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import islice, product

from babel import Locale

from bot.tables.tokens import IN_DOUBT, LONGEST_TEXT
from bot.tables.vocabulary import FACES, TERMS, Word, unaccented
from bot.wording import names
from bot.wording.language import ENGLISH, LANGUAGES, language_of, locale, pgettext, speaking
from engine import Colour, Rank

PLAY_CONTEXT, TIME_CONTEXT = "typed in a play", "typed in a time"
PLAY_WORDS = {
    "please": "Words that change nothing: play, use, lay, please, the, my, of, and, then.",
    "discard": "Throw a card away.",
    "fold": "Give up the whole hand.",
    "give": "Pass a card to a partner.",
    "an": "The article before a card, as in: play a 7.",
    "partner": "One's partner.",
    "card": "A playing card.",
    "spades": "The four suits.",
    "marble": "A marble, pawn or piece.",
    "move": "To move, in either direction.",
    "with": "With a card.",
    "as": "A Joker played as another card.",
    "by": "By a number of holes.",
    "steps": "Steps, spaces or holes, after a number.",
    "hole": "One hole of the board, before its number.",
    "to": "To or into a place.",
    "from": "From, or leaving, a place.",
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
    **dict.fromkeys((each.name.lower() for each in Colour), "The colour, in every gender and number."),
    **dict.fromkeys(("one", "two", "three", "four", "five", "six", "seven"), "The number."),
    **dict.fromkeys(("eight", "nine", "ten", "eleven", "twelve", "thirteen"), "The number."),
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

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_ELISION = re.compile(r"(?<=[^\W\d_])['’](?!s\b)(?=[^\W\d_])")
_MOST_VERSIONS = 32
_SHORTEST_FOREIGN_WORD = 3

Meanings = Mapping[str, list[str]]


def _meanings(context: str, english_words: Mapping[str, str]) -> defaultdict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for english in english_words:
        for word in dict.fromkeys(unaccented(pgettext(context, english)).casefold().split()):
            found[word].append(english)
    return found


@cache
def play_words(language: str) -> Meanings:
    """Each of a language's words, with all that it can mean, its English meaning included."""
    if language == ENGLISH:
        return {}
    with speaking(language):
        found = _meanings(PLAY_CONTEXT, PLAY_WORDS)
        shown = [(names.short(rank), rank) for rank in Rank] + [(names.rank(rank), rank) for rank in Rank]
        for name, thing in (*shown, *((names.colour(colour), colour) for colour in Colour)):
            if name.isalpha():
                found[unaccented(name).casefold()].append(thing.name.lower())
    if "a" in found:
        # The English reader already weighs "a" as an Ace.
        found["a"] = [each for each in found["a"] if each != "ace"]
    for word, meanings in found.items():
        if _is_english(word):
            meanings.append(word)
    # Where two English words mean the same, one will do.
    return {word: [*{repr(TERMS.get(each)): each for each in both}.values()] for word, both in found.items()}


def _is_english(word: str) -> bool:
    return word in TERMS or word in FACES


def _versions(text: str, meanings: Meanings) -> list[str]:
    words, gaps = _WORD.findall(text), _WORD.split(text)
    options = [
        [word if each == word.casefold() else f" {each} " for each in meanings.get(word.casefold(), [word])]
        for word in words
    ]
    if words and len(options[0]) > 1 and not gaps[0].strip() and TERMS.get(words[0].casefold()) is Word.SUIT:
        # A suit's letter follows its card, so "D 2" is the German Queen.
        options[0] = [each for each in options[0] if each != words[0]]
    versions = [
        gaps[0] + "".join(word + gap for word, gap in zip(chosen, gaps[1:], strict=True))
        for chosen in islice(product(*options), _MOST_VERSIONS + 1)
    ]
    # To read only some of them would be a guess.
    return versions if len(versions) <= _MOST_VERSIONS else []


def english_plays(text: str) -> list[str]:
    """Every English text that this could stand for. Empty if no language knows all its words.

    The reader's language comes first. Another's is tried only for a word too long to be a slip.
    """
    if len(text) > LONGEST_TEXT:
        return []
    text = _ELISION.sub(" ", unaccented(text))
    words = set(_WORD.findall(text.casefold()))
    foreign = {word for word in words if not _is_english(word)}
    own = play_words(language_of(locale.get()))
    if foreign <= own.keys():
        return _versions(text, own)
    if max(map(len, foreign)) < _SHORTEST_FOREIGN_WORD:
        return []
    versions = []
    for meanings in map(play_words, LANGUAGES):
        if foreign <= meanings.keys():
            # "come" is Spanish for "hits", so anything but a card's name is put to the player.
            only_cards = all(isinstance(TERMS[each], Rank) for word in foreign for each in meanings[word])
            versions += [each if only_cards else each + IN_DOUBT for each in _versions(text, meanings)]
    return list(dict.fromkeys(versions))


def is_play_word(word: str) -> bool:
    """In the reader's language."""
    return unaccented(word).casefold() in play_words(language_of(locale.get()))


def begins_play_word(letters: str) -> bool:
    start = unaccented(letters).casefold()
    return any(word.startswith(start) for word in play_words(language_of(locale.get())))


@cache
def _time_words(language: str) -> Meanings:
    with speaking(language):
        found = _meanings(TIME_CONTEXT, TIME_WORDS)
    for word, meanings in play_words(language).items():
        found[word] += [str(TERMS[each]) for each in meanings if type(TERMS.get(each)) is int]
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
