"""A table before the deal, and its options."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import codes, hosts
from bot.tables.hosting.choices import Choices as Choices
from bot.tables.hosting.choices import usual_meanings
from bot.tables.hosting.choices import with_choices as with_choices
from bot.tables.parsing.card_tables import read_card_choices
from bot.tables.people import lobby_seats, news, roster
from bot.tables.play import turns
from bot.tables.timing import alerts, turn_clock, waits
from data import people, servers, tables
from data.records import (
    NO_SERVER,
    Call,
    Ending,
    Inbox,
    News,
    Options,
    Pace,
    Seat,
    Status,
    Table,
    TurnedAway,
    Venue,
)
from data.store import Db
from engine import Colour, InvalidCardTable, Rank, check_card_table, make_card_table
from engine.card_table import MAX_TYPED_CHARS, amend_typed, hits_outrun_moves
from engine.card_words import ENGLISH, CardWords
from engine.reasons import Why, explain

MAX_TABLES_PER_PERSON = 25
MAX_TABLES_PER_SERVER = 1000
_LOOK_BACK = 10


def new_table_id() -> int:
    # Random, so that a button from before a restored backup can't point at some later table.
    return secrets.randbits(48) + 1


def check_cards(options: Options, before: Options | None = None) -> None:
    """House rules add meanings and cards, so dropping one can spoil a card table too.

    Options from `before` that an earlier release let through are no reason to refuse a change to them.
    """
    rules = lobby_seats.rules_for(options, [])
    try:
        check_card_table(rules)
    except InvalidCardTable as invalid:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=invalid.reason) from None
    if hits_outrun_moves(rules) and not (before and hits_outrun_moves(lobby_seats.rules_for(before, []))):
        raise Refusal(Reason.HITS_OUTRUN_MOVES)


def check_has_cards(table: Table) -> None:
    """A card screen may have been left open while the game changed."""
    if has_die(table):
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=explain(Why.NEEDS_CARDS, typed="cards"))


def _has_room_for(db: Db, user_id: int) -> bool:
    return tables.seat_count(db, user_id) + tables.hosted_standing(db, user_id) < MAX_TABLES_PER_PERSON


def check_room_for(txn: Transaction, user_id: int) -> None:
    if not _has_room_for(txn.db, user_id):
        raise Refusal(Reason.TOO_MANY_SEATS, limit=MAX_TABLES_PER_PERSON)


def _check_may_open(txn: Transaction, venue: Venue, host: Person) -> None:
    if tables.open_in_channel(txn.db, venue.channel_id):
        raise Refusal(Reason.CHANNEL_TAKEN)
    check_room_for(txn, host.id)
    if not venue.has_channel:
        return
    if servers.is_removed(txn.db, venue.server_id):
        raise Refusal(Reason.NOWHERE_TO_REMATCH)
    settings = servers.settings(txn.db, venue.server_id)
    if settings.channels_deleted:
        raise Refusal(Reason.ALLOWED_CHANNELS_DELETED)
    allowed = settings.channel_ids
    if allowed and venue.parent_id not in allowed:
        raise Refusal(Reason.WRONG_CHANNEL, channels=allowed)
    if len(tables.open_ids_in_server(txn.db, venue.server_id)) >= MAX_TABLES_PER_SERVER:
        raise Refusal(Reason.TOO_MANY_TABLES, limit=MAX_TABLES_PER_SERVER)


def _empty_table(txn: Transaction, table_id: int, venue: Venue, host: Person, options: Options) -> Table:
    _check_may_open(txn, venue, host)
    code = "" if venue.has_channel else codes.new_code()
    return Table(table_id, venue, options, secrets.token_hex(16), host.id, txn.now, join_code=code)


def seat_for(table: Table, txn: Transaction, person: Person) -> Seat:
    name, preferences = (
        roster.distinct_name(table, person),
        alerts.preferences_at(table, people.preferences(txn.db, person.id)),
    )
    return Seat(user_id=person.id, name=name, preferences=preferences, seen_at=txn.now)


def venue_by_dm(table_id: int) -> Venue:
    """Its rematches share it, so that, as in a channel, only one can be open at a time."""
    return Venue(NO_SERVER, -table_id, -table_id)


def usual_options_by_dm(db: Db, user_id: int) -> Options:
    """Those of their latest table. A game night's were not their choice."""
    latest = next((each for each in tables.without_channel(db, user_id, _LOOK_BACK) if not each.night), None)
    return replace(latest.options, friendly=False) if latest else Options()


def usual_options(db: Db, venue: Venue) -> Options:
    return (
        servers.last_options(db, venue.channel_id)
        or servers.last_options(db, venue.parent_id)
        or servers.settings(db, venue.server_id).options
    )


def starting_options(db: Db, venue: Venue, host_id: int) -> Options:
    return usual_options(db, venue) if venue.has_channel else usual_options_by_dm(db, host_id)


def open_table(
    txn: Transaction,
    table_id: int,
    venue: Venue,
    host: Person,
    choices: Choices,
    computers: int = 0,
    *,
    sit: bool = True,
) -> Table:
    usual = starting_options(txn.db, venue, host.id)
    table = _empty_table(txn, table_id, venue, host, with_choices(usual, choices))
    check_cards(table.options, usual)
    if computers >= lobby_seats.capacity(table.options):
        raise Refusal(Reason.TOO_MANY_FOR_CROSS)
    lobby_seats.add(
        table, seat_for(table, txn, host), *(Seat(level=table.options.level) for _ in range(computers))
    )
    if not sit:
        stand(table, txn, host)
    return table


def _has_left(rematch: Table, user_id: int) -> bool:
    if player := rematch.participant(user_id):
        return player.left_because is News.LEFT and rematch.seat_of(user_id) is None
    return rematch.turned_away.get(user_id) is TurnedAway.DECLINED


def _has_declined(db: Db, user_id: int, past: Table) -> bool:
    return any(_has_left(each, user_id) for each in tables.rematches_naming(db, user_id, past.id))


def offer_app(table: Table, link: str) -> Table:
    table.app_link = link
    return table


def open_rematch(
    txn: Transaction,
    table_id: int,
    venue: Venue,
    host: Person,
    past: Table,
    guests: Mapping[int, Person | None] | None = None,
) -> Table:
    """The same seats and rules, less anyone who left the game or a rematch of it, or has too many tables.

    `guests` has what is known of the players now: None for one who can no longer play in this channel.
    """
    # Somebody may have been forgotten since it was read.
    past = tables.get(txn.db, past.id) or past
    if past.ending is Ending.CHANNEL_DELETED:
        raise Refusal(Reason.NOWHERE_TO_REMATCH)
    if past.seat_of(host.id) is None:
        raise Refusal(Reason.NOT_YOUR_REMATCH)
    known = {**(guests or {}), **({host.id: host} if host.in_server else {})}
    if known.get(host.id, host) is None:
        raise Refusal(Reason.SHUT_OUT)
    table = _empty_table(txn, table_id, venue, host, past.options)
    table.rematch_of = past.id
    for old in past.seats:
        if old.user_id is None:
            if not (old.vacant or old.anonymous):
                lobby_seats.add(table, Seat(level=old.level, colour_wish=old.colour))
            continue
        person = known.get(old.user_id, Person(old.user_id, old.name))
        is_reachable = venue.has_channel or old.inbox is Inbox.OPEN
        is_willing = old.user_id == host.id or (is_reachable and not _has_declined(txn.db, old.user_id, past))
        if person and is_willing and _has_room_for(txn.db, person.id):
            seen_at = txn.now if person.id == host.id else None
            lobby_seats.add(
                table, replace(seat_for(table, txn, person), colour_wish=old.colour, seen_at=seen_at)
            )
    for seat in table.people:
        if seat.user_id and seat.user_id != host.id:
            waits.begin(table, txn, seat.user_id, Call.REMATCH)
    return table


def check_lobby(table: Table, person: Person | None = None) -> None:
    if table.status is Status.PLAYING and person and table.seat_of(person.id) is None:
        is_free = any(seat.vacant for seat in table.seats)
        raise Refusal(Reason.NOT_SEATED_BUT_SEAT_FREE if is_free else Reason.NO_VACANCY)
    if table.status is not Status.LOBBY:
        raise Refusal(Reason.ALREADY_STARTED if table.status is Status.PLAYING else Reason.TABLE_CLOSED)


def _check_host(table: Table, txn: Transaction, person: Person) -> None:
    check_lobby(table, person)
    hosts.check_host(table, txn, person)


def join(
    table: Table, txn: Transaction, person: Person, colour: Colour | None = None, team: int | None = None
) -> None:
    """Sit down, or change colour or team. A person takes a computer's place at a full table."""
    check_lobby(table, person)
    seat = table.seat_of(person.id)
    if seat is None:
        if person.id != table.host_id:
            check_room_for(txn, person.id)
        news.welcome(table, person.id)
        news.clear(table)
        if lobby_seats.is_full(table):
            computers = [each for each in table.seats if each.user_id is None]
            if not computers:
                raise Refusal(Reason.TABLE_FULL)
            lobby_seats.remove(table, computers[-1])
        seat = seat_for(table, txn, person)
        lobby_seats.add(table, seat)
        if table.host_id and not table.venue.has_channel:
            waits.begin(table, txn, table.host_id, Call.NEWCOMER)
    elif colour is None and team is None:
        raise Refusal(Reason.ALREADY_SEATED)
    if colour is not None or team is not None:
        lobby_seats.grant_wish(table, seat, colour, team)
    turn_clock.note_activity(table, txn)


def give_up_seat(table: Table, txn: Transaction, seat: Seat) -> None:
    lobby_seats.remove(table, seat)
    turn_clock.note_activity(table, txn)


def stand(table: Table, txn: Transaction, person: Person) -> None:
    """The host gives up their seat, and goes on hosting."""
    _check_host(table, txn, person)
    if not table.venue.has_channel:
        raise Refusal(Reason.ONLY_WITH_A_CHANNEL)
    if (seat := table.seat_of(person.id)) is None:
        raise Refusal(Reason.NO_SEAT_TO_LEAVE)
    hosts.stand(table, seat)
    give_up_seat(table, txn, seat)


def add_computer(table: Table, txn: Transaction, person: Person, seen: int) -> None:
    """`seen` is how many computers the host could see, so that a double tap adds only one."""
    _check_host(table, txn, person)
    if seen != len(table.seats) - len(table.people):
        raise Refusal(Reason.ALREADY_ADDED)
    if lobby_seats.is_full(table):
        raise Refusal(Reason.TABLE_FULL)
    lobby_seats.add(table, Seat(level=table.options.level))
    turn_clock.note_activity(table, txn)


def remove(table: Table, txn: Transaction, person: Person, user_id: int | None, level: str = "") -> None:
    """Remove a person or, with no id, a computer of the given level."""
    _check_host(table, txn, person)
    for seat in reversed(table.seats):
        if seat.user_id == user_id and (user_id is not None or seat.level == level):
            give_up_seat(table, txn, seat)
            if user_id is not None:
                news.turn_away(table, txn, user_id, TurnedAway.REMOVED)
            return
    raise Refusal(Reason.ALREADY_GONE)


def choose(table: Table, txn: Transaction, person: Person, choices: Choices) -> None:
    _check_host(table, txn, person)
    before, table.options = table.options, with_choices(table.options, choices)
    check_cards(table.options, before)
    if len(table.seats) > lobby_seats.capacity(table.options):
        raise Refusal(Reason.TOO_MANY_FOR_CROSS)
    if "level" in choices:
        lobby_seats.set_level(table, table.options.level)
    lobby_seats.arrange(table.options, table.seats)
    turn_clock.note_activity(table, txn)


def choose_card(table: Table, txn: Transaction, person: Person, rank: Rank, meanings: Sequence[str]) -> None:
    """With no meanings, the card goes back to the game's own."""
    entries = {**dict(table.options.cards), rank: tuple(meanings) or usual_meanings(table.options.game, rank)}
    try:
        cards = make_card_table(entries.items())
    except InvalidCardTable as invalid:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=invalid.reason) from None
    choose(table, txn, person, {"cards": cards})


def type_cards(
    table: Table, txn: Transaction, person: Person, text: str, words: CardWords = ENGLISH
) -> Refusal | None:
    """A refusal is returned, not raised, so that what was typed is kept."""
    _check_host(table, txn, person)
    try:
        check_has_cards(table)
        choices = read_card_choices(text, words, table.options.game)
        check_cards(with_choices(table.options, choices))
    except Refusal as refusal:
        table.typed_cards = text[:MAX_TYPED_CHARS]
        return refusal
    table.typed_cards = ""
    choose(table, txn, person, choices)
    return None


def tap_cards(
    table: Table,
    txn: Transaction,
    person: Person,
    words: CardWords,
    change: Callable[..., None],
    *args: object,
) -> None:
    """The text that awaits correction follows the change, or correcting it would undo the tap."""
    before = table.options.cards
    change(table, txn, person, *args)
    table.typed_cards = amend_typed(table.typed_cards, before, table.options.cards, words)


def set_pace(table: Table, txn: Transaction, person: Person, pace: Pace) -> None:
    """The one option that can change after the deal."""
    if table.status is Status.ENDED:
        raise Refusal(Reason.TABLE_CLOSED)
    if table.night:
        raise Refusal(Reason.NIGHT_KEEPS_TIME)
    hosts.check_host(table, txn, person)
    if pace is not table.options.pace:
        table.options = replace(table.options, pace=pace)
        if table.status is Status.PLAYING:
            news.add_pace(table)
            turn_clock.follow_pace(table, txn)
            news.alert_by_dm(table, txn, person.id)
    turn_clock.note_activity(table, txn)


def start(table: Table, txn: Transaction, person: Person) -> None:
    _check_host(table, txn, person)
    if len(table.seats) < 2:
        raise Refusal(Reason.NEED_TWO)
    if not table.people:
        raise Refusal(Reason.NEED_A_PERSON)
    if table.options.teams and len(table.seats) not in lobby_seats.TEAM_SIZES:
        raise Refusal(Reason.UNEVEN_TEAMS, players=len(table.seats))
    table.typed_cards = ""
    news.clear(table)
    turns.deal(table, txn, lobby_seats.rules_for(table.options, table.seats))
