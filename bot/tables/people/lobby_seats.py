"""A lobby's seats and their colours: wishes first, earliest first, then the default seats."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from bot.tables.core.refusal import Reason, Refusal
from data.records import Options, Seat, Table
from engine import GAMES, Board, Colour, Rules
from engine.game import seating_problem
from engine.house_rules import rulebook

TEAM_SIZES = (4, 6)


def team_of(board: Board, colour: Colour, teams: int | None = None) -> int:
    return colour % (teams or board // 2)


def team_count(rules: Rules, players: int) -> int:
    """How many teams the board has room for: pairs, unless the rules make bigger sides of these players."""
    return rules.board // max(len(rulebook(rules).side(Colour.ORANGE, players)), 2)


def capacity(options: Options) -> int:
    return int(options.board or Board.STAR)


def rules_for(options: Options, seats: Sequence[Seat]) -> Rules:
    """The rules that these seats would play by, were the game to start now."""
    needs_star = len(seats) > Board.CROSS or any(
        seat.colour_wish not in (None, *Board.CROSS.colours) for seat in seats
    )
    board = options.board or (Board.STAR if needs_star else Board.CROSS)
    wants_teams = not GAMES[options.game].has_die if options.teams is None else options.teams
    teams = wants_teams and len(seats) in TEAM_SIZES
    return Rules(
        board, teams, options.shortcut, options.draw, options.house, options.cards, options.game, options.arm
    )


def rules_of(table: Table) -> Rules:
    return table.game.position.rules if table.game else rules_for(table.options, table.seats)


def wish_met(
    board: Board, colour: Colour, colour_wish: Colour | None, team_wish: int | None, teams: int | None = None
) -> bool:
    return colour_wish in (None, colour) and team_wish in (None, team_of(board, colour, teams))


@lru_cache(maxsize=256)
def _best(
    board: Board, teams: bool, sides: int, wishes: tuple[tuple[Colour | None, int | None], ...]
) -> tuple[Colour, ...]:
    usual = set(board.default_seats(len(wishes)))

    def faults(colours: tuple[Colour, ...]) -> tuple[list[bool], bool, int]:
        unmet = [
            not wish_met(board, colour, *wish, sides) for colour, wish in zip(colours, wishes, strict=True)
        ]
        side_by_side = len(colours) == 2 and board.opposite(colours[0]) != colours[1]
        return unmet, side_by_side, len(set(colours) - usual)

    seatings = permutations(board.colours, len(wishes))
    rules = Rules(board, teams)
    return min((each for each in seatings if not (teams and seating_problem(rules, each))), key=faults)


def arrange(options: Options, seats: Sequence[Seat]) -> None:
    rules = rules_for(options, seats)
    wishes = tuple((seat.colour_wish, seat.team_wish) for seat in seats)
    for seat, colour in zip(
        seats, _best(rules.board, rules.teams, team_count(rules, len(seats)), wishes), strict=True
    ):
        seat.colour = colour


def add(table: Table, *seats: Seat) -> None:
    table.seats += seats
    arrange(table.options, table.seats)


def remove(table: Table, seat: Seat) -> None:
    table.seats = [each for each in table.seats if each is not seat]
    arrange(table.options, table.seats)


def is_full(table: Table) -> bool:
    return len(table.seats) >= capacity(table.options)


def has_room_for_a_person(table: Table) -> bool:
    return len(table.people) < capacity(table.options)


def set_level(table: Table, level: str) -> None:
    for seat in table.seats:
        seat.level = level


def put_in_playing_order(table: Table) -> None:
    table.seats.sort(key=lambda seat: seat.colour)


def _wished_team(table: Table, seat: Seat) -> int | None:
    rules = rules_of(table)
    if seat.colour_wish is None:
        return seat.team_wish
    return team_of(rules.board, seat.colour_wish, team_count(rules, len(table.seats)))


def _swap_teams(table: Table, seat: Seat, team: int, size: int) -> None:
    """Where the team is full, trade places with its newest member, sparing one who picked a colour."""
    members = [each for each in table.people if _wished_team(table, each) == team]
    if len(members) >= size and _wished_team(table, seat) is not None:
        other = min(reversed(members), key=lambda each: each.colour_wish is not None)
        other.colour_wish, other.team_wish = None, _wished_team(table, seat)


def grant_wish(table: Table, seat: Seat, colour: Colour | None, team: int | None) -> None:
    rules = rules_of(table)
    teams = team_count(rules, len(table.seats))
    if team is not None and colour is None:
        if team >= teams:
            raise Refusal(Reason.NO_SUCH_TEAM)
        if _wished_team(table, seat) == team:
            return
        _swap_teams(table, seat, team, rules.board // teams)
    seat.colour_wish, seat.team_wish = colour, team
    for other in table.seats:
        if other.user_id is None:
            other.colour_wish = None
    board = rules_for(table.options, table.seats).board
    if colour is not None and colour not in board.colours:
        raise Refusal(Reason.COLOUR_NEEDS_STAR, colour=colour)
    # Arranged last, so that this wish can't push out one already granted.
    arrange(table.options, [*(each for each in table.seats if each is not seat), seat])
    if not wish_met(board, seat.colour, colour, team, teams):
        raise Refusal(Reason.TEAM_FULL) if colour is None else Refusal(Reason.COLOUR_TAKEN, colour=colour)
    arrange(table.options, table.seats)
