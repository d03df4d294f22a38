"""The words of which times are made: CLDR's names, through Babel, and the small words between them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from babel import Locale, localedata
from babel.units import format_unit

from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.parsing.phrases import Tokens, Words, tokens_of
from data.languages import ENGLISH

_UNITS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY, "month": 30 * DAY}
_SMALL_WORDS = {
    "until": "until/till/til/up to/to",
    "the": "the/on/on the",
    "of": "of",
    "for": "for/for the next",
    "in": "in",
    "and": "and",
    "next": "next",
    "this": "this/this coming/coming",
    "from": "from",
    "between": "between",
    "to": "to/till/til/until/-",
    "at": "at/@",
    "oclock": "o'clock/oclock/h",
    "am": "am/a.m./in the morning",
    "pm": "pm/p.m./in the afternoon/in the evening",
    "night": "at night",
    "evening": "evening/night/in the evening",
    "tonight": "tonight/tonite/this evening",
    "half_an_hour": "half an hour/a half hour/half hour",
    "noon": "noon/midday/12 noon",
    "midnight": "midnight/12 midnight",
    "ordinal": "st/nd/rd/th/./º/°",
    "off": "off/none/no/never/stop/cancel/0/I'm back/no quiet hours",
    "now": "now/right now/asap",
    "unit": "mins, hrs",
    "count": "one/a/an, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty",
}
"""Slashes part the words that mean the same. Commas part numbers, or units, in rising order."""

Entry = tuple[str, str, float]
"""A kind of word, a phrase of that kind, and its value."""


def _small_words(lists: Mapping[str, str]) -> Iterator[Entry]:
    for kind, listed in lists.items():
        values = _UNITS.values() if kind == "unit" else range(1, 100)
        for value, alike in zip(values, listed.split(","), strict=False):
            yield from ((kind, phrase, value) for phrase in alike.split("/"))


def _names(language: str) -> Iterator[Entry]:
    locale = Locale.parse(language)
    for kind, names in (("month", locale.months), ("weekday", locale.days)):
        for width in ("wide", "abbreviated"):
            for value, name in names["format"][width].items():
                # People write "segunda-feira" with or without its second half.
                yield from ((kind, each, value) for each in (name, name.partition("-")[0]))
    for days, name in localedata.load(language)["date_fields"]["day"]["relative"].items():
        yield "relative", name, days
    for unit, seconds in _UNITS.items():
        for length in ("long", "short", "narrow"):
            for count in (1, 2):
                name = format_unit(count, f"duration-{unit}", length, locale=locale)[1:]
                # It could be a minute or a month, and "a.m." is neither.
                if tokens_of(name) != ("m",):
                    yield "unit", name, seconds


def _english_extras() -> Iterator[Entry]:
    for kind, name, value in _names(ENGLISH):
        if kind in ("month", "weekday"):
            yield from ((kind, name[:size], value) for size in range(3, len(name)))
    yield "unit", "fortnight", 14 * DAY
    yield "relative", "day after tomorrow", 2
    yield from (("relative", each, 1) for each in ("tmrw", "tmr"))


def _figures() -> Iterator[Entry]:
    ranges = {
        "count": range(1000),
        "day": range(1, 32),
        "month_number": range(1, 13),
        "hour": range(25),
        "year": range(2000, 2100),
    }
    for kind, values in ranges.items():
        yield from ((kind, each, value) for value in values for each in (f"{value}", f"{value:02}"))
    yield from (("minute", f"{value:02}", value) for value in range(60))
    yield from (("yy", f"{value}", 2000 + value) for value in range(20, 100))
    yield from (("tenths", f"{value}", value) for value in range(10))
    for hour in range(25):
        for minute in range(0, 60, 5):
            yield from (("hhmm", f"{hour:{width}}{minute:02}", 60 * hour + minute) for width in ("", "02"))
    for kind, signs in {"stop": ".", "point": ".,", "slash": "/-.", "colon": ":.hu"}.items():
        yield from ((kind, sign, 0) for sign in signs)


def _index(entries: Iterator[Entry]) -> Iterator[tuple[tuple[str, Tokens], int]]:
    for kind, phrase, value in entries:
        for spelling in {phrase, phrase.replace("-", " ")}:
            # A lone comma is punctuation to `tokens_of`.
            yield (kind, tokens_of(spelling) or (spelling,)), int(value)


def time_words(language: str, small_words: Mapping[str, str]) -> Words:
    """A language's words, and English."""
    english = (_figures(), _names(ENGLISH), _english_extras(), _small_words(_SMALL_WORDS))
    words = defaultdict(set)
    for entries in (*english, _names(language), _small_words(small_words)):
        for key, value in _index(entries):
            words[key].add(value)
    return dict(words)


@cache
def english_time_words() -> Words:
    return time_words(ENGLISH, {})
