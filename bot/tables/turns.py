"""Dealing, taking turns and ending."""

from bot.tables import ratings
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import refusals
from data import tables
from data.records import (
    Call,
    Ending,
    News,
    Notice,
    Participant,
    Pause,
    Played,
    PlayedBy,
    Seat,
    Sitting,
    Status,
    Table,
)
from engine import Action, Colour, Game, IllegalPlay, Rules
from engine.log import Entry, Recorder

RECENT_MOVES = 18
RECENT_NOTICES = 4


def note_activity(table: Table, moment: Moment) -> None:
    table.active_at, table.expiry_warned = moment.now, False


def add_notice(table: Table, news: News, seat: Seat) -> None:
    notice = Notice(news, seat.colour, table.turns_played, seat.user_id)
    table.notices = [*table.notices, notice][-RECENT_NOTICES:]


def call(table: Table, reason: Call) -> None:
    """Ask for a fresh post, which alerts whoever is awaited."""
    table.call += 1
    table.call_reason, table.announced = reason, False


def begin_turn(table: Table, moment: Moment) -> None:
    """Start this turn's clock afresh, once it has been announced."""
    table.turn_began_at, table.waiting_since, table.reminded = moment.now, None, False
    table.awaited_id = awaited(table)
    call(table, Call.TURN)


def awaited(table: Table) -> int | None:
    """The person who has a choice to make, or None where the turn plays itself."""
    game = table.dealt
    seat = table.seat(game.turn)
    if seat.user_id is None or seat.away:
        return None
    wants = seat.preferences
    if wants.auto_play or wants.auto_discard:
        plays = len(game.turn_view.plays)
        if (wants.auto_play and plays == 1) or (wants.auto_discard and plays == 0):
            return None
    return seat.user_id


def deal(table: Table, moment: Moment, rules: Rules) -> None:
    shuffle = Recorder(moment.shuffle)
    # Before the seats are sorted, so that these stay in the order in which people sat down.
    table.participants = [
        Participant(seat.user_id, seat.name, seat.colour, from_the_deal=True)
        for seat in table.seats
        if seat.user_id is not None
    ]
    table.seats.sort(key=lambda seat: seat.colour)
    table.game, table.cuts = Game.deal(rules, [seat.colour for seat in table.seats], shuffle)
    tables.append_log(moment.db, table, Entry(shuffles=shuffle.outcomes))
    table.status, table.started_on = Status.PLAYING, moment.wall
    table.had_computers = len(table.people) < len(table.seats)
    table.sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in table.people]
    table.end_votes.clear()
    note_activity(table, moment)
    begin_turn(table, moment)


def check_running(table: Table) -> None:
    if table.status is not Status.PLAYING:
        raise Refusal(refusals.NOT_STARTED if table.status is Status.LOBBY else refusals.TABLE_CLOSED)


def playing_seat(table: Table, person: Person) -> Seat:
    """The person's seat in a running game, or a refusal that says why there is none."""
    check_running(table)
    seat = table.seat_of(person.id)
    if seat is None:
        raise Refusal(refusals.not_seated(table))
    if table.pause is Pause.BOT_REMOVED:
        raise Refusal(refusals.BOT_REMOVED)
    return seat


def seat_on_turn(table: Table, person: Person, turn: int | None = None) -> Seat:
    """As playing_seat, when it is their turn, and the same turn that the request was made for."""
    seat = playing_seat(table, person)
    if turn not in (None, table.turns_played):
        raise Refusal(refusals.turn_passed(table, seat))
    if seat.colour != table.dealt.turn:
        raise Refusal(refusals.not_your_turn(table))
    return seat


def play(table: Table, moment: Moment, person: Person, turn: int, action: Action) -> None:
    seat = seat_on_turn(table, person, turn)
    seat.plays_by_dm, seat.missed, seat.away = person.in_dm, 0, False
    if participant := table.participant(person.id):
        participant.has_played = True
    note_activity(table, moment)
    lay(table, moment, action, PlayedBy.PERSON)


def lay(table: Table, moment: Moment, action: Action, by: PlayedBy) -> None:
    """Take the turn for whoever is on it."""
    shuffle, draw_at_once = Recorder(moment.shuffle), by is not PlayedBy.PERSON
    try:
        table.game, move = table.dealt.apply(action, shuffle, draw_at_once=draw_at_once)
    except IllegalPlay as reason:
        raise Refusal(f"{reason}.") from None
    tables.append_log(moment.db, table, Entry(action, draw_at_once, shuffle.outcomes))
    table.recent = [*table.recent, Played(move, by)][-RECENT_MOVES:]
    for step in move.play.steps if move.play else ():
        if step.hit:
            table.seat(move.colour).hits_given += 1
            table.seat(step.hit.colour).hits_taken += 1
    if table.game.over:
        end(table, moment, Ending.WON)
    else:
        begin_turn(table, moment)


def draw(table: Table, moment: Moment, person: Person, turn: int | None = None) -> None:
    seat, game = playing_seat(table, person), table.dealt
    if game.may_draw != seat.colour or turn not in (None, game.turns_played):
        raise Refusal(refusals.cannot_draw(game, seat.colour))
    draw_for(table, moment, seat.colour)


def draw_for(table: Table, moment: Moment, colour: Colour) -> None:
    shuffle = Recorder(moment.shuffle)
    table.game = table.dealt.draw(colour, shuffle)
    tables.append_log(moment.db, table, Entry(shuffles=shuffle.outcomes))


def end(table: Table, moment: Moment, ending: Ending) -> None:
    table.status, table.ending, table.ended_on = Status.ENDED, ending, moment.wall
    table.awaited_id = table.waiting_since = None
    table.applicants.clear()
    table.end_votes.clear()
    call(table, Call.TURN)
    if table.game is not None:
        ratings.record(table, moment)
