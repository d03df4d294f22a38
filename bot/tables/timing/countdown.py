"""Counting one person's time. It runs once they are alerted, while the bot is up and they are awake.

A `now` is on the bot's clock and a `wall` in Unix time. The two drift apart only in downtime, after which
every wait is counted at once, so the seconds since a count can be taken to have followed it directly.
"""

from bot.tables.timing.quiet_hours import after_waking_time, end_of_quiet, waking_time
from data.records import Alert, Preferences, Wait

_ROUNDING = 0.001


def _hours(wait: Wait) -> Preferences:
    return wait.hours if wait.sleeps else Preferences()


def spent(wait: Wait, now: float) -> float:
    if wait.spent is None:
        return 0
    return wait.spent + waking_time(_hours(wait), wait.counted_on, max(now - wait.counted_at, 0))


def _when_left(wait: Wait, left: float, now: float, wall: float) -> float | None:
    """When they will be down to that many seconds. None if they already are."""
    to_go = (wait.length or 0) - left - spent(wait, now)
    return after_waking_time(_hours(wait), wall, to_go) if to_go > _ROUNDING else None


def deadline(wait: Wait, now: float, wall: float) -> float | None:
    """In Unix time, and never earlier than it has been. If they are yet to be alerted, as if that is now."""
    if wait.length is None:
        return None
    return max(wait.not_before, _when_left(wait, 0, now, wall) or wait.not_before or wall)


def count(wait: Wait, now: float, wall: float) -> None:
    """Called before anything changes, so that time which has gone is never counted under a new setting."""
    if not wait.not_before and (ends := ends_at(wait)) is not None:
        # An earlier release moved its deadlines by all downtime, even in quiet hours, and showed them so.
        wait.not_before = wall + ends - now
    if wait.spent is not None:
        wait.spent = spent(wait, now)
    wait.counted_at, wait.counted_on = now, wall
    wait.not_before = deadline(wait, now, wall) or wait.not_before


def is_asleep(wait: Wait, wall: float) -> bool:
    return end_of_quiet(_hours(wait), wall) is not None


def note_alerted(wait: Wait) -> None:
    wait.alert, wait.spent = Alert.GIVEN, wait.spent or 0


def _on_the_clock(wait: Wait, wall: float) -> float:
    return wait.counted_at + (wall - wait.counted_on)


def ends_at(wait: Wait) -> float | None:
    """This and the next two are on the bot's clock, supposing that it stays up."""
    ends = deadline(wait, wait.counted_at, wait.counted_on)
    return None if ends is None or wait.spent is None else _on_the_clock(wait, ends)


def reminder_at(wait: Wait) -> float | None:
    if wait.reminded or wait.spent is None or not (wait.length and wait.warning):
        return None
    return _on_the_clock(
        wait, _when_left(wait, wait.warning, wait.counted_at, wait.counted_on) or wait.counted_on
    )


def held_until(wait: Wait) -> float | None:
    if wait.alert is not Alert.OWED:
        return None
    return _on_the_clock(wait, end_of_quiet(_hours(wait), wait.counted_on) or wait.counted_on)


def is_over(wait: Wait | None, now: float) -> bool:
    ends = ends_at(wait) if wait else None
    return ends is not None and ends <= now
