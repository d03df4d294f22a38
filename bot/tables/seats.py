"""People coming and going once the cards are dealt."""

from bot.tables import lobby, turns
from bot.tables.clock import MINUTE
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data import people
from data.records import Applicant, Ending, Inbox, News, Pace, Participant, Preferences, Seat, Status, Table
from engine import Colour

IDLE_WHEN_UNTIMED = 10 * MINUTE
ASK_AGAIN_AFTER = 10 * MINUTE
MAX_APPLICANTS = 5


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
        participant.left_at = moment.now
        seat.user_id, seat.name, seat.vacant, seat.level = None, "", True, table.options.level
        seat.away, seat.missed, seat.preferences = False, 0, Preferences()
        turns.add_notice(table, news, seat)
    table.end_votes = {voter: when for voter, when in table.end_votes.items() if voter != user_id}
    if not table.people:
        table.host_id = None
        turns.end(table, moment, Ending.ABANDONED)
    elif table.host_id == user_id:
        host = min(table.people, key=lambda each: each.away)
        table.host_id = host.user_id
        if table.status is Status.PLAYING:
            turns.add_notice(table, News.NEW_HOST, host)


def come_back(table: Table, moment: Moment, seat: Seat) -> None:
    """The owner of a seat that the computer was keeping has shown up."""
    if seat.away:
        seat.away, seat.missed = False, 0
        turns.add_notice(table, News.BACK, seat)
        turns.note_activity(table, moment)


def _sit(table: Table, moment: Moment, seat: Seat, user_id: int, name: str) -> None:
    lobby.check_room_for(moment, user_id)
    seat.user_id, seat.name, seat.vacant, seat.promised_to, seat.anonymous = user_id, name, False, None, False
    seat.preferences, seat.inbox = people.preferences(moment.db, user_id), Inbox.OPEN
    seat.plays_by_dm, seat.membership_checked_at = False, None
    if participant := table.participant(user_id):
        participant.left_at = None
    else:
        table.participants.append(Participant(user_id, name, seat.colour, from_the_deal=False))
    table.applicants = [
        each for each in table.applicants if each.user_id != user_id and each.colour != seat.colour
    ]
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
        if colour not in (None, past.colour) or not table.seat(past.colour).vacant:
            raise Refusal(refusals.own_seat_only(table.seat(past.colour)))
        _sit(table, moment, table.seat(past.colour), person.id, person.name)
    else:
        _apply(table, moment, person, colour)


def _apply(table: Table, moment: Moment, person: Person, colour: Colour | None) -> None:
    vacant = [seat for seat in table.seats if seat.vacant]
    wanted = [seat for seat in vacant if colour in (None, seat.colour)]
    if not wanted:
        raise Refusal(refusals.no_vacancy([seat.colour for seat in vacant]))
    if promised := [seat for seat in wanted if seat.promised_to == person.id]:
        _sit(table, moment, promised[0], person.id, person.name)
        return
    if any(
        each.user_id == person.id and moment.now - each.asked_at < ASK_AGAIN_AFTER
        for each in table.applicants
    ):
        raise Refusal(refusals.ALREADY_ASKED)
    lobby.check_room_for(moment, person.id)
    others = [each for each in table.applicants if each.user_id != person.id]
    applicant = Applicant(person.id, person.name, wanted[0].colour, moment.now)
    table.applicants = [*others, applicant][-MAX_APPLICANTS:]


def answer_applicant(table: Table, moment: Moment, person: Person, user_id: int, admit: bool) -> Applicant:
    if person.id != table.host_id:
        raise Refusal(refusals.host_only(table))
    applicant = next((each for each in table.applicants if each.user_id == user_id), None)
    if applicant is None:
        raise Refusal(refusals.REQUEST_LAPSED)
    table.applicants.remove(applicant)
    if admit:
        try:
            _sit(table, moment, table.seat(applicant.colour), applicant.user_id, applicant.name)
        except Refusal:
            raise Refusal(refusals.APPLICANT_AT_LIMIT) from None
    return applicant


def _is_idle(table: Table, moment: Moment, seat: Seat) -> bool:
    if seat.missed:
        return True
    if table.options.pace is not Pace.UNTIMED or table.awaited_id != seat.user_id:
        return False
    return table.waiting_since is not None and moment.now - table.waiting_since >= IDLE_WHEN_UNTIMED


def replace(
    table: Table, moment: Moment, person: Person, idler_id: int | None, heir_id: int | None
) -> Colour:
    """Hand an idle person's seat to a computer, and promise it to an heir if one is named."""
    turns.check_running(table)
    if person.id != table.host_id and not person.moderator:
        raise Refusal(refusals.host_or_moderator(table))
    if idler_id is not None and table.seat_of(idler_id) is None:
        raise Refusal(refusals.NOT_A_PLAYER)
    idle = [
        seat for seat in table.people if idler_id in (None, seat.user_id) and _is_idle(table, moment, seat)
    ]
    if len(idle) != 1:
        raise Refusal(refusals.which_idler(idle) if idle else refusals.NOBODY_IDLE)
    if table.participant(heir_id):
        raise Refusal(refusals.HEIR_HAS_SEEN_CARDS)
    vacate(table, moment, idle[0], News.REPLACED)
    idle[0].promised_to = heir_id
    turns.note_activity(table, moment)
    return idle[0].colour
