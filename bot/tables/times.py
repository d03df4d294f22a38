"""Reading time zones, hours of the day and holidays as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.tables.clock import DAY
from bot.tables.refusal import Reason, Refusal

LONGEST_QUIET_HOURS = 12
LONGEST_HOLIDAY_DAYS = 30
_LONGEST_TEXT = 60
_OFF = ("off", "none", "no", "never", "now", "0")
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?([03]0|45))?")
_HOUR = r"(\d{1,2})(?:[:.h]?([0-5]\d))? ?(am|pm|h)?"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:_LONGEST_TEXT]).casefold()
    bare = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return " ".join(re.sub(r"[‐-―−]", "-", bare).replace("_", " ").split())


@cache
def zone_names() -> dict[str, str]:
    """By their plain form. Abbreviations such as CST are left out: each stands for several zones."""
    return {
        _plain(name): name for name in sorted(available_timezones()) if name.partition("/")[0] in _REGIONS
    }


def zones_like(text: str) -> list[str]:
    return [name for key, name in zone_names().items() if _plain(text) in key]


def zone_named(name: str) -> tzinfo | None:
    """For a name that `read_zone` gave."""
    if offset := _OFFSET.fullmatch(name.lower()):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    with suppress(KeyError, ValueError):
        return ZoneInfo(name)
    return None


def read_zone(text: str) -> str:
    """From its name, its city, or an offset such as UTC+2."""
    plain = _plain(text)
    if plain in ("utc", "gmt"):
        return "UTC"
    if (offset := _OFFSET.fullmatch(plain)) and int(offset[2]) <= 14:
        return f"UTC{offset[1]}{int(offset[2])}" + (f":{offset[3]}" if offset[3] else "")
    fits = [name for key, name in zone_names().items() if plain in (key, key.rpartition("/")[2])]
    # A city can have an old name and a new one for the same zone.
    rules = {
        tuple(datetime(2026, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7))
        for name in fits
    }
    if len(rules) != 1:
        raise Refusal(Reason.UNKNOWN_TIME_ZONE, typed=text)
    return fits[0]


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    is_twelve_hour = half in ("am", "pm")
    if int(hour) > (12 if is_twelve_hour else 24):
        raise ValueError(hour)
    hours = int(hour) % 12 + 12 * (half == "pm") if is_twelve_hour else int(hour) % 24
    return 60 * hours + int(minute or 0)


def read_quiet_hours(text: str) -> tuple[int, ...]:
    """Such as "22-7" or "10pm to 6:30am"."""
    plain = _plain(text).replace("midnight", "0").replace("noon", "12pm")
    if plain in _OFF:
        return ()
    found = re.fullmatch(
        rf"(?:from )?{_HOUR} ?(?:-|to|till|until) ?{_HOUR}", re.sub(r"([ap])\.m\.?", r"\1m", plain)
    )
    with suppress(ValueError):
        if found:
            begins, ends = _minutes(*found.group(1, 2, 3)), _minutes(*found.group(4, 5, 6))
            if 0 < (ends - begins) % 1440 <= 60 * LONGEST_QUIET_HOURS:
                return begins, ends
    raise Refusal(Reason.UNREADABLE_HOURS, typed=text, limit=LONGEST_QUIET_HOURS)


def _starting_with(start: str, words: tuple[str, ...]) -> int | None:
    return next(
        (index for index, word in enumerate(words) if len(start) >= 3 and word.startswith(start)), None
    )


def _day(plain: str, today: date) -> date | None:
    """Raises ValueError for an impossible day. 3/4 is left unread, since it could be either month."""
    if plain == "tomorrow":
        return today + timedelta(1)
    if (weekday := _starting_with(plain, _WEEKDAYS)) is not None:
        return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    if found := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", plain):
        return date(*map(int, found.groups()))
    day = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
    found = re.fullmatch(rf"{day} (?P<month>[a-z]+)", plain) or re.fullmatch(
        rf"(?P<month>[a-z]+) {day}", plain
    )
    if found and (month := _starting_with(found["month"], _MONTHS)) is not None:
        return date(
            today.year + ((month + 1, int(found["day"])) < (today.month, today.day)),
            month + 1,
            int(found["day"]),
        )
    return None


def read_holiday(text: str, now: float, zone_name: str) -> float | None:
    """When it ends, from a length such as "10 days", or from a day, at noon. None calls it off."""
    plain, zone = re.sub(r"^(until|till|for) ", "", _plain(text)), zone_named(zone_name) or UTC
    if plain in _OFF:
        return None
    ends = None
    if length := re.fullmatch(r"(\d{1,3}|a) ?(d|days?|w|weeks?)?", plain):
        days = (1 if length[1] == "a" else int(length[1])) * (7 if (length[2] or "d")[0] == "w" else 1)
        ends = now + days * DAY
    else:
        with suppress(ValueError):
            if day := _day(plain, datetime.fromtimestamp(now, zone).date()):
                ends = datetime.combine(day, time(12), zone).timestamp()
    if ends is None or not now < ends < now + (LONGEST_HOLIDAY_DAYS + 1) * DAY:
        raise Refusal(Reason.UNREADABLE_HOLIDAY, typed=text, limit=LONGEST_HOLIDAY_DAYS)
    return ends
