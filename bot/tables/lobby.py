"""A table before the deal."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.tables import presence, seating, turns
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data import people, servers, tables
from data.records import Call, Ending, Options, Seat, Status, Table, Venue
from data.store import Db
from engine import HOUSE_RULES, Board, Colour

MAX_TABLES_PER_PERSON = 25
MAX_TABLES_PER_SERVER = 1000

Choices = Mapping[str, Any]
"""Options by name, with each house rule as a boolean of its own."""


def new_table_id() -> int:
    # Random, so that a button from before a restored backup can't point at some later table.
    return secrets.randbits(48) + 1


def with_choices(options: Options, choices: Choices) -> Options:
    house = frozenset(name for name in HOUSE_RULES if choices.get(name, name in options.house))
    return replace(options, house=house, **{k: v for k, v in choices.items() if k not in HOUSE_RULES})


def check_room_for(moment: Moment, user_id: int) -> None:
    if tables.seat_count(moment.db, user_id) >= MAX_TABLES_PER_PERSON:
        raise Refusal(refusals.too_many_seats(MAX_TABLES_PER_PERSON))


def _check_may_open(moment: Moment, venue: Venue, host: Person) -> None:
    if tables.open_in_channel(moment.db, venue.channel_id):
        raise Refusal(refusals.CHANNEL_TAKEN)
    if servers.is_removed(moment.db, venue.server_id):
        raise Refusal(refusals.NOWHERE_TO_REMATCH)
    settings = servers.settings(moment.db, venue.server_id)
    if settings.channels_deleted:
        raise Refusal(refusals.ALLOWED_CHANNELS_DELETED)
    allowed = settings.channel_ids
    if allowed and venue.parent_id not in allowed:
        raise Refusal(refusals.wrong_channel(allowed))
    if len(tables.open_ids_in_server(moment.db, venue.server_id)) >= MAX_TABLES_PER_SERVER:
        raise Refusal(refusals.too_many_tables(MAX_TABLES_PER_SERVER))
    check_room_for(moment, host.id)


def _empty_table(moment: Moment, table_id: int, venue: Venue, host: Person, options: Options) -> Table:
    _check_may_open(moment, venue, host)
    return Table(table_id, venue, options, secrets.token_hex(16), host.id, moment.now)


def _seat_for(table: Table, moment: Moment, person: Person) -> Seat:
    name, preferences = presence.distinct_name(table, person), people.preferences(moment.db, person.id)
    return Seat(user_id=person.id, name=name, preferences=preferences, seen_at=moment.now)


def usual_options(db: Db, venue: Venue) -> Options:
    return (
        servers.last_options(db, venue.channel_id)
        or servers.last_options(db, venue.parent_id)
        or servers.settings(db, venue.server_id).options
    )


def open_table(
    moment: Moment, table_id: int, venue: Venue, host: Person, choices: Choices, computers: int = 0
) -> Table:
    table = _empty_table(
        moment, table_id, venue, host, with_choices(usual_options(moment.db, venue), choices)
    )
    if computers >= seating.capacity(table.options):
        raise Refusal(refusals.TOO_MANY_FOR_CROSS)
    table.seats = [_seat_for(table, moment, host)]
    table.seats += [Seat(level=table.options.level) for _ in range(computers)]
    seating.arrange(table.options, table.seats)
    return table


def open_rematch(
    moment: Moment,
    table_id: int,
    venue: Venue,
    host: Person,
    past: Table,
    guests: Mapping[int, Person | None] | None = None,
) -> Table:
    """The same seats and rules, less anyone who left the game or is at their limit of tables.

    `guests` has what is known of the players now: None for one who can no longer play in this channel.
    """
    if past.ending is Ending.CHANNEL_DELETED:
        raise Refusal(refusals.NOWHERE_TO_REMATCH)
    if past.seat_of(host.id) is None:
        raise Refusal(refusals.NOT_YOUR_REMATCH)
    known = {**(guests or {}), **({} if host.in_dm else {host.id: host})}
    if known.get(host.id, host) is None:
        raise Refusal(refusals.SHUT_OUT)
    table = _empty_table(moment, table_id, venue, host, past.options)
    for old in past.seats:
        if old.user_id is None:
            if not (old.vacant or old.anonymous):
                table.seats.append(Seat(level=old.level, colour_wish=old.colour))
            continue
        person = known.get(old.user_id, Person(old.user_id, old.name))
        if person and tables.seat_count(moment.db, person.id) < MAX_TABLES_PER_PERSON:
            seat = _seat_for(table, moment, person)
            seat.colour_wish, seat.seen_at = old.colour, moment.now if person.id == host.id else None
            table.seats.append(seat)
    seating.arrange(table.options, table.seats)
    turns.call(table, Call.REMATCH)
    return table


def _check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal(refusals.ALREADY_STARTED if table.status is Status.PLAYING else refusals.TABLE_CLOSED)


def _check_host(table: Table, moment: Moment, person: Person) -> None:
    _check_lobby(table)
    presence.check_host(table, moment, person)


def _rearrange(table: Table, moment: Moment) -> None:
    seating.arrange(table.options, table.seats)
    turns.note_activity(table, moment)


def join(
    table: Table, moment: Moment, person: Person, colour: Colour | None = None, team: int | None = None
) -> None:
    """Sit down, or change colour or team. A person takes a computer's place at a full table."""
    _check_lobby(table)
    seat = table.seat_of(person.id)
    if seat is None:
        check_room_for(moment, person.id)
        if len(table.seats) >= seating.capacity(table.options):
            computers = [index for index, each in enumerate(table.seats) if each.user_id is None]
            if not computers:
                raise Refusal(refusals.TABLE_FULL)
            del table.seats[computers[-1]]
        seat = _seat_for(table, moment, person)
        table.seats.append(seat)
    elif colour is None and team is None:
        raise Refusal(refusals.ALREADY_SEATED)
    if colour is not None or team is not None:
        _grant_wish(table, seat, colour, team)
    _rearrange(table, moment)


def _wished_team(board: Board, seat: Seat) -> int | None:
    return seat.team_wish if seat.colour_wish is None else seating.team_of(board, seat.colour_wish)


def _swap_teams(table: Table, board: Board, seat: Seat, team: int) -> None:
    """Where the team is full, trade places with its newest member, sparing one who picked a colour."""
    members = [each for each in table.people if _wished_team(board, each) == team]
    if len(members) >= 2 and _wished_team(board, seat) is not None:
        other = min(reversed(members), key=lambda each: each.colour_wish is not None)
        other.colour_wish, other.team_wish = None, _wished_team(board, seat)


def _grant_wish(table: Table, seat: Seat, colour: Colour | None, team: int | None) -> None:
    board = seating.rules_for(table.options, table.seats).board
    if team is not None and colour is None:
        if team >= board // 2:
            raise Refusal(refusals.NO_SUCH_TEAM)
        if _wished_team(board, seat) == team:
            return
        _swap_teams(table, board, seat, team)
    seat.colour_wish, seat.team_wish = colour, team
    for other in table.seats:
        if other.user_id is None:
            other.colour_wish = None
    board = seating.rules_for(table.options, table.seats).board
    if colour is not None and colour not in board.colours:
        raise Refusal(refusals.colour_needs_star(colour))
    # Arranged last, so that this wish can't push out one already granted.
    seating.arrange(table.options, [*(each for each in table.seats if each is not seat), seat])
    if not seating.wish_met(board, seat.colour, colour, team):
        raise Refusal(refusals.TEAM_FULL if colour is None else refusals.colour_taken(colour))


def give_up_seat(table: Table, moment: Moment, seat: Seat) -> None:
    table.seats = [each for each in table.seats if each is not seat]
    _rearrange(table, moment)


def add_computer(table: Table, moment: Moment, person: Person, seen: int) -> None:
    """`seen` is how many computers the host could see, so that a double tap adds only one."""
    _check_host(table, moment, person)
    if seen != len(table.seats) - len(table.people):
        raise Refusal(refusals.ALREADY_ADDED)
    if len(table.seats) >= seating.capacity(table.options):
        raise Refusal(refusals.TABLE_FULL)
    table.seats.append(Seat(level=table.options.level))
    _rearrange(table, moment)


def remove(table: Table, moment: Moment, person: Person, user_id: int | None, level: str = "") -> None:
    """Remove a person or, with no id, a computer of the given level."""
    _check_host(table, moment, person)
    for seat in reversed(table.seats):
        if seat.user_id == user_id and (user_id is not None or seat.level == level):
            give_up_seat(table, moment, seat)
            return
    raise Refusal(refusals.ALREADY_GONE)


def choose(table: Table, moment: Moment, person: Person, choices: Choices) -> None:
    _check_host(table, moment, person)
    table.options = with_choices(table.options, choices)
    if len(table.seats) > seating.capacity(table.options):
        raise Refusal(refusals.TOO_MANY_FOR_CROSS)
    if "level" in choices:
        for seat in table.seats:
            seat.level = table.options.level
    _rearrange(table, moment)


def start(table: Table, moment: Moment, person: Person) -> None:
    _check_host(table, moment, person)
    if len(table.seats) < 2:
        raise Refusal(refusals.NEED_TWO)
    if table.options.teams and len(table.seats) not in seating.TEAM_SIZES:
        raise Refusal(refusals.teams_need(len(table.seats)))
    turns.deal(table, moment, seating.rules_for(table.options, table.seats))
