"""Time zones as people type them: a city, a country, a zone's name or letters, or an offset."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import OFFSET, USUAL_ZONES
from bot.tables.parsing.phrases import Tokens, asking, parts_of, tokens_of
from data.languages import ENGLISH

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_NOT_CITIES = ("North", "South", "West", "Center")
_OTHER_NAMES = {
    "GB": "UK, Britain, Great Britain, England, Scotland, Wales, Manchester, Birmingham, Glasgow, Edinburgh",
    "US": "US, USA, America, Washington, Florida",
    "AE": "UAE",
    "NZ": "NZ, Wellington",
    "DE": "München, Munich, Hamburg, Köln, Cologne, Frankfurt, Stuttgart, Düsseldorf, Leipzig, Bayern",
    "CH": "Bern, Basel, Genf, Genève, Geneva",
    "FR": "Lyon, Marseille, Toulouse, Lille, Bordeaux, Nantes, Nice",
    "NL": "Holland, Rotterdam, Den Haag, The Hague, Utrecht, Eindhoven, Groningen",
    "BE": "Antwerpen, Antwerp, Gent, Liège",
    "IN": "Mumbai, Delhi, New Delhi, Bangalore, Chennai",
    "PT": "PT",
    "Europe/Lisbon": "Porto",
    "Europe/Madrid": "Barcelona, Valencia, Sevilla, Bilbao, Málaga, Zaragoza, Córdoba, Granada, Mérida",
    "Asia/Shanghai": "Beijing",
    "America/New_York": "NYC, New York City, New Jersey, Boston, Miami, Atlanta, Philadelphia, Georgia",
    "America/Chicago": "Texas, Houston, Dallas, Illinois, Minneapolis, Birmingham",
    "America/Denver": "Colorado, Utah",
    "America/Los_Angeles": "LA, California, San Francisco, San Diego, Seattle, Oregon, Las Vegas",
    "America/Toronto": "Ontario, Québec, Ottawa",
    "America/Vancouver": "Victoria",
    "America/Mexico_City": "CDMX, Guadalajara, Puebla",
    "America/Puerto_Rico": "San Juan",
    "America/Caracas": "Valencia, Mérida",
    "America/Sao_Paulo": "Rio, Rio de Janeiro, Belo Horizonte, Porto Alegre, Curitiba, Salvador",
}
"""By country or zone: places that CLDR lacks or, as with Georgia and Granada, knows only a namesake of."""
_LIKELIEST = {
    "en": ("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "Europe/London"),
    "de": ("Europe/Berlin",),
    "es": ("America/Mexico_City", "Europe/Madrid", "America/Bogota", "America/Argentina/Buenos_Aires"),
    "fr": ("Europe/Paris", "America/Toronto"),
    "nl": ("Europe/Amsterdam",),
    "pt_BR": ("America/Sao_Paulo", "America/Manaus", "Europe/Lisbon"),
}
"""Where most speakers of a language live, for a town that no list has."""
_FOREMOST = (
    *("America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "Europe/Paris"),
    *("Europe/London", "Europe/Madrid", "Europe/Lisbon", "Asia/Kolkata", "Europe/Dublin", "America/Toronto"),
)


def _cldr(key: Any) -> Any:
    return get_global(key)


@cache
def _main_zones() -> list[str]:
    """About one for each set of rules under which many people live."""
    listed = (*_FOREMOST, *USUAL_ZONES, *_cldr("windows_zone_mapping").values(), "America/Puerto_Rico")
    return [_cldr("zone_aliases").get(each, each) for each in listed]


@cache
def regional_zones() -> list[str]:
    """The best known come first, and former names last."""
    known = {name for name in available_timezones() if name.partition("/")[0] in _REGIONS}
    others = sorted(known, key=lambda name: (name in _cldr("zone_aliases"), name))
    return [name for name in dict.fromkeys((*_main_zones(), *others)) if name in known]


def _through_the_year(zone: str) -> list[datetime]:
    new_year = datetime(datetime.now(UTC).year, 1, 1, tzinfo=UTC)
    return [(new_year + timedelta(weeks=week)).astimezone(ZoneInfo(zone)) for week in range(52)]


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(each.utcoffset() for each in _through_the_year(zone))


def _distinct(zones: Iterable[str]) -> list[str]:
    """The first of each group whose clocks always agree."""
    first: dict[object, str] = {}
    for zone in zones:
        first.setdefault(_offsets(zone), zone)
    return list(first.values())


def _english_names(zone: str) -> Iterator[str]:
    yield zone
    if (city := zone.rpartition("/")[2]) not in _NOT_CITIES:
        yield city
    for place in (zone, _cldr("zone_territories").get(zone)):
        yield from _OTHER_NAMES.get(place, "").split(", ")
    if zone in _main_zones():
        letters = {each.tzname() or "" for each in _through_the_year(zone)}
        yield from filter(str.isalpha, letters)
        # Such as US/Eastern.
        aliases = _cldr("zone_aliases").items()
        yield from (old for old, new in aliases if new == zone and old.startswith(("US/", "Canada/")))


def _local_names(zone: str, locale: Locale) -> Iterator[str]:
    yield locale.time_zones.get(zone, {}).get("city", "")
    yield locale.territories.get(_cldr("zone_territories").get(zone), "")
    if zone in _main_zones():
        for names in locale.meta_zones.get(_cldr("meta_zones").get(zone), {}).values():
            for name in names.values():
                yield from (name, name.removesuffix(" Time"))


@cache
def _index(language: str) -> dict[Tokens, list[str]]:
    locale, index = Locale.parse(language), defaultdict(list)
    for zone in regional_zones():
        names = {*_local_names(zone, locale), *(_english_names(zone) if language == ENGLISH else ())}
        for name in sorted(names):
            index[_name_of(tokens_of(name))].append(zone)
    index.pop((), None)
    return dict(index)


def _name_of(tokens: Tokens) -> Tokens:
    return tuple(each for each in tokens if each != "-")


def _named(tokens: Tokens, languages: Sequence[str]) -> list[str]:
    """A name in English or the reader's language hides the same name in another."""
    if tokens in (("utc",), ("gmt",)):
        return ["UTC"]
    if (offset := OFFSET.fullmatch(" ".join(tokens))) and int(offset[2]) <= 14:
        return [f"UTC{offset[1]}{int(offset[2])}" + (f":{offset[3]}" if offset[3] else "")]
    for group in ((ENGLISH, languages[0]), languages[1:]):
        if found := [zone for each in group for zone in _index(each).get(_name_of(tokens), [])]:
            return _distinct(found)
    return []


def _alike(text: str, languages: Sequence[str]) -> list[str]:
    """Those with a word that begins with the text or, failing that, named by part of it or nearly by all.

    Any other town is probably where the reader's language is spoken.
    """
    typed = " ".join(_name_of(tokens_of(text)))
    if not typed:
        return []
    indexes = (_index(languages[0]), _index(ENGLISH))
    names = {" ".join(name): zones for index in indexes for name, zones in index.items()}
    begun = {zone for name, zones in names.items() if f" {typed}" in f" {name}" for zone in zones}
    if begun:
        return [zone for zone in regional_zones() if zone in begun]
    for parts in parts_of(text):
        if found := [zone for part in parts for zone in _named(part, languages)]:
            return found
    close = difflib.get_close_matches(typed, names, cutoff=0.8)
    likeliest = _LIKELIEST.get(languages[0], ()) if typed.replace(" ", "").isalpha() else ()
    return [*(zone for name in close for zone in _distinct(names[name])), *likeliest]


def zones_for(text: str, languages: Sequence[str]) -> tuple[str | None, list[str]]:
    """The zone that the text names for certain, if any, and the others that it could mean, best first."""
    named = _named(tokens_of(text), languages)
    listed = list(dict.fromkeys([*named, *_alike(text, languages)]))
    return (named[0], listed[1:]) if len(named) == 1 else (None, listed)


def read_zone(text: str, languages: Sequence[str] = (ENGLISH,)) -> str:
    """Its name for storing. The reader's own language is the first of those given."""
    named = _named(tokens_of(text), languages)
    if len(named) == 1:
        return named[0]
    raise asking(Refusal(Reason.UNKNOWN_TIME_ZONE, typed=text), named or _alike(text, languages))
