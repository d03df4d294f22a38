"""The vocabulary of a typed card table, and splitting a text into its phrases."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from engine.card_meanings import ANY, HIT, MEANINGS, MOST_STEPS
from engine.cards import Rank

T = TypeVar("T")

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_SIGNS = {"\N{MINUS SIGN}": "-", "\N{HEAVY MINUS SIGN}": "-", "\N{HEAVY PLUS SIGN}": "+", "、": ",", "’": "'"}
_LONGEST_PHRASE = 8


class CardWords(NamedTuple):
    """Every phrase is as `folded` gives it."""

    ranks: Mapping[str, Rank]
    meanings: Mapping[str, str]
    links: Collection[str]
    """What can stand between two cards or two meanings, such as "or"."""
    headings: Collection[str] = ()
    """What can stand before a table, such as "Cards:"."""


class Phrase(NamedTuple, Generic[T]):
    value: T
    typed: str


def _visible(text: str) -> str:
    """The text without invisible characters, quotation marks, or the Markdown of a message or a list."""
    text = re.sub(r"^\s*(?:-#|-|>) |[*`_\"“”„«»]", "", unicodedata.normalize("NFKC", text))
    hidden = ("Cc", "Cf", "Cs", "Mn")
    return "".join(each for each in text if each.isspace() or unicodedata.category(each) not in hidden)


def folded(phrase: str) -> str:
    """The same for every spelling that a phone's keyboard may give."""
    letters = unicodedata.normalize("NFKD", _visible(phrase)).casefold()
    signs = ("-" if unicodedata.category(each) == "Pd" else _SIGNS.get(each, each) for each in letters)
    return " ".join(_TOKEN.findall("".join(each for each in signs if not unicodedata.combining(each))))


def _without_heading(entry: str, headings: Collection[str]) -> str:
    ends = [token.end() for token in _TOKEN.finditer(entry)][: 2 * _LONGEST_PHRASE]
    return entry[max((end for end in ends if folded(entry[:end]) in headings), default=0) :]


def entries_in(text: str, headings: Collection[str]) -> Iterator[str]:
    for line in text.splitlines():
        for entry in re.split("[;·•]", _without_heading(_visible(line), headings)):
            if entry := entry.strip().rstrip(".!"):
                yield entry


def phrases_in(
    text: str, known: Mapping[str, T], links: Collection[str]
) -> tuple[list[tuple[Phrase[T], ...]], str]:
    """Up to two ways to read the whole text. If there is none, the part that could not be read."""
    spans = [token.span() for token in _TOKEN.finditer(text)]
    tokens = [folded(text[start:end]) for start, end in spans]
    # The readings of the first so many tokens.
    readings: dict[int, list[tuple[Phrase[T], ...]]] = {0: [()]}
    for start in range(len(tokens)):
        if start not in readings:
            continue
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(tokens)) + 1):
            phrase, typed = " ".join(tokens[start:end]), text[spans[start][0] : spans[end - 1][1]]
            if phrase in known or phrase in links:
                more = (Phrase(known[phrase], typed),) if phrase in known else ()
                longer = [*readings.get(end, []), *(each + more for each in readings[start])]
                readings[end] = list({tuple(each.value for each in way): way for way in longer}.values())[:2]
    if len(tokens) in readings:
        return readings[len(tokens)], ""
    return [], text[spans[max(readings)][0] :].partition(",")[0]


def _english_meanings() -> Iterator[tuple[str, str]]:
    for meaning in (*MEANINGS, ANY):
        yield from ((meaning, meaning), (meaning.removeprefix("+"), meaning))
    for steps in range(1, MOST_STEPS + 1):
        for sign, words in (("+", "forward forwards"), ("-", "back backward backwards")):
            for word in words.split():
                yield from ((each, f"{sign}{steps}") for each in (f"{word} {steps}", f"{steps} {word}"))
    yield "hit anyone", HIT
    yield from ((each, ANY) for each in ("any card", "wild", "on", "yes"))


ENGLISH = CardWords(
    {
        folded(name): rank
        for rank in Rank
        for name in (rank.symbol, rank.name, f"{rank.name}s", f"{rank.label}s")
    }
    | {"sixes": Rank.SIX, "★": Rank.JOKER, "🃏": Rank.JOKER},
    {folded(phrase): meaning for phrase, meaning in _english_meanings()},
    {",", "/", "&", "or", "and"},
)
