"""Leaderboards and one person's record."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.tables.core.transaction import Person
from data import nights, people, results
from data.records import Standing
from data.results import Tally
from data.store import Db

_MOST_OPPONENTS = 5
_BEST_NIGHTS = 6


class Period(StrEnum):
    THIS_MONTH = "this_month"
    LAST_MONTH = "last_month"
    ALL_TIME = "all_time"
    SEASON = "season"


def _bounds(period: Period, now: float) -> tuple[float, float]:
    """Months are in UTC, since a server has no time zone."""
    first = datetime.fromtimestamp(now, UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    if period is Period.THIS_MONTH:
        return first.timestamp(), now + 1
    return (first - timedelta(1)).replace(day=1).timestamp(), first.timestamp()


def in_period(db: Db, server_id: int, period: Period, now: float) -> dict[int, Standing]:
    """For a month, its games alone, and no rating."""
    overall = people.standings(db, server_id)
    if period is Period.ALL_TIME:
        return overall
    return {
        user_id: Standing(overall[user_id].name, among.games, among.wins, practice.games, practice.wins)
        for user_id, (among, practice) in results.between(db, server_id, *_bounds(period, now)).items()
        if user_id in overall
    }


def season(db: Db, server_id: int, now: float) -> dict[int, tuple[str, int]]:
    """Each person's name, and the points of their best game nights this quarter. The best come first."""
    today = datetime.fromtimestamp(now, UTC)
    first = datetime(today.year, today.month - (today.month - 1) % 3, 1, tzinfo=UTC)
    names, points = {}, defaultdict(list)
    for night in nights.ended_since(db, server_id, first.timestamp()):
        for user_id, guest in night.guests.items():
            if guest.rounds_played:
                names[user_id] = guest.name
                points[user_id].append(guest.points)
    totals = Counter({user_id: sum(sorted(each)[-_BEST_NIGHTS:]) for user_id, each in points.items()})
    return {user_id: (names[user_id], total) for user_id, total in totals.most_common()}


def rankings(standings: Mapping[int, Standing], period: Period) -> tuple[list[int], list[int]]:
    """People's ids, best first: among people, and at tables with computer players."""
    if period is Period.ALL_TIME:
        among = {user_id: (-each.rating, 0) for user_id, each in standings.items() if each.is_rated}
    else:
        among = {user_id: (-each.wins, each.games) for user_id, each in standings.items() if each.games}
    practice = {user_id: -each.computer_wins for user_id, each in standings.items() if each.computer_games}
    return sorted(among, key=among.__getitem__), sorted(practice, key=practice.__getitem__)


def as_named_now(standings: Mapping[int, Standing], present: Sequence[Person]) -> dict[int, Standing]:
    """Namesakes get their usernames too."""
    counts = Counter(each.name.casefold() for each in present)
    return {
        each.id: replace(
            standings[each.id],
            name=f"{each.name} ({each.username})" if counts[each.name.casefold()] > 1 else each.name,
        )
        for each in present
    }


class Record(NamedTuple):
    standing: Standing
    by_kind: dict[str, Tally]
    head_to_head: list[tuple[str, int, int]]
    """An opponent's name, and the games that each won."""


def _standing_from(by_kind: Mapping[str, Tally]) -> Standing:
    among = by_kind.get(results.PEOPLE, Tally(0, 0))
    practice = [each for kind, each in by_kind.items() if kind not in (results.PEOPLE, results.FRIENDLY)]
    return Standing(
        games=among.games,
        wins=among.wins,
        computer_games=sum(each.games for each in practice),
        computer_wins=sum(each.wins for each in practice),
    )


def record_of(db: Db, server_id: int, user_id: int, asker_id: int, game: str | None = None) -> Record:
    """Whoever is asking comes first among the opponents. For one game, its results alone, and no rating."""
    met = results.head_to_head(db, server_id, user_id, game)
    by_kind = results.by_kind(db, server_id, user_id, game)
    shown = sorted(met, key=lambda each: each != asker_id)[:_MOST_OPPONENTS]
    return Record(
        _standing_from(by_kind) if game else people.standing(db, server_id, user_id),
        by_kind,
        [(people.standing(db, server_id, each).name, *met[each]) for each in shown],
    )
