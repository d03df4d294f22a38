"""Giving out colours: wishes first, earliest first, then the default seats."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from data.records import Options, Seat
from engine import Board, Colour, Rules
from engine.game import seating_problem

TEAM_SIZES = (4, 6)


def team_of(board: Board, colour: Colour) -> int:
    return colour % (board // 2)


def capacity(options: Options) -> int:
    return int(options.board or Board.STAR)


def rules_for(options: Options, seats: Sequence[Seat]) -> Rules:
    """The rules that these seats would play by, were the game to start now."""
    needs_star = len(seats) > Board.CROSS or any(
        seat.colour_wish not in (None, *Board.CROSS.colours) for seat in seats
    )
    board = options.board or (Board.STAR if needs_star else Board.CROSS)
    teams = options.teams is not False and len(seats) in TEAM_SIZES
    return Rules(board, teams, options.shortcut, options.draw, options.house)


def wish_met(board: Board, colour: Colour, colour_wish: Colour | None, team_wish: int | None) -> bool:
    return colour_wish in (None, colour) and team_wish in (None, team_of(board, colour))


@lru_cache(maxsize=256)
def _best(
    board: Board, teams: bool, wishes: tuple[tuple[Colour | None, int | None], ...]
) -> tuple[Colour, ...]:
    usual = set(board.default_seats(len(wishes)))

    def faults(colours: tuple[Colour, ...]) -> tuple[list[bool], bool, int]:
        unmet = [not wish_met(board, colour, *wish) for colour, wish in zip(colours, wishes, strict=True)]
        side_by_side = len(colours) == 2 and board.opposite(colours[0]) != colours[1]
        return unmet, side_by_side, len(set(colours) - usual)

    seatings = permutations(board.colours, len(wishes))
    rules = Rules(board, teams)
    return min((each for each in seatings if not (teams and seating_problem(rules, each))), key=faults)


def arrange(options: Options, seats: Sequence[Seat]) -> None:
    rules = rules_for(options, seats)
    wishes = tuple((seat.colour_wish, seat.team_wish) for seat in seats)
    for seat, colour in zip(seats, _best(rules.board, rules.teams, wishes), strict=True):
        seat.colour = colour
