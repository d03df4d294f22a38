"""Lengths of time, days and hours of the day. Each reader gives all that the whole of its tokens can mean."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from bot.tables.core.clock import HOUR, MINUTE
from bot.tables.parsing.phrases import Tokens, Words, matches

NOON, MIDNIGHT = 12 * 60, 24 * 60
_LONGEST_IN_FIGURES = 6
"""Hours. "1h30" may be a length, where "20h30" is a time of day."""

_NAMED_DATES = (
    "the? weekday? the? day ordinal? of? month of? year?",
    "weekday? month the? day ordinal? year?",
    "year slash month_number slash day",
    "the? weekday? the? day ordinal",
    "weekday? the day",
    "weekday day",
)
_DAY_FIRST = tuple(f"the? weekday? day stop month_number stop {year}" for year in ("year?", "yy"))
_EITHER_FIRST = tuple(
    f"the? weekday? {order}{year}"
    for order in ("day slash month_number", "month_number slash day")
    for year in ("", " slash year", " slash yy")
)
_CLOCKS = tuple(
    f"{figures} oclock? {half}"
    for figures in ("hour", "hour colon minute")
    for half in ("am?", "pm", "night")
)


class Hour(NamedTuple):
    minutes: int
    """After midnight."""
    has_half: bool
    """Whether a word said which half of the day it is in."""
    could_be_later: bool = False
    """Whether it is like "7" or "7:30", which someone with a 12-hour clock could mean for the evening."""

    @property
    def either(self) -> list[int]:
        return [self.minutes, (self.minutes + NOON) % MIDNIGHT] if self.could_be_later else [self.minutes]


def lengths(tokens: Tokens, words: Words) -> Iterator[int]:
    """In seconds, from "two weeks", "1.5 days", "1h30" or "1 week and 2 days"."""
    if any(matches("half_an_hour", tokens, words)):
        yield HOUR // 2
    for found in matches("count unit minute", tokens, words):
        if found["unit"] == HOUR and found["count"] < _LONGEST_IN_FIGURES:
            yield found["count"] * HOUR + found["minute"] * MINUTE
    for form in ("count unit", "count point tenths unit"):
        for found in matches(form, tokens, words):
            yield round((found["count"] + found.get("tenths", 0) / 10) * found["unit"])
    for cut in range(2, len(tokens) - 1):
        for first in matches("count unit and?", tokens[:cut], words):
            for second in matches("count unit", tokens[cut:], words):
                if second["unit"] < first["unit"]:
                    yield first["count"] * first["unit"] + second["count"] * second["unit"]


def _date(found: dict[str, int], today: date) -> Iterator[date]:
    """The first from today that has what was given. With a year, it may be in the past."""
    month, year = found.get("month") or found.get("month_number"), found.get("year") or found.get("yy")
    if month:
        months = [(each, month) for each in ([year] if year else [today.year, today.year + 1])]
    else:
        months = [(today.year + each // 12, each % 12 + 1) for each in (today.month - 1, today.month)]
    for year_and_month in months:
        with suppress(ValueError):
            if (day := date(*year_and_month, found["day"])) >= today or year:
                if found.get("weekday", day.weekday()) == day.weekday():
                    yield day
                return


def _weekdays(tokens: Tokens, words: Words, today: date) -> Iterator[date]:
    for form in ("the? this? weekday", "the? next weekday", "the? weekday next"):
        for found in matches(form, tokens, words):
            ahead = (found["weekday"] - today.weekday()) % 7
            yield today + timedelta(ahead if "this" in found else ahead or 7)
            # Of a day that is close, or in this week, "next" often means the one after.
            if "next" in found and ahead and (ahead <= 2 or found["weekday"] > today.weekday()):
                yield today + timedelta(ahead + 7)


def days(tokens: Tokens, words: Words, today: date) -> Iterator[date]:
    """From "tomorrow", "next Monday", "the 15th", "4th of January", "2027-01-04" or "4.1."."""
    for found in matches("the? relative", tokens, words):
        yield today + timedelta(found["relative"])
    yield from _weekdays(tokens, words, today)
    is_day_first = any(any(matches(form, tokens, words)) for form in _DAY_FIRST)
    for form in _DAY_FIRST if is_day_first else (*_NAMED_DATES, *_EITHER_FIRST):
        for found in matches(form, tokens, words):
            yield from _date(found, today)


def evenings(tokens: Tokens, words: Words, today: date) -> Iterator[date]:
    """From "tonight" or "Friday evening", which some languages write as one word."""
    if any(matches("tonight", tokens, words)):
        yield today
    text = " ".join(tokens)
    for cut in range(1, len(text)):
        if ("evening", tuple(text[cut:].split(" "))) in words:
            yield from days_with_an_hour(tuple(text[:cut].split()), words, today)


def days_with_an_hour(tokens: Tokens, words: Words, today: date) -> list[date]:
    """On a Friday, "Friday 8pm" may be tonight."""
    found = list(days(tokens, words, today))
    may_be_today = today + timedelta(7) in found and any(matches("the? weekday", tokens, words))
    return [today, *found] if may_be_today else found


def hours(tokens: Tokens, words: Words) -> Iterator[Hour]:
    """From "22", "22:30", "22h30", "10:30 pm" or "midnight"."""
    for name, minutes in (("noon", NOON), ("midnight", 0)):
        if any(matches(name, tokens, words)):
            yield Hour(minutes, has_half=True)
    for form in _CLOCKS:
        for found in matches(form, tokens, words):
            hour, minute = found["hour"], found.get("minute", 0)
            if not found.keys() & {"am", "pm", "night"}:
                could_be_later = hour <= 12 and not tokens[0].startswith("0")
                yield Hour(60 * (hour % 24) + minute, has_half=False, could_be_later=could_be_later)
                continue
            is_late = "pm" in found or ("night" in found and 6 <= hour % 12 <= 11)
            if hour <= 12 or (is_late and hour < 24 and "oclock" in found):
                yield Hour(60 * (hour % 12 + 12 * is_late) + minute, has_half=True)
