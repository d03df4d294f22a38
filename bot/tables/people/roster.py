"""Everyone who has sat at a table: what they are called, which turns were theirs, and how they left."""

from itertools import count

from bot.tables.core.transaction import Person, Transaction
from data.records import Applicant, News, Participant, Seat, Sitting, Table


def distinct_name(table: Table, person: Person) -> str:
    """Their name, with their username or a number if somebody else here has it."""
    known: list[Seat | Participant | Applicant] = [*table.people, *table.participants, *table.applicants]
    taken = {each.name.casefold() for each in known if each.user_id != person.id}
    by_username = [f"{person.name} ({person.username})"] if person.username not in ("", person.name) else []
    for name in (person.name, *by_username):
        if name.casefold() not in taken:
            return name
    return next(name for number in count(2) if (name := f"{person.name} ({number})").casefold() not in taken)


def rename(table: Table, person: Person) -> None:
    for known in (table.seat_of(person.id), table.participant(person.id)):
        if known:
            known.name = distinct_name(table, person)


def note_deal(table: Table) -> None:
    """Participants stay in the order in which they sat down, which decides who is host next."""
    table.participants = [
        Participant(seat.user_id, seat.name, seat.colour, from_the_deal=True)
        for seat in table.seats
        if seat.user_id is not None
    ]
    table.sittings = [Sitting(each.colour, each.user_id, 0) for each in table.participants]
    table.had_computers = len(table.people) < len(table.seats)


def note_played(table: Table, user_id: int) -> None:
    if participant := table.participant(user_id):
        participant.has_played = True


def note_arrival(table: Table, seat: Seat, user_id: int) -> None:
    past = table.participant(user_id)
    arrival = Participant(user_id, seat.name, seat.colour, from_the_deal=False)
    if past:
        arrival.from_the_deal, arrival.has_played = past.from_the_deal, past.has_played
    table.participants = [*(each for each in table.participants if each is not past), arrival]
    table.sittings.append(Sitting(seat.colour, user_id, table.turns_played))


def note_departure(table: Table, txn: Transaction, seat: Seat, news: News) -> None:
    if participant := table.participant(seat.user_id):
        participant.left_at, participant.left_because = txn.now, news
        participant.forfeited = _is_opposed(table, seat)
    if sitting := table.sitting(seat.colour, table.turns_played):
        sitting.end_turn = table.turns_played
        if sitting.first_turn == sitting.end_turn:
            table.sittings.remove(sitting)


def _is_opposed(table: Table, seat: Seat) -> bool:
    """Whether there is anybody left to lose to: false once the people on the other sides have all gone."""
    side = table.dealt.position.side(seat.colour)
    rivals = [each for each in table.seats if each.colour not in side]
    if any(each.user_id is not None and not each.away for each in rivals):
        return True
    return not any(each.vacant or each.away for each in rivals)


def forget(table: Table, user_id: int) -> None:
    table.forgot_someone |= table.participant(user_id) is not None
    table.participants = [each for each in table.participants if each.user_id != user_id]
    for sitting in table.sittings:
        if sitting.user_id == user_id:
            sitting.user_id = None
