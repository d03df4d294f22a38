"""When a game night starts, as its organiser types it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

from bot.tables.core.clock import DAY, MINUTE
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import zone_named
from bot.tables.parsing.phrases import Tokens, Words, matches, tokens_of
from bot.tables.parsing.time_forms import days, evenings, lengths
from bot.tables.parsing.times import Meaning, after, moments, on_day_at, settle

FURTHEST_DAYS = 60
TIME_TO_GATHER = 5 * MINUTE
"""What "now" means, since nobody has joined yet."""
_EVENING_HOURS = (19, 20, 21)


def _from_now(now: float, tokens: Tokens, words: Words) -> Iterator[float]:
    if any(matches("now", tokens, words)):
        yield now + TIME_TO_GATHER
    for rest in after("in", tokens, words):
        # Here a lone m is minutes, where a holiday's could be months.
        length = tuple("min" if each == "m" else each for each in rest)
        yield from (now + seconds for seconds in lengths(length, words))


def _starts(now: datetime, tokens: Tokens, words: Words) -> Iterator[Meaning[float]]:
    wall = now.timestamp()
    if certain := list(_from_now(wall, tokens, words)):
        yield from map(Meaning, certain)
        return
    ahead = [each for each in moments(tokens, words, now) if each > wall]
    yield from map(Meaning, ahead)
    guesses = []
    if not ahead:
        guesses += [wall + seconds for seconds in lengths(tokens, words)]
    if not ahead and "." not in tokens:
        # The 8 of "Friday 8", and the 20 of "in 20".
        guesses += [*moments((*tokens, "h"), words, now), *_from_now(wall, (*tokens, "min"), words)]
    # Even with an hour ahead, since "20.01" is a date too.
    for day in (*days(tokens, words, now.date()), *evenings(tokens, words, now.date())):
        guesses += [on_day_at(day, 60 * hour, now) for hour in _EVENING_HOURS]
    yield from (Meaning(each, is_guess=True) for each in guesses if is_allowed_start(wall, each))


def is_allowed_start(now: float, start: float) -> bool:
    return now < start <= now + FURTHEST_DAYS * DAY


def needs_zone(text: str, words: Words) -> bool:
    return not any(_from_now(0, tokens_of(text), words))


def read_start(text: str, now: float, zone_name: str, words: Words, foreign: Iterable[Words] = ()) -> float:
    """In Unix time, from "now", "in 20 minutes" or "Friday 8pm"."""
    meanings = partial(_starts, datetime.fromtimestamp(now, zone_named(zone_name) or UTC))
    refusal = Refusal(Reason.UNREADABLE_START, typed=text, limit=FURTHEST_DAYS)
    return settle(text, meanings, partial(is_allowed_start, now), words, foreign, refusal)
