"""The words of a typed play, and what each can mean."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.tables.parsing.phrases import unaccented
from engine import Colour, Rank

LONGEST_TEXT = 200
DOTS = dict(zip(Colour, "🟠🟢🔵🟡⚫⚪", strict=True))
COLOURS = {colour.name.lower(): colour for colour in Colour}
CARDS = {rank.label.lower(): rank for rank in Rank}
NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "eleven", "twelve", "thirteen"),
)

Lexicon = Mapping[str, Sequence[str]]
"""One language's words, each with all its meanings. A meaning is an English word, or a numeral."""

_SIGNS = {
    "forward": "+",
    "back": "−",
    "marble": "#",
    "♥": "♥",
    "ace": "A",
    "joker": "🃏",
    **{name: DOTS[colour] for name, colour in COLOURS.items()},
}
_ENGLISH = {
    "play": "play use lay",
    "discard": "discard",
    "fold": "fold",
    "give": "pass give",
    "the": "the",
    "an": "a an",
    "of": "of",
    "partner": "partner partners",
    "spades": "spades hearts diamonds clubs",
    "marble": "marble marbles m piece peg pawn",
    "move": "move moves",
    "with": "with using",
    "as": "as",
    "forward": "forward forwards fwd ahead plus",
    "back": "back backs backward backwards minus",
    "out": "out",
    "start": "start",
    "home": "home",
    "centre": "centre center middle",
    "hit": "hit hits hitting capture jump jumps",
    "swap": "swap swaps switch",
    "split": "split",
    "ace": "ace a",
    "jack": "jack j",
    "queen": "queen q",
    "king": "king k",
    "joker": "joker",
    **{word: word for word in (*COLOURS, *NUMBERS)},
}
_TIDYING = {
    r"['’][sS]\b": "",
    "➕": "+",
    r"\.\.\.": "…",
    r"(?<!\w)[-‐-―](?=[0-9])|➖": "−",
    # Every suit becomes one sign, which follows its card: ♠K, KH, 7h and 7 :hearts: are K♥ and 7♥.
    r"(?<!\S)[♠-♧]([0-9]+|[^\W\d_]+)": r"\1♥",
    r"(?i)(?:(?<=[0-9])|(?<=\b[jqk]))[shdc]\b|[♠-♧]|:(?:spades|hearts|diamonds|clubs):": "♥",
}
# Punctuation and Markdown are no words. A question mark, an emoji or a striking out may be meant.
_WORD = re.compile(r"[0-9]+|[^\W\d_]+|[^\s·,.:;!¡'\"“”„‘’‚«»()*`_\\]")


def words_of(text: str) -> list[str]:
    """In lower case, but for a lone A, which is the Ace where "a" may be an article."""
    text = unaccented(text)
    for pattern, tidy in _TIDYING.items():
        text = re.sub(pattern, tidy, text)
    return [word if word == "A" else word.casefold() for word in _WORD.findall(text)]


def lexicon(lists: Iterable[tuple[str, str]]) -> Lexicon:
    """From pairs of a meaning and the words that have it. The signs belong to every language."""
    found: dict[str, dict[str, None]] = {}
    for meaning, words in (*_SIGNS.items(), *lists):
        numeral = str(NUMBERS.index(meaning) + 1) if meaning in NUMBERS else None
        for word in words_of(words):
            found.setdefault(word, {})[numeral or meaning] = None
    return {word: list(meanings) for word, meanings in found.items()}


ENGLISH = lexicon(_ENGLISH.items())


def finished(letters: str, languages: Sequence[Lexicon]) -> str | None:
    """The word that these letters begin, if they are no word yet and can come to only one meaning."""
    begun = [(word, tuple(each[word])) for each in languages for word in each if word.startswith(letters)]
    is_plain = len({its for _, its in begun}) == 1 and all(word != letters for word, _ in begun)
    return begun[0][0] if is_plain and len(letters) > 1 else None


def meanings(text: str, language: Lexicon, players: Mapping[str, Colour]) -> list[tuple[str, list[str]]]:
    """Each word of the text, with all that it can mean. A player's name is one word, and means a colour."""
    named = {tuple(words_of(name)): colour for name, colour in players.items()}
    words, found = words_of(text), []
    while words:
        name = max((each for each in named if tuple(words[: len(each)]) == each), key=len, default=())
        length = len(name) or 1
        word, words = " ".join(words[:length]), words[length:]
        known = [word] if word.isascii() and word.isdigit() else list(language.get(word, ()))
        found.append((word, [*known, named[name].name.lower()] if name else known))
    return found
