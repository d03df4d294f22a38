"""A person's tries: which one is meant, saving a choice, and how the days have gone."""

from collections.abc import Collection
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from bot.tables.core.transaction import Person
from data import daily, people
from data.daily import Try
from data.records import Participant, Table
from data.store import Db

_DAYS_COMPARED = 7


class Form(NamedTuple):
    streak: int
    lately: int
    """The mean of the latest scores."""
    before: int | None
    """The mean of as many before those."""
    days: int
    """How many are in each mean."""


def current(db: Db, user_id: int, today: int) -> Try | None:
    """Today's or, until that is begun, one from yesterday that is unfinished."""
    if found := daily.try_of(db, user_id, today):
        return found
    found = daily.try_of(db, user_id, today - 1)
    return found if found and found.score is None else None


def save_choice(db: Db, person: Person, server_id: int | None, before: Try, after: Try) -> None:
    """Of two taps on one turn, the first counts."""
    if daily.advance(db, person.id, before, after) and server_id:
        daily.note_player(db, server_id, after.day, person.id, person.name)


def as_seen_by(db: Db, table: Table, person: Person) -> Table:
    """With their name and preferences of the moment, which a try doesn't store."""
    own, computer = table.seats
    own = replace(own, name=person.name, preferences=people.preferences(db, person.id))
    player = Participant(person.id, person.name, own.colour, from_the_deal=True)
    return replace(table, seats=[own, computer], participants=[player])


def streak(days: Collection[int], today: int) -> int:
    """A day that is still going on doesn't break it."""
    last = day = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day


def form(db: Db, user_id: int, today: int) -> Form | None:
    by_day = daily.scores(db, user_id)
    if not by_day:
        return None
    scores, days = list(by_day.values()), min(max(len(by_day) // 2, 1), _DAYS_COMPARED)
    before = scores[days : 2 * days]
    return Form(
        streak(by_day, today), round(fmean(scores[:days])), round(fmean(before)) if before else None, days
    )
