"""A table before the deal."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.tables import seating, turns
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data import people, servers, tables
from data.records import Ending, Options, Pause, Seat, Status, Table, Venue
from data.store import Db
from engine import HOUSE_RULES, Colour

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
    allowed = servers.settings(moment.db, venue.server_id).channel_ids
    if allowed and venue.parent_id not in allowed:
        raise Refusal(refusals.wrong_channel(allowed))
    if len(tables.open_ids_in_server(moment.db, venue.server_id)) >= MAX_TABLES_PER_SERVER:
        raise Refusal(refusals.too_many_tables(MAX_TABLES_PER_SERVER))
    check_room_for(moment, host.id)


def _empty_table(moment: Moment, table_id: int, venue: Venue, host: Person, options: Options) -> Table:
    _check_may_open(moment, venue, host)
    return Table(table_id, venue, options, secrets.token_hex(16), host.id, moment.now)


def _seat_for(moment: Moment, user_id: int, name: str) -> Seat:
    preferences = people.preferences(moment.db, user_id)
    return Seat(user_id=user_id, name=name, preferences=preferences)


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
    table.seats = [_seat_for(moment, host.id, host.name)]
    table.seats += [Seat(level=table.options.level) for _ in range(computers)]
    seating.arrange(table.options, table.seats)
    return table


def open_rematch(moment: Moment, table_id: int, venue: Venue, host: Person, past: Table) -> Table:
    """The same seats and rules. A seat whose person left, or is at their limit of tables, stays empty."""
    if past.pause is Pause.BOT_REMOVED or past.ending is Ending.CHANNEL_DELETED:
        raise Refusal(refusals.NOWHERE_TO_REMATCH)
    if past.seat_of(host.id) is None:
        raise Refusal(refusals.NOT_YOUR_REMATCH)
    table = _empty_table(moment, table_id, venue, host, past.options)
    for old in past.seats:
        if old.user_id is None:
            if old.vacant or old.anonymous:
                continue
            seat = Seat(level=old.level)
        elif tables.seat_count(moment.db, old.user_id) < MAX_TABLES_PER_PERSON:
            seat = _seat_for(moment, old.user_id, old.name)
        else:
            continue
        seat.colour_wish = old.colour
        table.seats.append(seat)
    seating.arrange(table.options, table.seats)
    return table


def _check_lobby(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal(refusals.ALREADY_STARTED if table.status is Status.PLAYING else refusals.TABLE_CLOSED)


def _check_host(table: Table, person: Person) -> None:
    _check_lobby(table)
    if person.id != table.host_id:
        raise Refusal(refusals.host_only(table))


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
        seat = _seat_for(moment, person.id, person.name)
        table.seats.append(seat)
    elif colour is None and team is None:
        raise Refusal(refusals.ALREADY_SEATED)
    if colour is not None or team is not None:
        _grant_wish(table, seat, colour, team)
    _rearrange(table, moment)


def _grant_wish(table: Table, seat: Seat, colour: Colour | None, team: int | None) -> None:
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
    _check_host(table, person)
    if seen != len(table.seats) - len(table.people):
        raise Refusal(refusals.ALREADY_ADDED)
    if len(table.seats) >= seating.capacity(table.options):
        raise Refusal(refusals.TABLE_FULL)
    table.seats.append(Seat(level=table.options.level))
    _rearrange(table, moment)


def remove(table: Table, moment: Moment, person: Person, user_id: int | None, level: str = "") -> None:
    """Remove a person or, with no id, a computer of the given level."""
    _check_host(table, person)
    for seat in reversed(table.seats):
        if seat.user_id == user_id and (user_id is not None or seat.level == level):
            give_up_seat(table, moment, seat)
            return
    raise Refusal(refusals.ALREADY_GONE)


def choose(table: Table, moment: Moment, person: Person, choices: Choices) -> None:
    _check_host(table, person)
    table.options = with_choices(table.options, choices)
    if len(table.seats) > seating.capacity(table.options):
        raise Refusal(refusals.TOO_MANY_FOR_CROSS)
    if "level" in choices:
        for seat in table.seats:
            seat.level = table.options.level
    _rearrange(table, moment)


def start(table: Table, moment: Moment, person: Person) -> None:
    _check_host(table, person)
    if len(table.seats) < 2:
        raise Refusal(refusals.NEED_TWO)
    if table.options.teams and len(table.seats) not in seating.TEAM_SIZES:
        raise Refusal(refusals.teams_need(len(table.seats)))
    turns.deal(table, moment, seating.rules_for(table.options, table.seats))
