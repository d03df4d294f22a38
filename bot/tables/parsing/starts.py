"""When a game night starts, as its organiser types it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

from bot.tables.core.clock import DAY, MINUTE
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.time_zones import zone_named
from bot.tables.parsing.phrases import Tokens, Words, matches, tokens_of
from bot.tables.parsing.time_forms import days, lengths
from bot.tables.parsing.times import Meaning, after, moments, on_day_at, settle

FURTHEST_DAYS = 60
TIME_TO_GATHER = 5 * MINUTE
"""What "now" means, since nobody has joined yet."""
_EVENING_HOURS = (19, 20, 21)


def _from_now(now: float, tokens: Tokens, words: Words) -> Iterator[float]:
    if any(matches("now", tokens, words)):
        yield now + TIME_TO_GATHER
    for rest in after("in", tokens, words):
        yield from (now + seconds for seconds in lengths(rest, words))


def _starts(now: datetime, tokens: Tokens, words: Words) -> Iterator[Meaning[float]]:
    wall = now.timestamp()
    if certain := list(_from_now(wall, tokens, words)):
        yield from map(Meaning, certain)
        return
    ahead = [each for each in moments(tokens, words, now) if each > wall]

    yield from map(Meaning, ahead)
    if not ahead:
        yield from (Meaning(wall + seconds, is_guess=True) for seconds in lengths(tokens, words))
        for day in days(tokens, words, now.date()):
            yield from (Meaning(on_day_at(day, 60 * hour, now), is_guess=True) for hour in _EVENING_HOURS)


def is_allowed_start(now: float, start: float) -> bool:
    return now < start <= now + FURTHEST_DAYS * DAY


def needs_zone(text: str, words: Words) -> bool:
    return not any(_from_now(0, tokens_of(text), words))


def read_start(text: str, now: float, zone_name: str, words: Words, foreign: Iterable[Words] = ()) -> float:
    """In Unix time, from "now", "in 20 minutes" or "Friday 8pm"."""
    meanings = partial(_starts, datetime.fromtimestamp(now, zone_named(zone_name) or UTC))
    refusal = Refusal(Reason.UNREADABLE_START, typed=text, limit=FURTHEST_DAYS)
    return settle(text, meanings, partial(is_allowed_start, now), words, foreign, refusal)
