"""Typed text as a row of the vocabulary's terms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.tables.vocabulary import FACES, POSSESSIVE, TERMS, Term, Word
from engine import Rank

LONGEST_TEXT = 200
MOST_MARBLES = 4
IN_DOUBT = "…"
"""A text that ends so is worth a question, but never lays a card."""
_NEED_MORE = (Word.WITH, Word.MARBLE, Word.AS, Word.BY, Word.TO, Word.FROM, Word.HOLE, Word.ARTICLE)
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|[^\s\ufe0e\ufe0f\u200b·,.:;!'\"“”‘’()⚠]")


class Phrase(NamedTuple):
    terms: tuple[Term, ...]
    """Without the filler."""
    doubtful: bool = False


def number(term: Term | None) -> int | None:
    return term if type(term) is int else None


def numbered_card(term: Term | None) -> Rank | None:
    """The card that a term can name: itself, or the one that bears the number."""
    if isinstance(term, Rank):
        return term
    return next((rank for rank in Rank if rank.symbol == str(number(term))), None)


def _words(text: str) -> list[str]:
    text = re.sub(POSSESSIVE, " ", unicodedata.normalize("NFKC", text), flags=re.IGNORECASE)
    text = re.sub(r"[‐-―]", "-", text)
    text = re.sub(r"(?<!\S)([♠-♧])[\ufe0e\ufe0f]?([0-9]+)", r"\2\1", text)
    # A dash is a minus sign in "4 -4", punctuation in "4 - marble 2", and either in "4-4".
    text = re.sub(r"(?<!\w)-(?=[0-9])", "−", text)
    return _TOKEN.findall(re.sub(r"-(?!\s*[0-9])", " ", text))


def phrases(text: str, hand: Sequence[Rank]) -> Iterator[Phrase]:
    """Nothing if any word is unknown; two phrases where "a" may be an Ace or an article."""
    # "(#" opens the name of a game, which is not to be taken for more of the play.
    if len(text) > LONGEST_TEXT or "(#" in text:
        return
    words: list[str] = []
    terms: list[Term] = []
    opens_with_filler = False
    for word in _words(text):
        key = word.casefold()
        term = int(word) if word.isascii() and word.isdigit() else TERMS.get(key)
        if key in FACES and set(terms) <= {Word.DISCARD}:
            term = FACES[key]
        if term is None:
            return
        if term is not Word.FILLER:
            words.append(word)
            terms.append(term)
        elif not terms:
            opens_with_filler = True
    trails_off = bool(terms) and terms[-1] in _NEED_MORE
    ends_in_article = words[-1:] == ["a"] and (opens_with_filler or Word.WITH in terms)
    cut_short = trails_off or ends_in_article or text.rstrip().endswith(IN_DOUBT)
    if Word.ACE_OR_ARTICLE not in terms:
        yield Phrase(tuple(terms), cut_short)
        return

    at = terms.index(Word.ACE_OR_ARTICLE)
    terms = [Rank.ACE if term is Word.ACE_OR_ARTICLE else term for term in terms]
    card = numbered_card(terms[at + 1]) if at + 1 < len(terms) else None
    if card is None or re.search(rf"\b{words[at]}[0-9]", text):
        yield Phrase(tuple(terms), cut_short)
        return
    capital, has_ace = words[at].isupper(), Rank.ACE in hand
    if capital or has_ace or not (at or opens_with_filler):
        yield Phrase(tuple(terms), cut_short)
    if not capital or card in hand or card > MOST_MARBLES:
        two_cards = capital and has_ace and not (words[at + 1].isalpha() and len(words[at + 1]) > 1)
        yield Phrase((*terms[:at], Word.ARTICLE, *terms[at + 1 :]), cut_short or two_cards)
