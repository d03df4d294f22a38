"""People coming and going once the cards are dealt."""

from dataclasses import fields
from dataclasses import replace as with_fields

from bot.tables.core import events
from bot.tables.core.clock import DAY, MINUTE
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import hosts, lobby
from bot.tables.people import presence, roster
from bot.tables.people.news import add_notice, alert_by_dm, turn_away, welcome
from bot.tables.people.presence import come_back
from bot.tables.play import turns
from bot.tables.timing import alerts, turn_clock, waits
from data import people
from data.records import Applicant, Call, News, Seat, Status, Table, TurnedAway
from engine import Colour

ASK_AGAIN_AFTER = 10 * MINUTE
PROMISE_LASTS = DAY
MAX_APPLICANTS = 5
_STAYS_WITH_THE_COLOUR = ("colour", "hits_given", "hits_taken")


def _hand_over(seat: Seat, occupant: Seat) -> None:
    """Nothing of the last occupant is left, whatever fields a seat gains."""
    for each in fields(Seat):
        if each.name not in _STAYS_WITH_THE_COLOUR:
            setattr(seat, each.name, getattr(occupant, each.name))


def leave(table: Table, txn: Transaction, person: Person) -> None:
    seat = table.seat_of(person.id)
    if table.status is Status.ENDED:
        raise Refusal(Reason.TABLE_CLOSED)
    if seat and table.game is None:
        turn_away(table, txn, person.id, TurnedAway.DECLINED)
    if seat:
        vacate(table, txn, seat, News.LEFT)
    elif person.id == table.host_id:
        hosts.step_down(table, person.id)
    else:
        raise Refusal(Reason.NO_SEAT_TO_LEAVE)


def leave_lobby(table: Table, txn: Transaction, person: Person) -> None:
    """A tap that arrives just after Start must not cost them a running game."""
    if table.status is Status.PLAYING:
        raise Refusal(Reason.STARTED_BEFORE_LEAVING)
    leave(table, txn, person)


def vacate(table: Table, txn: Transaction, seat: Seat, news: News) -> None:
    """Take a person off the table. In a game, a computer takes over their cards and marbles."""
    user_id = seat.user_id
    if news is not News.REPLACED:
        alert_by_dm(table, txn, user_id)
    if table.status is Status.LOBBY:
        lobby.give_up_seat(table, txn, seat)
        if not table.venue.has_channel:
            add_notice(table, news, Seat())
    elif table.participant(user_id):
        if table.dealt.may_draw == seat.colour:
            turns.draw_for(table, txn, seat.colour)
        add_notice(table, news, seat)
        roster.note_departure(table, txn, seat, news)
        _hand_over(seat, Seat(level=table.options.level, vacant=True))
    events.seat_left.dispatch(table, txn)
    hosts.keep_a_host(table, txn)


def note_membership(table: Table, txn: Transaction, person: Person, *, is_member: bool) -> None:
    """What Discord says of a player now. One who has left the server loses their seat."""
    seat = turns.playing_seat(table, person)
    presence.note_membership_checked(seat, txn)
    if not is_member:
        vacate(table, txn, seat, News.LEFT_SERVER)
    elif person.in_server:
        roster.rename(table, person)


def note_unreachable(table: Table, txn: Transaction, user_id: int) -> None:
    """Their DM has closed. Where it is the only way to a table, they can't keep a seat in its lobby."""
    alerts.note_dms_closed(table, user_id)
    if table.status is Status.LOBBY and not table.venue.has_channel and (seat := table.seat_of(user_id)):
        vacate(table, txn, seat, News.LEFT)


def adopt_preferences(table: Table, txn: Transaction, user_id: int) -> None:
    if seat := table.seat_of(user_id):
        seat.preferences = alerts.preferences_at(table, people.preferences(txn.db, user_id))
    elif table.standing_host and table.host_id == user_id:
        table.standing_host.preferences = hosts.while_standing(people.preferences(txn.db, user_id))


def forget(table: Table, txn: Transaction, user_id: int) -> None:
    if seat := table.seat_of(user_id):
        if table.status is Status.ENDED:
            _hand_over(seat, Seat(anonymous=True))
        else:
            vacate(table, txn, seat, News.LEFT)
    table.applicants = [each for each in table.applicants if each.user_id != user_id]
    for each in table.seats:
        if each.promised_to == user_id:
            each.promised_to = None


def drop_applicants(table: Table, txn: Transaction) -> None:
    table.applicants.clear()


def _promise(seat: Seat, now: float) -> int | None:
    return seat.promised_to if now - seat.promised_at < PROMISE_LASTS else None


def _free_seats(table: Table, user_id: int, now: float) -> list[Seat]:
    """Those that this person could have: first any promised to them, then the least asked for."""
    free = [seat for seat in table.seats if seat.vacant and _promise(seat, now) in (None, user_id)]
    asked_for = [each.colour for each in table.applicants if each.user_id != user_id]
    return sorted(free, key=lambda seat: (seat.promised_to != user_id, asked_for.count(seat.colour)))


def _sit(table: Table, txn: Transaction, seat: Seat, person: Person) -> None:
    lobby.check_room_for(txn, person.id)
    _hand_over(seat, lobby.seat_for(table, txn, person))
    roster.note_arrival(table, seat, person.id)
    table.applicants = [each for each in table.applicants if each.user_id != person.id]
    add_notice(table, News.SAT_DOWN, seat)
    turn_clock.note_activity(table, txn)


def join(table: Table, txn: Transaction, person: Person, colour: Colour | None) -> None:
    """Sit in a lobby, take back your own seat, or apply to the host for one that was left."""
    if table.status is not Status.PLAYING:
        lobby.join(table, txn, person, colour)
    elif seat := table.seat_of(person.id):
        if not seat.away:
            raise Refusal(Reason.ALREADY_PLAYING)
        come_back(table, txn, seat)
    elif past := table.participant(person.id):
        seat = table.seat(past.colour)
        if colour not in (None, past.colour) or not seat.vacant:
            raise Refusal(Reason.OWN_SEAT_ONLY if seat.vacant else Reason.OWN_SEAT_TAKEN, colour=seat.colour)
        if _promise(seat, txn.now):
            raise Refusal(Reason.SEAT_PROMISED)
        _sit(table, txn, seat, person)
    elif table.night:
        raise Refusal(Reason.NIGHT_KEEPS_SEATS)
    else:
        _apply(table, txn, person, colour)


def _apply(table: Table, txn: Transaction, person: Person, colour: Colour | None) -> None:
    free, name = _free_seats(table, person.id, txn.now), roster.distinct_name(table, person)
    wanted = [seat for seat in free if colour in (None, seat.colour)]
    if not free and any(seat.vacant for seat in table.seats):
        raise Refusal(Reason.SEAT_PROMISED)
    if not free:
        raise Refusal(Reason.NO_VACANCY)
    if not wanted:
        raise Refusal(Reason.OTHER_SEATS_FREE, colours=[seat.colour for seat in free])
    # After somebody has been forgotten, even a promised seat goes through the host, who is warned.
    if wanted[0].promised_to == person.id and not table.forgot_someone:
        _sit(table, txn, wanted[0], person)
        return
    if any(
        each.user_id == person.id and txn.now - each.asked_at < ASK_AGAIN_AFTER for each in table.applicants
    ):
        raise Refusal(Reason.ALREADY_ASKED)
    lobby.check_room_for(txn, person.id)
    others = [each for each in table.applicants if each.user_id != person.id]
    table.applicants = [*others, Applicant(person.id, name, wanted[0].colour, txn.now)][-MAX_APPLICANTS:]
    waits.alert_on_waking(table, txn, hosts.on_duty(table), Call.NEWCOMER)
    welcome(table, person.id)


def answer_applicant(table: Table, txn: Transaction, person: Person, user_id: int, admit: bool) -> Applicant:
    """If the seat that they asked for has gone meanwhile, they get another."""
    turns.check_running(table)
    hosts.check_host(table, txn, person)
    applicant = next((each for each in table.applicants if each.user_id == user_id), None)
    if applicant is None:
        raise Refusal(Reason.REQUEST_LAPSED)
    table.applicants.remove(applicant)
    if not admit:
        turn_away(table, txn, user_id, TurnedAway.REFUSED)
        return applicant
    free = _free_seats(table, user_id, txn.now)
    if not free:
        raise Refusal(Reason.NO_SEAT_FOR_APPLICANT)
    seat = min(free, key=lambda each: each.colour != applicant.colour)
    try:
        _sit(table, txn, seat, Person(user_id, applicant.name))
    except Refusal:
        raise Refusal(Reason.APPLICANT_AT_LIMIT) from None
    return with_fields(applicant, colour=seat.colour)


def replace(
    table: Table, txn: Transaction, person: Person, idler_id: int | None, heir_id: int | None
) -> Colour:
    """Hand an idle person's seat to a computer, and promise it to an heir if one is named."""
    turns.check_running(table)
    if table.night:
        # Or one missed turn would let a rival take away their points.
        raise Refusal(Reason.NIGHT_KEEPS_SEATS)
    hosts.check_host(table, txn, person)
    if idler_id is not None and table.seat_of(idler_id) is None:
        raise Refusal(Reason.NOT_A_PLAYER)
    # Whoever is asking is evidently there.
    idle = [
        seat
        for seat in table.people
        if (seat.user_id == idler_id if idler_id else seat.user_id != person.id)
        and presence.is_idle(table, seat, txn.now)
    ]
    if not idle:
        raise Refusal(Reason.NOBODY_IDLE)
    if len(idle) > 1:
        raise Refusal(Reason.SEVERAL_IDLE, seats=idle)
    if table.participant(heir_id):
        raise Refusal(Reason.HEIR_HAS_SEEN_CARDS)
    vacate(table, txn, idle[0], News.REPLACED)
    alert_by_dm(table, txn, person.id)
    idle[0].promised_to, idle[0].promised_at = heir_id, txn.now
    turn_clock.note_activity(table, txn)
    return idle[0].colour
