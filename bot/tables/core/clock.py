"""The clock that every deadline is read against."""

from collections.abc import Callable

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NOTICEABLE = 10
"""A time on screen is corrected once it is wrong by this many seconds."""
_LONGEST_GAP = 2.0


class Clock:
    """Seconds of service: it runs only while it is being ticked.

    So a restart, a lost gateway or a suspended machine counts against nobody,
    and no stored deadline has to be rewritten afterwards.
    """

    def __init__(self, wall: Callable[[], float]) -> None:
        self.wall = wall
        """Unix time."""
        self._reading = 0.0
        self._ticked_on: float | None = None
        self._downtime = 0.0

    def resume_from(self, reading: float) -> None:
        self._reading, self._ticked_on = reading, None

    def now(self) -> float:
        if self._ticked_on is None:
            return self._reading
        return self._reading + min(max(self.wall() - self._ticked_on, 0), _LONGEST_GAP)

    def tick(self) -> None:
        self._reading, self._ticked_on = self.now(), self.wall()

    def downtime(self) -> float:
        """How far it is behind the calendar. The answer stays the same until it is noticeably wrong."""
        behind = self.wall() - self.now()
        if abs(behind - self._downtime) > NOTICEABLE:
            self._downtime = behind
        return self._downtime

    def as_wall(self, reading: float) -> float:
        return self.wall() + reading - self.now()
