"""What the clock does to a night: the reminder, seating each round, and the end."""

import random
import secrets
from dataclasses import replace
from enum import Enum, auto

from bot.tables.core.clock import HOUR, MINUTE
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import lobby
from bot.tables.nights import planning, record, scoring, seating
from bot.tables.people import lobby_seats
from bot.tables.play import turns
from bot.tables.timing.quiet_hours import end_of_quiet
from data import nights, people, servers, tables
from data.night_records import COMPUTER, Night, Phase, Topic
from data.records import NightRound, Seat, Table, Venue
from data.store import Db
from engine import Board

LATEST_START = HOUR
_TIME_TO_ANSWER = 3 * MINUTE
_MENTIONS_A_LETTER = 48


class Threads(Enum):
    """How far delivery has got with the next round's threads."""

    UNCHECKED = auto()
    OPEN = auto()
    REFUSED = auto()


def is_time_to_seat(night: Night, now: float, wall: float) -> bool:
    if len(night.here) < 2 or night.round_number == night.rounds:
        return False
    if night.phase is Phase.PLANNED:
        return 0 <= wall - night.starts_on <= LATEST_START and not _owes_reminder(night, now, wall)
    return night.phase is Phase.BREAK and now >= night.phase_ends_at


def _owes_reminder(night: Night, now: float, wall: float) -> bool:
    """One is owed again at the start if the bot has been down for a while since, when taps on it failed."""
    if not night.is_reminded:
        return wall >= night.starts_on - record.REMINDER
    downtime = (wall - night.starts_on) - (now - night.phase_ends_at)
    return wall >= night.starts_on and downtime > _TIME_TO_ANSWER and len(night.here) < len(night.guests)


def free_threads(db: Db, night: Night) -> list[int]:
    """Without any that has been deleted or locked, or in which somebody has opened a game of their own."""
    kept = (each for each in night.thread_ids if each not in night.lost_thread_ids)
    return [each for each in kept if not tables.open_in_channel(db, each)]


def threads_lacking(db: Db, night: Night) -> int:
    if servers.is_removed(db, night.venue.server_id):
        return 0
    return max(seating.tables_for(len(night.here)) - len(free_threads(db, night)), 0)


def advance(txn: Transaction, night_id: int, threads: Threads) -> list[Table]:
    """Take the step that is due, if any. Returns a new round's tables, to be stored and dealt with it."""
    night, seated = nights.get(txn.db, night_id), []
    if night is None:
        nights.set_aside(txn.db, night_id, txn.wall)
        return []
    if night.phase is Phase.UNDATED and txn.wall >= night.starts_on:
        nights.delete(txn.db, night_id)
        return []
    if night.phase is Phase.ROUND:
        night.playing = [each for each in night.playing if tables.get(txn.db, each)]
        scoring.close_round(night, txn)
    elif night.ended_on is not None or night.phase is Phase.UNDATED:
        return []
    elif servers.is_removed(txn.db, night.venue.server_id):
        night.weekly = False
        planning.end(night, txn, Phase.FINISHED if night.round_number else Phase.CANCELLED)
    elif is_time_to_seat(night, txn.now, txn.wall):
        if threads is Threads.REFUSED or (threads is Threads.OPEN and not threads_lacking(txn.db, night)):
            seated = _seat(night, txn)
    elif night.phase is Phase.PLANNED:
        _before_the_start(night, txn)
    elif txn.now >= night.phase_ends_at:
        planning.end(night, txn, Phase.FINISHED)
    record.save(txn, night)
    return seated


def _before_the_start(night: Night, txn: Transaction) -> None:
    if txn.wall - night.starts_on > LATEST_START:
        planning.end(night, txn, Phase.MISSED)
    elif _owes_reminder(night, txn.now, txn.wall):
        _remind(night, txn)
    elif txn.wall >= night.starts_on:
        planning.end(night, txn, Phase.TOO_FEW)


def _remind(night: Night, txn: Transaction) -> None:
    night.is_reminded, night.letters = True, []
    night.post_digest = ""  # So that a post that has been deleted is back for the start.
    awaited = {key: people.preferences(txn.db, key) for key, each in night.guests.items() if not each.is_here}
    if awaited:
        # The reminder is late only after downtime, which must not cost anybody their seat.
        night.starts_on = max(night.starts_on, txn.wall + _TIME_TO_ANSWER)
    night.phase_ends_at = txn.now + (night.starts_on - txn.wall)
    for silent in (False, True):
        group = [key for key, wants in awaited.items() if bool(end_of_quiet(wants, txn.wall)) is silent]
        for first in range(0, len(group), _MENTIONS_A_LETTER):
            record.write_letter(
                night, Topic.REMINDER, group[first : first + _MENTIONS_A_LETTER], silent=silent
            )


def _seat(night: Night, txn: Transaction) -> list[Table]:
    ranked = night.here
    random.Random(night.id).shuffle(ranked)
    ranked.sort(key=lambda each: scoring.merit(night.guests[each]), reverse=True)
    night.phase, night.phase_ends_at = Phase.ROUND, txn.now + night.minutes * MINUTE
    night.round_number += 1
    night.letters, night.returning = [], []
    free = free_threads(txn.db, night)
    night.lost_thread_ids += [
        each for each in night.thread_ids if each not in (*free, *night.lost_thread_ids)
    ]
    night.thread_ids = free
    threads = iter(free)
    seated = [_table(night, txn, each, next(threads, None)) for each in seating.arrange(ranked, night.guests)]
    night.playing, night.tables_seated = [each.id for each in seated], len(seated)
    return seated


def _venue(night: Night, table_id: int, thread_id: int | None) -> Venue:
    """A table for which Discord gave no thread is played by DM."""
    return replace(night.venue, channel_id=thread_id) if thread_id else lobby.venue_by_dm(table_id)


def _table(night: Night, txn: Transaction, user_ids: list[int], thread_id: int | None) -> Table:
    table_id, seated = lobby.new_table_id(), [each for each in user_ids if each != COMPUTER]
    table = Table(
        table_id,
        _venue(night, table_id, thread_id),
        night.options,
        secrets.token_hex(16),
        seated[0],
        txn.now,
        night=NightRound(night.id, night.phase_ends_at),
    )
    for index, (user_id, colour) in enumerate(zip(user_ids, Board.CROSS.colours, strict=True)):
        seat = Seat(level=night.options.level)
        if guest := night.guests.get(user_id):
            guest.rounds_played += 1
            guest.partners.append(user_ids[index - 2])
            seat = lobby.seat_for(table, txn, Person(user_id, guest.name))
        lobby_seats.add(table, replace(seat, colour_wish=colour))
    if thread_id:
        record.write_letter(night, Topic.SEATS, seated, channel_id=thread_id)
    return table


def deal(table: Table, txn: Transaction) -> None:
    turns.deal(table, txn, lobby_seats.rules_for(table.options, table.seats))
