"""gettext, in the language of whoever is reading.

A sentence is whole, and names the places for its facts: `_("{name} is back.", name=name)`.
"""

import gettext
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

CATALOGUES = Path(__file__).with_name("locales")
DOMAIN = "aggravation"
ENGLISH = "en"

locale: ContextVar[str] = ContextVar("locale", default=ENGLISH)
"""As Discord names it, such as `en-GB` or `pt-BR`."""


@contextmanager
def speaking(readers_locale: str) -> Iterator[None]:
    token = locale.set(readers_locale)
    try:
        yield
    finally:
        locale.reset(token)


@lru_cache(maxsize=64)
def _catalogue(name: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [name.replace("-", "_")], fallback=True)


def _(sentence: str, /, **facts: object) -> str:
    return _catalogue(locale.get()).gettext(sentence).format(**facts)


def ngettext(one: str, several: str, count: int, /, **facts: object) -> str:
    """The count is a fact too, named `count`."""
    return _catalogue(locale.get()).ngettext(one, several, count).format(count=count, **facts)


def pgettext(context: str, sentence: str, /, **facts: object) -> str:
    """For a word or two that could be translated in several ways."""
    return _catalogue(locale.get()).pgettext(context, sentence).format(**facts)


def cached_by_locale(function: Callable[P, T]) -> Callable[P, T]:
    """An lru_cache that keeps languages apart."""

    @lru_cache(maxsize=2048)
    def in_locale(name: str, /, *args: Any, **kwargs: Any) -> T:
        return function(*args, **kwargs)

    return wraps(function)(lambda *args, **kwargs: in_locale(locale.get(), *args, **kwargs))


def N_(sentence: str) -> str:
    """Marks a sentence that is kept in a table, and goes through `_` when it is used."""
    return sentence
