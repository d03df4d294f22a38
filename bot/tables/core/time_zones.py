"""Time zones as they are stored: by an IANA name, or as an offset such as UTC+5:30."""

import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?: ?:? ?([03]0|45))?")
USUAL_ZONES = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver", "America/Phoenix"),
    *("America/Chicago", "America/Mexico_City", "America/New_York", "America/Bogota", "America/Halifax"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Paris", "Africa/Lagos", "Europe/Athens"),
    *("Africa/Johannesburg", "Europe/Istanbul", "Asia/Dubai", "Asia/Kolkata", "Asia/Bangkok"),
    *("Asia/Singapore", "Asia/Tokyo", "Australia/Brisbane", "Australia/Sydney", "Pacific/Auckland"),
)


def zone_named(name: str) -> tzinfo | None:
    if offset := OFFSET.fullmatch(name.lower()):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    with suppress(KeyError, ValueError):
        return ZoneInfo(name)
    return None
