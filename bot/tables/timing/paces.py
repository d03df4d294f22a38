"""How long a turn may take at each pace."""

from typing import NamedTuple

from bot.tables.core.clock import DAY, HOUR, MINUTE
from data.records import Pace


class Limit(NamedTuple):
    length: float
    warning: float
    """How long before the end to say so, if at all."""


TURN_LIMITS = {
    Pace.HALF_MINUTE: Limit(30, 0),
    Pace.LIVE: Limit(2 * MINUTE, 30),
    Pace.QUARTER_HOUR: Limit(15 * MINUTE, 3 * MINUTE),
    Pace.FOUR_HOURS: Limit(4 * HOUR, HOUR),
    Pace.RELAXED: Limit(DAY, 6 * HOUR),
    Pace.THREE_DAYS: Limit(3 * DAY, 12 * HOUR),
}


def is_slow(pace: Pace) -> bool:
    """Whether people come and go between turns."""
    return pace not in (Pace.HALF_MINUTE, Pace.LIVE)
