"""People coming and going once the cards are dealt."""

from dataclasses import replace as with_fields

from bot.tables import lobby, presence, turns
from bot.tables.clock import DAY, MINUTE
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data import people
from data.records import Applicant, Inbox, News, Participant, Preferences, Seat, Sitting, Status, Table
from engine import Colour

ASK_AGAIN_AFTER = 10 * MINUTE
PROMISE_LASTS = DAY
MAX_APPLICANTS = 5


def is_opposed(table: Table, seat: Seat) -> bool:
    """Whether there is anybody left to lose to: false once the people on the other sides have all gone."""
    side = table.dealt.position.side(seat.colour)
    rivals = [each for each in table.seats if each.colour not in side]
    if any(each.user_id is not None and not each.away for each in rivals):
        return True
    return not any(each.vacant or each.away for each in rivals)


def leave(table: Table, moment: Moment, person: Person) -> None:
    seat = table.seat_of(person.id)
    if table.status is Status.ENDED:
        raise Refusal(refusals.TABLE_CLOSED)
    if seat is None:
        raise Refusal(refusals.NO_SEAT_TO_LEAVE)
    vacate(table, moment, seat, News.LEFT)


def vacate(table: Table, moment: Moment, seat: Seat, news: News) -> None:
    """Take a person off the table. In a game, a computer takes over their cards and marbles."""
    user_id = seat.user_id
    if table.status is Status.LOBBY:
        lobby.give_up_seat(table, moment, seat)
    elif participant := table.participant(user_id):
        if table.dealt.may_draw == seat.colour:
            turns.draw_for(table, moment, seat.colour)
        turns.add_notice(table, news, seat)
        participant.left_at, participant.left_because = moment.now, news
        participant.forfeited = is_opposed(table, seat)
        if sitting := table.sitting(seat.colour, table.turns_played):
            sitting.end_turn = table.turns_played
            if sitting.first_turn == sitting.end_turn:
                table.sittings.remove(sitting)
        seat.user_id, seat.name, seat.vacant, seat.level = None, "", True, table.options.level
        seat.away, seat.missed, seat.preferences = False, 0, Preferences()
    table.end_votes = {voter: when for voter, when in table.end_votes.items() if voter != user_id}
    presence.keep_a_host(table, moment)


def come_back(table: Table, moment: Moment, seat: Seat) -> None:
    """The owner of a seat that the computer was keeping has shown up."""
    if seat.away:
        seat.away, seat.missed = False, 0
        turns.add_notice(table, News.BACK, seat)
        turns.note_activity(table, moment)


def _promise(seat: Seat, now: float) -> int | None:
    return seat.promised_to if now - seat.promised_at < PROMISE_LASTS else None


def _free_seats(table: Table, user_id: int, now: float) -> list[Seat]:
    """Those that this person could have: first any promised to them, then the least asked for."""
    free = [seat for seat in table.seats if seat.vacant and _promise(seat, now) in (None, user_id)]
    asked_for = [each.colour for each in table.applicants if each.user_id != user_id]
    return sorted(free, key=lambda seat: (seat.promised_to != user_id, asked_for.count(seat.colour)))


def _sit(table: Table, moment: Moment, seat: Seat, user_id: int, name: str) -> None:
    lobby.check_room_for(moment, user_id)
    seat.user_id, seat.name, seat.vacant, seat.promised_to, seat.anonymous = user_id, name, False, None, False
    seat.preferences, seat.inbox = people.preferences(moment.db, user_id), Inbox.OPEN
    seat.plays_by_dm, seat.membership_checked_at, seat.seen_at = False, None, moment.now
    participant = table.participant(user_id) or Participant(user_id, name, seat.colour, from_the_deal=False)
    participant.name, participant.left_at, participant.left_because, participant.forfeited = (
        name,
        None,
        None,
        False,
    )
    table.participants = [*(each for each in table.participants if each is not participant), participant]
    table.sittings.append(Sitting(seat.colour, user_id, table.turns_played))
    table.applicants = [each for each in table.applicants if each.user_id != user_id]
    turns.add_notice(table, News.SAT_DOWN, seat)
    turns.note_activity(table, moment)


def join(table: Table, moment: Moment, person: Person, colour: Colour | None) -> None:
    """Sit in a lobby, take back your own seat, or apply to the host for one that was left."""
    if table.status is not Status.PLAYING:
        lobby.join(table, moment, person, colour)
    elif seat := table.seat_of(person.id):
        if not seat.away:
            raise Refusal(refusals.ALREADY_PLAYING)
        come_back(table, moment, seat)
    elif past := table.participant(person.id):
        seat = table.seat(past.colour)
        if colour not in (None, past.colour) or not seat.vacant:
            raise Refusal(refusals.own_seat_only(seat))
        if _promise(seat, moment.now):
            raise Refusal(refusals.SEAT_PROMISED)
        _sit(table, moment, seat, person.id, presence.distinct_name(table, person))
    else:
        _apply(table, moment, person, colour)


def _apply(table: Table, moment: Moment, person: Person, colour: Colour | None) -> None:
    free, name = _free_seats(table, person.id, moment.now), presence.distinct_name(table, person)
    wanted = [seat for seat in free if colour in (None, seat.colour)]
    if not free and any(seat.vacant for seat in table.seats):
        raise Refusal(refusals.SEAT_PROMISED)
    if not wanted:
        raise Refusal(refusals.no_vacancy([seat.colour for seat in free]))
    # After somebody has been forgotten, even a promised seat goes through the host, who is warned.
    if wanted[0].promised_to == person.id and not table.forgot_someone:
        _sit(table, moment, wanted[0], person.id, name)
        return
    if any(
        each.user_id == person.id and moment.now - each.asked_at < ASK_AGAIN_AFTER
        for each in table.applicants
    ):
        raise Refusal(refusals.ALREADY_ASKED)
    lobby.check_room_for(moment, person.id)
    others = [each for each in table.applicants if each.user_id != person.id]
    table.applicants = [*others, Applicant(person.id, name, wanted[0].colour, moment.now)][-MAX_APPLICANTS:]


def answer_applicant(table: Table, moment: Moment, person: Person, user_id: int, admit: bool) -> Applicant:
    """If the seat that they asked for has gone meanwhile, they get another."""
    turns.check_running(table)
    presence.check_host(table, moment, person)
    applicant = next((each for each in table.applicants if each.user_id == user_id), None)
    if applicant is None:
        raise Refusal(refusals.REQUEST_LAPSED)
    table.applicants.remove(applicant)
    if not admit:
        return applicant
    free = _free_seats(table, user_id, moment.now)
    if not free:
        raise Refusal(refusals.NO_SEAT_FOR_APPLICANT)
    seat = min(free, key=lambda each: each.colour != applicant.colour)
    try:
        _sit(table, moment, seat, user_id, applicant.name)
    except Refusal:
        raise Refusal(refusals.APPLICANT_AT_LIMIT) from None
    return with_fields(applicant, colour=seat.colour)


def replace(
    table: Table, moment: Moment, person: Person, idler_id: int | None, heir_id: int | None
) -> Colour:
    """Hand an idle person's seat to a computer, and promise it to an heir if one is named."""
    turns.check_running(table)
    presence.check_host(table, moment, person)
    if idler_id is not None and table.seat_of(idler_id) is None:
        raise Refusal(refusals.NOT_A_PLAYER)
    # Whoever is asking is evidently there.
    idle = [
        seat
        for seat in table.people
        if (seat.user_id == idler_id if idler_id else seat.user_id != person.id)
        and presence.is_idle(table, seat, moment.now)
    ]
    if len(idle) != 1:
        raise Refusal(refusals.which_idler(idle) if idle else refusals.NOBODY_IDLE)
    if table.participant(heir_id):
        raise Refusal(refusals.HEIR_HAS_SEEN_CARDS)
    vacate(table, moment, idle[0], News.REPLACED)
    idle[0].promised_to, idle[0].promised_at = heir_id, moment.now
    turns.note_activity(table, moment)
    return idle[0].colour
