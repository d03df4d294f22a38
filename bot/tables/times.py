"""The released names for reading times. The product uses `parsing` and `time_zones`."""

from bot.compat.times import zone_names, zones_like
from bot.tables.parsing.times import (
    LONGEST_HOLIDAY_DAYS,
    LONGEST_QUIET_HOURS,
    read_holiday,
    read_quiet_hours,
)
from bot.tables.parsing.zones import read_zone
from bot.tables.time_zones import zone_named

__all__ = [
    "LONGEST_HOLIDAY_DAYS",
    "LONGEST_QUIET_HOURS",
    "read_holiday",
    "read_quiet_hours",
    "read_zone",
    "zone_named",
    "zone_names",
    "zones_like",
]
