"""The game at a table: dealing, taking turns and ending."""

from bot.tables.core import events
from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.people import lobby_seats, presence, roster, untold
from bot.tables.timing import alerts, round_clock
from bot.tables.timing.turn_clock import begin_turn, note_activity
from data import tables
from data.records import Ending, Pause, Played, PlayedBy, Seat, Status, Table
from engine import Action, Colour, DrawMode, Game, Give, IllegalPlay, Rules, SeatView
from engine.cards import HAND_SIZE
from engine.house_rules import rulebook
from engine.log import Entry, Recorder
from engine.refusals import NOTHING_TO_DRAW

RECENT_MOVES = 18
MOST_TURNS = 5000
"""A game of six lasts about 650."""
MOST_UNATTENDED = 1000
"""Turns in a row that nobody chose."""


def deal(table: Table, txn: Transaction, rules: Rules) -> None:
    shuffle = Recorder(txn.shuffle)
    roster.note_deal(table)
    lobby_seats.put_in_playing_order(table)
    table.game, table.cuts = Game.deal(rules, [seat.colour for seat in table.seats], shuffle)
    tables.append_log(txn.db, table, Entry(shuffles=shuffle.outcomes))
    table.status, table.started_on = Status.PLAYING, txn.wall
    events.dealt.dispatch(table, txn)
    note_activity(table, txn)
    begin_turn(table, txn)


def check_running(table: Table) -> None:
    if table.status is not Status.PLAYING:
        raise Refusal(Reason.NOT_STARTED if table.status is Status.LOBBY else Reason.TABLE_CLOSED)


def playing_seat(table: Table, person: Person) -> Seat:
    """The person's seat in a running game, or a refusal that says why there is none."""
    check_running(table)
    seat = table.seat_of(person.id)
    if seat is None:
        is_free = any(each.vacant and not each.promised_to for each in table.seats)
        raise Refusal(Reason.NOT_SEATED_BUT_SEAT_FREE if is_free else Reason.NOT_SEATED)
    if table.pause is Pause.BOT_REMOVED:
        raise Refusal(Reason.BOT_REMOVED)
    return seat


def seat_on_turn(table: Table, person: Person, turn: int | None = None) -> Seat:
    """As playing_seat, when it is their turn, and the same turn that the request was made for."""
    seat, on_turn = playing_seat(table, person), table.seat(table.dealt.turn)
    if table.dealt.to_give:
        if seat.colour not in table.to_act:
            raise Refusal(Reason.WAITING_FOR_CARDS, seats=[table.seat(each) for each in table.to_act])
        on_turn = seat
    if turn not in (None, table.turns_played):
        if seat is on_turn:
            raise Refusal(Reason.TURN_PASSED_AND_CAME_AGAIN)
        raise Refusal(Reason.TURN_PASSED, seat=on_turn)
    if seat is not on_turn:
        raise Refusal(Reason.NOT_YOUR_TURN, seat=on_turn)
    return seat


def view_of(table: Table, user_id: int) -> SeatView:
    return table.dealt.view(next(seat.colour for seat in table.seats if seat.user_id == user_id))


def is_on_turn(table: Table, user_id: int) -> bool:
    return table.status is Status.PLAYING and any(
        table.seat(each).user_id == user_id for each in table.to_act
    )


def may_draw(table: Table, user_id: int) -> bool:
    colour = table.game.may_draw if table.game else None
    return colour is not None and table.seat(colour).user_id == user_id


def people_are_partners(table: Table) -> bool:
    sides = table.dealt.position.sides
    return any(sum(table.seat(colour).user_id is not None for colour in side) > 1 for side in sides)


def hints_allowed(table: Table) -> bool:
    """Between partners a hint would be table talk. A night's tables compete, so none of them has any."""
    return table.options.friendly or not (table.night or people_are_partners(table))


def check_may_have_hint(table: Table, person: Person) -> None:
    playing_seat(table, person)
    if not hints_allowed(table):
        raise Refusal(Reason.NO_HINTS)
    seat_on_turn(table, person)


def come_back(table: Table, txn: Transaction, person: Person) -> None:
    presence.come_back(table, txn, playing_seat(table, person))


def try_dms_again(table: Table, txn: Transaction, person: Person) -> None:
    alerts.try_dms_again(playing_seat(table, person))


def play(table: Table, txn: Transaction, person: Person, turn: int, action: Action) -> None:
    seat = seat_on_turn(table, person, turn)
    alerts.note_playing_by_dm(seat, person.in_dm)
    presence.note_present(seat)
    note_activity(table, txn)
    if isinstance(action, Give):
        give(table, txn, Give(seat.colour, action.rank))
    else:
        roster.note_played(table, person.id)
        lay(table, txn, action, PlayedBy.PERSON)


def give(table: Table, txn: Transaction, gift: Give, by: PlayedBy = PlayedBy.PERSON) -> None:
    on_the_way = [(colour, card.rank) for colour, card in table.dealt.in_transit]
    try:
        table.game = table.dealt.give(gift.colour, gift.rank)
    except IllegalPlay as illegal:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=illegal.reason) from None
    tables.append_log(txn.db, table, Entry(gift))
    events.card_given.dispatch(table, txn)
    untold.note_passed(table.seat(gift.colour), None if by is PlayedBy.PERSON else gift.rank)
    if not table.game.to_give:
        for giver, rank in [*on_the_way, (gift.colour, gift.rank)]:
            untold.note_received(table.seat(table.game.position.next_teammate(giver)), rank)
        begin_turn(table, txn)


def lay(table: Table, txn: Transaction, action: Action, by: PlayedBy) -> None:
    """Take the turn for whoever is on it."""
    shuffle, draw_at_once = Recorder(txn.shuffle), by is not PlayedBy.PERSON
    try:
        table.game, move = table.dealt.apply(action, shuffle, draw_at_once=draw_at_once)
    except IllegalPlay as illegal:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=illegal.reason) from None
    tables.append_log(txn.db, table, Entry(action, draw_at_once, shuffle.outcomes))
    table.recent.append(Played(move, by))
    if by in (PlayedBy.PERSON, PlayedBy.PLAN):
        table.attended_turn = table.turns_played
    untold.note_turn(table, forgetting=len(table.recent) > RECENT_MOVES)
    table.recent = table.recent[-RECENT_MOVES:]
    for step in move.play.steps if move.play else ():
        if step.hit:
            table.seat(move.colour).hits_given += 1
            table.seat(step.hit.colour).hits_taken += 1
    events.turn_taken.dispatch(table, txn)
    if table.game.over:
        end(table, txn, Ending.WON)
    elif table.turns_played >= min(MOST_TURNS, table.attended_turn + MOST_UNATTENDED):
        end(table, txn, Ending.TOO_LONG)
    elif round_clock.is_over(table, txn.now):
        end(table, txn, Ending.TIME_UP)
    else:
        begin_turn(table, txn)


def draws_by_hand(rules: Rules) -> bool:
    return rules.draw is DrawMode.MANUAL and rulebook(rules).draws()


def draw(table: Table, txn: Transaction, person: Person, turn: int | None = None) -> None:
    colour, game = playing_seat(table, person).colour, table.dealt
    if has_die(table):
        raise Refusal(Reason.NO_CARDS_WITH_A_DIE)
    if not draws_by_hand(game.position.rules):
        raise Refusal(Reason.DRAWN_FOR_YOU)
    if game.may_draw != colour and len(game.hands[colour]) < HAND_SIZE:
        raise Refusal(Reason.TOO_LATE_TO_DRAW)
    if game.may_draw != colour or turn not in (None, game.turns_played):
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=NOTHING_TO_DRAW)
    draw_for(table, txn, colour)


def draw_for(table: Table, txn: Transaction, colour: Colour) -> None:
    shuffle = Recorder(txn.shuffle)
    table.game = table.dealt.draw(colour, shuffle)
    tables.append_log(txn.db, table, Entry(shuffles=shuffle.outcomes))


def resign(table: Table, txn: Transaction, seat: Seat) -> None:
    table.resigned = seat.colour
    end(table, txn, Ending.RESIGNED)


def end(table: Table, txn: Transaction, ending: Ending) -> None:
    table.status, table.ending, table.ended_on = Status.ENDED, ending, txn.wall
    events.ended.dispatch(table, txn)
