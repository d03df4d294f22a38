"""Holidays and quiet hours as people type them. All of a text is read, or the person is asked."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from itertools import chain, product
from typing import Generic, NamedTuple, TypeVar

from bot.tables.core.clock import DAY
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import zone_named
from bot.tables.parsing.phrases import Tokens, Words, asking, matches, parts_of, tokens_of
from bot.tables.parsing.time_forms import (
    MIDNIGHT,
    NOON,
    Hour,
    days,
    days_with_an_hour,
    evenings,
    hours,
    lengths,
)
from bot.tables.parsing.time_words import english_time_words

T = TypeVar("T")

LONGEST_QUIET_HOURS = 12
LONGEST_HOLIDAY_DAYS = 30
_DAWN, _DUSK = 4 * 60, 16 * 60
"""An evening lasts from one day's dusk to the next one's dawn."""


class Meaning(NamedTuple, Generic[T]):
    value: T
    is_guess: bool = False


def _in_figures(tokens: Tokens, words: Words) -> Tokens:
    """For "at eight". The word for one stays, since it is an article too."""
    counts = (max(words.get(("count", (each,)), [0])) if each.isalpha() else 0 for each in tokens)
    return tuple(str(count) if count > 1 else each for each, count in zip(tokens, counts, strict=True))


def settle(
    text: str,
    meanings: Callable[[Tokens, Words], Iterable[Meaning[T]]],
    is_allowed: Callable[[T], bool],
    words: Words,
    foreign: Iterable[Words],
    refusal: Refusal,
) -> T:
    """The text's one meaning. Failing that, guesses come from all of it, in any language, or from a part."""
    tokens = tokens_of(text)
    whole = list(dict.fromkeys(meanings(tokens, words)))
    # A last full stop may belong to a date, as in "15.1.", or only end the sentence.
    if not whole and tokens[-1:] == (".",):
        whole = list(dict.fromkeys(meanings(tokens[:-1], words)))
    if len(whole) == 1 and not whole[0].is_guess and is_allowed(whole[0].value):
        return whole[0].value
    fallbacks = chain(
        [list(meanings(_in_figures(tokens, words), words))],
        (list(meanings(tokens, other)) for other in (foreign if tokens else ())),
        ([each for part in parts for each in meanings(part, words)] for parts in parts_of(text)),
    )
    found = whole or next(filter(None, fallbacks), [])
    raise asking(refusal, (each.value for each in found if is_allowed(each.value)))


def after(form: str, tokens: Tokens, words: Words) -> Iterator[Tokens]:
    """What is left after each beginning that fits the form."""
    for cut in range(len(tokens)):
        if next(matches(form, tokens[:cut], words), None) is not None:
            yield tokens[cut:]


def _is_off(tokens: Tokens, words: Words) -> bool:
    return any(matches("off", tokens, words)) or any(matches("now", tokens, words))


def _ends_of_a_range(tokens: Tokens, words: Words) -> Iterator[tuple[Hour, Hour]]:
    def hour(part: Tokens) -> list[Hour]:
        found = [Hour(each["hhmm"] % MIDNIGHT, False) for each in matches("hhmm oclock?", part, words)]
        return [*found, *hours(part, words)]

    for opening, link in (("from? at?", "to at?"), ("between at?", "and at?")):
        for rest in after(opening, tokens, words):
            for cut in range(1, len(rest)):
                for last in after(link, rest[cut:], words):
                    yield from product(hour(rest[:cut]), hour(last))


def _is_short_enough(span: tuple[int, ...]) -> bool:
    return not span or 0 < (span[1] - span[0]) % MIDNIGHT <= 60 * LONGEST_QUIET_HOURS


def _quiet_hours(tokens: Tokens, words: Words) -> Iterator[Meaning[tuple[int, ...]]]:
    if _is_off(tokens, words):
        yield Meaning(())
    for begins, ends in _ends_of_a_range(tokens, words):
        if _is_short_enough(as_written := (begins.minutes, ends.minutes)):
            yield Meaning(as_written)
        else:
            # In "9-11pm", the end settles the start. "8pm-9" may be a night that is too long.
            for span in filter(_is_short_enough, product(reversed(begins.either), ends.either)):
                yield Meaning(span, is_guess=not ends.has_half)
    # Two hours with nothing between them, or a sign that is no dash.
    if len(tokens) in (2, 3) and not tokens[1].isalpha() and tokens[1] not in "-.:":
        for each in _quiet_hours((tokens[0], "-", tokens[-1]), words):
            yield each._replace(is_guess=True)


def read_quiet_hours(text: str, words: Words | None = None, foreign: Iterable[Words] = ()) -> tuple[int, ...]:
    """When they begin and end, in minutes after midnight, from "22-7" or "10pm to 6:30am". () is none."""
    refusal = Refusal(Reason.UNREADABLE_HOURS, typed=text, limit=LONGEST_QUIET_HOURS)
    return settle(text, _quiet_hours, _is_short_enough, words or english_time_words(), foreign, refusal)


def on_day_at(day: date, minutes: int, now: datetime) -> float:
    return (datetime.combine(day, time(), now.tzinfo) + timedelta(minutes=minutes)).timestamp()


def _times_of_day(tokens: Tokens, words: Words) -> Iterator[int]:
    for rest in after("at?", tokens, words):
        for hour in hours(rest, words):
            yield from [hour.minutes] if hour.minutes >= NOON else hour.either


def _is_part_of_the_date(its_hour: Tokens, its_day: Tokens) -> bool:
    """As in "4 January 8", "31.2.27" and the 1 of "9.1. 20 Uhr", unlike "Monday 18.30"."""
    if its_day[-1] == "." and its_day.count(".") == 1 and its_hour[1:2] == (".",):
        return True
    is_bare = all(each.isdigit() or each == "." for each in its_hour)
    return is_bare and (len(its_hour) == 1 or not its_day[-1].isalpha())


def moments(tokens: Tokens, words: Words, now: datetime) -> Iterator[float]:
    """From an hour, alone or with a day: "6pm", "Friday 8pm", "18:00 tomorrow" or "tonight at 8"."""
    today = now.date()
    for minutes in _times_of_day(tokens, words):
        yield on_day_at(today + timedelta(on_day_at(today, minutes, now) <= now.timestamp()), minutes, now)
    for cut in range(1, len(tokens)):
        for its_day, its_hour in ((tokens[:cut], tokens[cut:]), (tokens[cut:], tokens[:cut])):
            for minutes in _times_of_day(its_hour, words):
                yield from _on_days(its_day, its_hour, minutes, words, now)


def _on_days(its_day: Tokens, its_hour: Tokens, minutes: int, words: Words, now: datetime) -> Iterator[float]:
    found = list(evenings(its_day, words, now.date()))
    if found and _DAWN <= minutes < _DUSK:
        return
    is_night = found or any(("night", its_hour[cut:]) in words for cut in range(len(its_hour)))
    if not (found or _is_part_of_the_date(its_hour, its_day)):
        found = days_with_an_hour(its_day, words, now.date())
    # Friday's midnight, like its one at night, may be at either end of Friday.
    at_either_end = minutes == 0 or (is_night and minutes < _DAWN)
    for day, each in product(found, (MIDNIGHT + minutes, minutes) if at_either_end else (minutes,)):
        yield on_day_at(day, each, now)


def _holidays(now: datetime, has_zone: bool, tokens: Tokens, words: Words) -> Iterator[Meaning[float | None]]:
    today = now.date()
    if _is_off(tokens, words) or any(matches("until now", tokens, words)):
        yield Meaning(None)
        return
    for rest in chain(after("for?", tokens, words), after("until? in", tokens, words)):
        for seconds in lengths(rest, words):
            yield Meaning(now.timestamp() + seconds)
    for found in matches("for? count", tokens, words):
        yield Meaning(now.timestamp() + found["count"] * DAY, is_guess=True)
    for rest in after("until?", tokens, words):
        for day in days(rest, words, today):
            yield Meaning(on_day_at(day, MIDNIGHT if day == today else NOON, now), is_guess=day == today)
        for found in matches("day", rest, words):
            for day in days((str(found["day"]), "th"), words, today):
                yield Meaning(on_day_at(day, NOON, now), is_guess=True)
        for day in evenings(rest, words, today):
            yield Meaning(on_day_at(day, 20 * 60, now), is_guess=True)
        for moment in moments(rest, words, now):
            yield Meaning(moment, is_guess=not has_zone)
        for found in chain(matches("the? next unit", rest, words), matches("the? unit next", rest, words)):
            if found["unit"] == 7 * DAY:
                yield Meaning(on_day_at(today + timedelta(7 - today.weekday()), NOON, now), is_guess=True)
            yield Meaning(now.timestamp() + found["unit"], is_guess=True)


def is_allowed_holiday(now: float, ends: float | None) -> bool:
    return ends is None or now < ends < now + (LONGEST_HOLIDAY_DAYS + 1) * DAY


def read_holiday(
    text: str, now: float, zone_name: str, words: Words | None = None, foreign: Iterable[Words] = ()
) -> float | None:
    """When it ends, from a length, a day or an hour. A day alone means its noon. None calls it off."""
    zone = zone_named(zone_name)
    meanings = partial(_holidays, datetime.fromtimestamp(now, zone or UTC), zone is not None)
    refusal = Refusal(Reason.UNREADABLE_HOLIDAY, typed=text, limit=LONGEST_HOLIDAY_DAYS)
    is_allowed = partial(is_allowed_holiday, now)
    return settle(text, meanings, is_allowed, words or english_time_words(), foreign, refusal)
