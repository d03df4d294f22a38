"""gettext, in the language of whoever is reading.

A sentence is whole, and names the places for its facts: `_("{name} is back.", name=name)`.
"""

import gettext
import io
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from string import Formatter
from typing import Any, ParamSpec, TypeVar

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from data.languages import ENGLISH as ENGLISH

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

CATALOGUES = Path(__file__).parents[1] / "locales"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))
"""As gettext names them, such as `fr` or `pt_BR`."""

locale: ContextVar[str] = ContextVar("locale", default=ENGLISH)
"""A language, or a locale as Discord names it, such as `en-GB` or `pt-BR`."""


@contextmanager
def speaking(readers_locale: str) -> Iterator[None]:
    token = locale.set(readers_locale)
    try:
        yield
    finally:
        locale.reset(token)


@lru_cache(maxsize=64)
def language_of(name: str) -> str:
    """The language that serves a locale: its own, one from another region, or English."""
    name = name.replace("-", "_")
    if name in LANGUAGES:
        return name
    return next((each for each in LANGUAGES if each.split("_")[0] == name.split("_")[0]), ENGLISH)


def own_name(language: str) -> str:
    """As its speakers write it, such as "Español"."""
    name = Locale.parse(language).display_name or language
    return name[0].upper() + name[1:]


@cache
def _compiled(language: str) -> gettext.NullTranslations:
    """Compiled on first use, so that no way of installing needs a build step."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    try:
        with (CATALOGUES / f"{language}.po").open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        return gettext.GNUTranslations(compiled)
    except Exception as error:
        log.warning("Using English for %s, since %s.po can't be read: %r", language, language, error)
        return gettext.NullTranslations()


def _catalogue(name: str) -> gettext.NullTranslations:
    return _compiled(language_of(name))


def number(value: float, format_spec: str = ",") -> str:
    """With the reader's separators."""
    language = language_of(locale.get())
    separators = {ord(","): get_group_symbol(language), ord("."): get_decimal_symbol(language)}
    return format(value, format_spec).translate(separators)


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        is_number = format_spec and isinstance(value, int | float)
        return number(value, format_spec) if is_number else format(value, format_spec)


def _filled(sentence: str, facts: dict[str, object]) -> str:
    if language_of(locale.get()) == ENGLISH:
        return sentence.format_map(facts)
    return _LocalNumbers().vformat(sentence, (), facts)


@lru_cache(maxsize=8192)
def _places(sentence: str) -> frozenset[str]:
    return frozenset(place for _text, place, *_how in Formatter().parse(sentence) if place is not None)


@cache
def _report_once(language: str, english: str, cause: str) -> None:
    log.warning("Using English for %r, since its translation in %s.po %s", english, language, cause)


def _translated(
    english: str, look_up: Callable[[gettext.NullTranslations], str], facts: dict[str, object]
) -> str:
    """Operators edit the catalogues, and a slip there must not stop a message."""
    try:
        sentence = look_up(_catalogue(locale.get()))
        # A plural's form can say its count in a word.
        if sentence is english or not (missing := _places(english) - _places(sentence) - {"count"}):
            return _filled(sentence, facts)
        cause = f"lacks the place {{{min(missing)}}}"
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        cause = f"can't be filled in: {error!r}"
    # If the English can't be filled in either, the slip is the program's.
    filled = english.format_map(facts)
    _report_once(language_of(locale.get()), english, cause)
    return filled


def _(sentence: str, /, **facts: object) -> str:
    return _translated(sentence, lambda catalogue: catalogue.gettext(sentence), facts)


def verbatim(text: str) -> str:
    """For a text with no places, whose braces are only braces. To gettext, "" names a catalogue's header."""
    return _catalogue(locale.get()).gettext(text) if text else ""


def ngettext(one: str, several: str, count: int, /, **facts: object) -> str:
    """The count is a fact too, named `count`."""
    english, facts = one if count == 1 else several, facts | {"count": count}
    return _translated(english, lambda catalogue: catalogue.ngettext(one, several, count), facts)


def pgettext(context: str, sentence: str, /, **facts: object) -> str:
    """For a word or two that could be translated in several ways."""
    return _translated(sentence, lambda catalogue: catalogue.pgettext(context, sentence), facts)


def cached_by_locale(function: Callable[P, T]) -> Callable[P, T]:
    """An lru_cache that keeps languages apart."""

    @lru_cache(maxsize=2048)
    def in_locale(name: str, /, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    return wraps(function)(lambda *args, **kwargs: in_locale(locale.get(), *args, **kwargs))


def N_(sentence: str) -> str:
    """Marks a sentence that is kept in a table, and goes through `_` when it is used."""
    return sentence
