"""A night's listeners at its tables: the round's clock, who has dropped out, and the points."""

from dataclasses import replace

from bot.tables.core.transaction import Transaction
from bot.tables.nights import record
from bot.tables.play import turns
from bot.tables.timing import alerts, round_clock, turn_clock
from data import nights
from data.night_records import Guest, Night, Phase
from data.records import Call, Ending, Table
from engine import Colour
from engine.board import at_home

FOR_A_MARBLE, FOR_A_WIN = 2, 10


def standings(night: Night) -> list[tuple[int, Guest]]:
    """Those who have been seated, the best first, each with a place. Those who are level share one."""
    played = sorted((each for each in night.guests.values() if each.rounds_played), key=merit, reverse=True)
    merits = [merit(each) for each in played]
    return [(merits.index(merit(each)) + 1, each) for each in played]


def merit(guest: Guest) -> tuple[int, int]:
    return guest.points, guest.progress


def side_score(table: Table, colour: Colour) -> tuple[int, int]:
    """Points, and the progress that settles a tie."""
    position = table.dealt.position
    marbles = [(each, place) for each in position.side(colour) for place in position.marbles[each]]
    home = sum(at_home(place) for _, place in marbles)
    points = FOR_A_MARBLE * home + FOR_A_WIN * (colour in position.winners)
    return points, sum(position.rules.shape.progress(*marble) for marble in marbles)


def _dropped_out(table: Table) -> frozenset[Colour]:
    return frozenset(seat.colour for seat in table.seats if not turn_clock.is_present(seat))


def keep_time(table: Table, txn: Transaction) -> None:
    """After any change. Coming back restores no points, or letting the computer play could pay."""
    if (before := table.night) is None:
        return
    table.night = after = replace(
        before,
        unscored=before.unscored | _dropped_out(table),
        is_warned=txn.now >= before.ends_at - round_clock.WARNING,
        is_time_up=txn.now >= before.ends_at,
    )
    if txn.now >= table.turn_began_at + round_clock.TIME_TO_REACH:
        for wait in round_clock.unreached(table):
            wait.spent = 0
    if not any(map(turn_clock.is_present, table.people)):
        turns.end(table, txn, Ending.ABANDONED)
    elif round_clock.is_over(table, txn.now):
        turns.end(table, txn, Ending.TIME_UP)
    elif after.is_warned != before.is_warned:
        alerts.ask_for_post(table, Call.TURN)


def score(table: Table, txn: Transaction) -> None:
    """In the transaction that ends the game, so that no score is lost or counted twice."""
    night = nights.get(txn.db, table.night.night_id) if table.night else None
    if table.night is None or night is None or table.id not in night.playing:
        return
    for player in table.participants:
        if not (player.from_the_deal and (guest := night.guests.get(player.user_id))):
            continue
        seat = table.seat_of(player.user_id)
        if seat is None or seat.away or (seat.missed and not player.has_played):
            # Unless they have asked for the next round since.
            guest.is_here &= player.user_id in night.returning
        elif player.colour not in table.night.unscored:
            points, progress = side_score(table, player.colour)
            guest.points += points
            guest.progress += progress
    night.playing.remove(table.id)
    close_round(night, txn)
    record.save(txn, night)


def close_round(night: Night, txn: Transaction) -> None:
    if night.phase is Phase.ROUND and not night.playing:
        is_last = night.round_number == night.rounds
        night.phase, night.phase_ends_at = Phase.BREAK, txn.now + (0 if is_last else record.BREAK)
