"""Ending a game before anybody has won."""

from enum import StrEnum

from bot.tables.core.clock import DAY
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import hosts
from bot.tables.people import news, presence
from bot.tables.play import turns
from bot.tables.results import ratings
from data.records import Ending, Pause, Status, Table

VOTE_LASTS = DAY
DESERTED_AFTER = DAY


class Way(StrEnum):
    """What a person's yes does."""

    END = "end"
    RESIGN = "resign"
    VOTE = "vote"


def _voters(table: Table) -> set[int | None]:
    return {seat.user_id for seat in table.people if not seat.away}


def votes_needed(table: Table) -> int:
    return len(_voters(table)) // 2 + 1


def votes(table: Table, now: float) -> set[int]:
    voters = _voters(table)
    return {voter for voter, when in table.end_votes.items() if voter in voters and now - when < VOTE_LASTS}


def _is_deserted(table: Table, now: float) -> bool:
    """Then anyone may free the channel."""
    if table.status is Status.LOBBY:
        is_expecting = hosts.is_expecting_guests(table, now)
        present = [seat for seat in (*table.people, table.standing_host) if seat]
        return not is_expecting and all(presence.is_silent(table, seat, now) for seat in present)
    if any(seat.holiday_ends_at is not None for seat in table.people):
        return False
    return table.pause is Pause.ALL_AWAY and now - table.turn_began_at >= DESERTED_AFTER


def _rating_at_stake(table: Table, person: Person) -> bool:
    seat = table.seat_of(person.id)
    if seat is None or table.game is None or not ratings.is_rated(table):
        return False
    side = table.dealt.position.side(seat.colour)
    seated = [each for each in table.participants if each.left_at is None]
    return all(each.has_played for each in seated if each.from_the_deal) and any(
        each.has_played and each.colour not in side and not table.seat(each.colour).away for each in seated
    )


def way_to_end(table: Table, person: Person, now: float) -> Way:
    """The most that this person can do. Refuses outsiders."""
    if table.status is Status.ENDED:
        raise Refusal(Reason.TABLE_CLOSED)
    if table.seat_of(person.id) is None:
        if person.moderator or person.id == table.host_id or _is_deserted(table, now):
            return Way.END
        raise Refusal(Reason.MAY_NOT_END)
    if table.night:
        raise Refusal(Reason.NIGHT_KEEPS_TIME)
    if 2 * len(votes(table, now) | {person.id}) > len(_voters(table) | {person.id}):
        return Way.END
    if not hosts.may_host(table, person, now):
        return Way.VOTE
    return Way.RESIGN if _rating_at_stake(table, person) else Way.END


def can_end_now(table: Table, person: Person, now: float) -> bool:
    """Whether this person's yes would end the game rather than count as a vote. Refuses outsiders."""
    return way_to_end(table, person, now) is not Way.VOTE


def end_or_vote(table: Table, txn: Transaction, person: Person) -> None:
    way, seat = way_to_end(table, person, txn.now), table.seat_of(person.id)
    if way is Way.VOTE:
        vote(table, txn, person)
        return
    if way is Way.RESIGN and seat:
        turns.resign(table, txn, seat)
    else:
        turns.end(table, txn, Ending.STOPPED)
    news.alert_the_others(table, txn, person.id)


def vote(table: Table, txn: Transaction, person: Person) -> None:
    seat = table.seat_of(person.id)
    if table.status is Status.ENDED or seat is None:
        raise Refusal(Reason.TABLE_CLOSED if seat else Reason.MAY_NOT_END)
    presence.come_back(table, txn, seat)
    # One alert for a round of voting.
    if not votes(table, txn.now):
        news.alert_the_others(table, txn, person.id)
    table.end_votes[person.id] = txn.now
    count_votes(table, txn, person.id)


def confirm(table: Table, txn: Transaction, person: Person, agreed: Way) -> bool:
    """Do what they agreed to.

    False, with nothing done, if it would now be a resignation and they weren't told.
    """
    if agreed is Way.VOTE:
        vote(table, txn, person)
    elif agreed is Way.END and way_to_end(table, person, txn.now) is Way.RESIGN:
        return False
    else:
        end_or_vote(table, txn, person)
    return True


def count_votes(table: Table, txn: Transaction, voter_id: int | None = None) -> None:
    """After a vote, and after any change, since a voter who leaves or goes away changes the majority."""
    table.end_votes = {voter: when for voter, when in table.end_votes.items() if txn.now < when + VOTE_LASTS}
    if len(votes(table, txn.now)) >= votes_needed(table):
        turns.end(table, txn, Ending.STOPPED)
        news.alert_the_others(table, txn, voter_id)


def drop_leavers_votes(table: Table, txn: Transaction) -> None:
    table.end_votes = {voter: when for voter, when in table.end_votes.items() if table.seat_of(voter)}


def drop_votes(table: Table, txn: Transaction) -> None:
    table.end_votes.clear()
