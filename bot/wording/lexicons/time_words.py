"""The small words of a typed time, which CLDR lacks. In a catalogue, slashes part synonyms."""

from collections.abc import Iterator
from functools import cache

from bot.tables.parsing.phrases import Words
from bot.tables.parsing.time_words import time_words
from bot.wording.text.language import LANGUAGES, _, language_of, locale, pgettext, speaking


def _small_words() -> dict[str, str]:
    return {
        "until": pgettext("typed: until Monday", "until"),
        "the": pgettext("typed: until the 15th", "the"),
        "of": pgettext("typed: 4th of January", "of"),
        "ordinal": pgettext("typed: the 15th", "th"),
        "for": pgettext("typed: for 2 weeks", "for"),
        "in": pgettext("typed: in 2 weeks", "in"),
        "and": pgettext("typed: 1 week and 2 days", "and"),
        "next": pgettext("typed: next Monday", "next"),
        "this": pgettext("typed: this Monday", "this"),
        "from": pgettext("typed: from 22 to 7", "from"),
        "to": pgettext("typed: from 22 to 7", "to"),
        "between": pgettext("typed: between 22 and 7", "between"),
        "at": pgettext("typed: Monday at 8", "at"),
        "oclock": pgettext("typed: 8 o'clock", "o'clock"),
        "am": pgettext("typed: 7 in the morning", "in the morning"),
        "pm": pgettext("typed: 7 in the evening", "in the afternoon/in the evening"),
        "night": pgettext("typed: 11 at night", "at night"),
        "evening": pgettext("typed: Friday evening", "evening"),
        "tonight": pgettext("typed: tonight at 8", "tonight"),
        "half_an_hour": pgettext("typed: in half an hour", "half an hour"),
        "noon": pgettext("typed: until noon", "noon"),
        "midnight": pgettext("typed: until midnight", "midnight"),
        "now": pgettext("typed: until now", "now"),
        "off": "/".join([pgettext("typed: no holiday", "off"), _("I'm back"), _("No quiet hours")]),
        "unit": pgettext("typed: other forms of minute, hour, day and week", "minutes, hours, days, weeks"),
        "count": pgettext("typed: 1 to 20 in order, with commas between", "one/a/an, two, three"),
    }


@cache
def words_in(language: str) -> Words:
    with speaking(language):
        return time_words(language, _small_words())


def readers_languages() -> list[str]:
    """The reader's own, and then the others."""
    own = language_of(locale.get())
    return [own, *(each for each in LANGUAGES if each != own)]


def own_and_foreign() -> tuple[Words, Iterator[Words]]:
    """The other languages' words are loaded only if a guess needs them."""
    own, *others = readers_languages()
    return words_in(own), map(words_in, others)
