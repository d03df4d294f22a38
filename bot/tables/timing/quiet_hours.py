"""The hours in which a person is left in peace, in their own time zone. All times here are Unix time."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta, tzinfo
from itertools import count

from bot.tables.core.time_zones import zone_named
from data.records import Preferences


def _spells(zone: tzinfo, hours: tuple[int, ...], since: float) -> Iterator[tuple[float, float]]:
    """Each night's beginning and end, for ever, from the first that ends after `since`."""
    begins, ends = hours
    today = datetime.combine(datetime.fromtimestamp(since, zone), time(), zone)
    for day in count(-1):
        # Adding to a local time moves its wall clock, so the hours hold on the night that clocks change.
        start, end = (
            today + timedelta(day, minutes=each) for each in (begins, begins + (ends - begins) % 1440)
        )
        if end.timestamp() > max(since, start.timestamp()):
            yield start.timestamp(), end.timestamp()


def _spells_of(wants: Preferences, since: float) -> Iterator[tuple[float, float]]:
    zone = zone_named(wants.time_zone) if wants.quiet_hours else None
    return _spells(zone, wants.quiet_hours, since) if zone else iter(())


def end_of_quiet(wants: Preferences, when: float) -> float | None:
    """None unless that time is in their quiet hours."""
    spell = next(_spells_of(wants, when), None)
    return spell[1] if spell and spell[0] <= when else None


def waking_time(wants: Preferences, start: float, seconds: float) -> float:
    """How many of those seconds are outside their quiet hours."""
    end = start + seconds
    for begins, ends in _spells_of(wants, start):
        if end <= begins:
            break
        seconds -= min(ends, end) - max(begins, start)
    return seconds


def after_waking_time(wants: Preferences, start: float, seconds: float) -> float:
    """When that many seconds will have passed outside their quiet hours."""
    for begins, ends in _spells_of(wants, start):
        if start + seconds <= begins:
            break
        start, seconds = ends, seconds - max(begins - start, 0)
    return start + seconds
