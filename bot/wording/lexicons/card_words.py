"""The words that a typed card table may use: whatever the bot itself prints for one."""

from functools import cache

from bot.wording.game import cards
from bot.wording.text import names
from bot.wording.text.language import LANGUAGES, _, language_of, locale, speaking
from engine import Rank
from engine.card_meanings import ANY, MEANINGS
from engine.card_words import ENGLISH, CardWords, folded


def _printed() -> CardWords:
    return CardWords(
        {folded(names.rank(rank)): rank for rank in Rank},
        {folded(cards.meaning(each)): each for each in (*MEANINGS, ANY)}
        | {folded(cards.explained(each)): each for each in MEANINGS},
        {folded(joined(["", ""])) for joined in (names.alternatives, names.listed)},
        {folded(_("Cards: {cards}", cards="")), folded(_("**Cards:** a number moves that far."))},
    )


def _joined(first: CardWords, second: CardWords) -> CardWords:
    """Where they disagree, the second is right."""
    return CardWords(
        {**first.ranks, **second.ranks},
        {**first.meanings, **second.meanings},
        {*first.links, *second.links},
        {*first.headings, *second.headings},
    )


@cache
def _words_for(language: str) -> CardWords:
    with speaking(language):
        # V is a Jack in French and a Queen in Dutch, so letters are read in one language only.
        words = CardWords({folded(names.short(rank)): rank for rank in Rank}, {}, ())
    for each in (*LANGUAGES, language):
        with speaking(each):
            words = _joined(words, _printed())
    return _joined(words, ENGLISH)


def card_words() -> CardWords:
    """Those of every language, since a table's post need not be in the reader's."""
    return _words_for(language_of(locale.get()))
