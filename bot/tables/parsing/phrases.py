"""Matching the whole of a text against short forms, and asking when that doesn't settle it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from bot.tables.core.refusal import Refusal

T = TypeVar("T")

LONGEST_TEXT = 100
MOST_GUESSES = 5
_MOST_TOKENS = 20
_LONGEST_PHRASE = 4
_MOST_LEFT_OUT, _MOST_KEPT = 4, 6
_TOKEN = re.compile(r"[^\W\d]+|\d+|\S")
# An emoji is a word of its own, even with no space before it.
_WORD = re.compile(r"[\w!-~’]+|\S")
# A stop that follows no number, an apostrophe, a comma that is not in a number, and marks around the whole.
_PUNCTUATION = re.compile(r"(?<!\d)\.|['‘’`*\"“”„«»¡!]|(?<!\d),|,(?!\d)")

Tokens = tuple[str, ...]
Words = Mapping[tuple[str, Tokens], set[int]]
"""From a kind of word and a phrase to all that it can mean: ("month", ("may",)) gives {5}."""


class Unclear(Refusal):
    """A refusal that has guesses to offer."""

    def __init__(self, refusal: Refusal, guesses: list[Any]) -> None:
        super().__init__(refusal.reason, **refusal.facts)
        self.guesses = guesses


def asking(refusal: Refusal, guesses: Iterable[T]) -> Refusal:
    best = list(dict.fromkeys(guesses))[:MOST_GUESSES]
    return Unclear(refusal, best) if best else refusal


def unaccented(text: str) -> str:
    """Also without invisible characters, or the frame of a keycap."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Me", "Cf"))


def plain(text: str) -> str:
    """Without case or accents, and with one kind of dash and space."""
    return " ".join(re.sub(r"[‐-―−]", "-", unaccented(text).casefold()).replace("_", " ").split())


def tokens_of(text: str) -> Tokens:
    """Words, numbers and signs. A text that is too long has none, and so matches no form."""
    found = _TOKEN.findall(_PUNCTUATION.sub(" ", plain(text))) if len(text) <= LONGEST_TEXT else []
    return tuple(found) if len(found) <= _MOST_TOKENS else ()


def parts_of(text: str) -> Iterator[list[Tokens]]:
    """For guesses: what is left without one word, then without two, at its ends or together within it."""
    words = _WORD.findall(plain(text)) if tokens_of(text) else []
    for left_out in range(1, min(len(words), _MOST_LEFT_OUT + 1)):
        if (kept := len(words) - left_out) > _MOST_KEPT:
            continue
        middles = [words[start : start + kept] for start in range(left_out + 1)]
        ends = [words[:start] + words[start + left_out :] for start in range(1, kept)]
        yield [tokens_of(" ".join(each)) for each in (*ends, *middles)]


def matches(form: str, tokens: Tokens, words: Words) -> Iterator[dict[str, int]]:
    """Each way in which all the tokens fit a form, as the value of each kind of word that was found.

    A form lists kinds of word, such as "the? day ordinal? month". A question mark makes one optional.
    """
    if not form:
        if not tokens:
            yield {}
        return
    slot, _, rest = form.partition(" ")
    kind = slot.removesuffix("?")
    if slot != kind:
        yield from matches(rest, tokens, words)
    for size in range(1, min(len(tokens), _LONGEST_PHRASE) + 1):
        for value in sorted(words.get((kind, tokens[:size]), ())):
            for found in matches(rest, tokens[size:], words):
                yield {kind: value, **found}
