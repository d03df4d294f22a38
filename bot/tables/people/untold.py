"""What has happened to a person's marbles and cards, kept until they next choose a play."""

from bot.tables.core.die import has_die
from data.records import PlayedBy, Seat, Table, Untold
from engine import Colour, Move, Rank

_MOST_KEPT = 12


def _touches(move: Move, colour: Colour) -> bool:
    """Whether it hits one of that colour's marbles, or is another player's move of one."""
    steps = move.play.steps if move.play else ()
    is_hit = any(step.hit and step.hit.colour == colour for step in steps)
    return is_hit or (move.colour != colour and any(step.colour == colour for step in steps))


def note_turn(table: Table, *, forgetting: bool) -> None:
    """After a turn. With `forgetting`, the oldest of the recent ones is about to be dropped."""
    latest = table.recent[-1]
    if latest.by is PlayedBy.PERSON:
        seat = table.seat(latest.move.colour)
        seat.untold, seat.passed_for_them, seat.received = (), None, None
    turn, oldest = table.recent_turns[0]
    have_looked = {each.move.colour for each in table.recent if each.by is PlayedBy.PERSON}
    for seat in table.people if forgetting else ():
        is_moved_for_them = has_die(table) and oldest.move.colour == seat.colour and oldest.move.play
        if seat.colour not in have_looked and (is_moved_for_them or _touches(oldest.move, seat.colour)):
            kept = [*seat.untold, Untold(turn, oldest)]
            if len(kept) > _MOST_KEPT:
                # The oldest goes, but a forced move of their own before any hit.
                kept.remove(min(kept, key=lambda each: _touches(each.played.move, seat.colour)))
            seat.untold = tuple(kept)


def moves(table: Table, seat: Seat, since_turn: int) -> list[Untold]:
    """Those that touched the seat's marbles, oldest first."""
    recent = (Untold(*each) for each in table.recent_turns if _touches(each[1].move, seat.colour))
    return [each for each in (*seat.untold, *recent) if each.turn >= since_turn]


def note_passed(seat: Seat, for_them: Rank | None) -> None:
    seat.passed_for_them, seat.received = for_them, None


def note_received(seat: Seat, rank: Rank) -> None:
    seat.received = rank
