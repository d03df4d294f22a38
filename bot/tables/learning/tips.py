"""Choosing a newcomer's tip: one rule a turn, the first time that it matters to them."""

from collections.abc import Iterator

from bot.tables.core.transaction import Transaction
from bot.tables.timing import turn_clock
from data import people
from data.records import PlayedBy, Seat, Status, Table, Tip
from engine import CENTRE, START, Fold, Kind, SeatView
from engine.board import at_home, on_track
from engine.house_rules import rulebook

_DIFFERENT_IN_EACH_GAME = (Tip.AIM, Tip.COMING_OUT, Tip.BACKWARD, Tip.CENTRE, Tip.SPLIT, Tip.EXACT_HOME)
_IN_THEIR_ABSENCE = (PlayedBy.TIMEOUT, PlayedBy.COMPUTER, PlayedBy.HOLIDAY)
_LONGEST_CARD, _LONGEST_ROLL = 12, 6


def _rules_that_matter(view: SeatView, *, was_hit: bool) -> dict[Tip, bool]:
    """Those whose chance may not come again are first."""
    position, rules, plays = view.position, view.position.rules, view.plays
    book, mover, side = rulebook(rules), position.moved_by(view.colour), position.side(view.colour)
    steps = [step for play in plays for step in play.steps]
    places, kinds = position.marbles[mover], {step.kind for step in steps}
    travelling = [place for place in places if on_track(place)]
    nearest = min((rules.shape.steps_to_go(mover, place) for place in travelling), default=rules.shape.holes)
    reach = _LONGEST_ROLL if rules.variant.has_die else _LONGEST_CARD
    others = [marble for marble in position.occupants().values() if marble.colour != mover]
    compulsory = [play for play in plays if not play.is_optional]
    return {
        Tip.OWN_HIT: bool(compulsory)
        and all(any(hit.colour in side for hit in play.hits) for play in compulsory),
        Tip.FOR_PARTNER: mover != view.colour,
        Tip.COMING_OUT: START in places and (Kind.OUT in kinds or not travelling),
        Tip.CENTRE: Kind.ENTER_CENTRE in kinds or CENTRE in places,
        Tip.HOP: Kind.HOP in kinds,
        Tip.BUMP: Kind.BUMP in kinds,
        Tip.SWEEP: Kind.SWEPT in kinds,
        Tip.JUMP: bool(kinds & {Kind.JUMP, Kind.HIT}),
        Tip.HIT: was_hit or any(hit.colour not in side for play in plays for hit in play.hits),
        Tip.BACKWARD: any(
            step.kind is Kind.BACKWARD and len(step.path) >= rules.shape.entry for step in steps
        ),
        Tip.SWAP: Kind.SWAP in kinds,
        Tip.SPLIT: any(play.is_split for play in plays),
        Tip.EXACT_HOME: nearest - rules.shape.marbles < reach or any(at_home(step.target) for step in steps),
        Tip.ROLL_AGAIN: rules.variant.goes_again in view.ranks,
        Tip.FOLD: Fold() in view.actions,
        Tip.BLOCKED_START: book.start_blocks and bool(travelling) and any(map(position.on_own_start, others)),
        Tip.NO_PASSING: not book.passes_own and len(travelling) > 1,
    }


def _that_matter(table: Table, seat: Seat) -> Iterator[Tip]:
    """The most pressing first. What is on the screen is explained on turns when no rule is new."""
    view = table.dealt.view(seat.colour)
    yield Tip.AIM
    if view.must_give:
        yield Tip.EXCHANGE
        return
    rules = _rules_that_matter(view, was_hit=seat.hits_taken > 0)
    yield from (tip for tip, matters in rules.items() if matters)
    if turn_clock.preference_for_forced_turn(view):
        yield Tip.ALWAYS
    if table.recent and table.recent[-1].move.colour != seat.colour and not seat.preferences.text_board:
        yield Tip.OTHERS_TURNS
    yield Tip.GAME_NAME


def _stored_name(table: Table, tip: Tip) -> str:
    return f"{table.options.game}.{tip}" if tip in _DIFFERENT_IN_EACH_GAME else str(tip)


def _take_next(table: Table, txn: Transaction, seat: Seat, user_id: int) -> Tip | None:
    if not seat.preferences.tips or people.has_finished(txn.db, user_id, table.options.game):
        return None
    seen = people.tips_seen(txn.db, user_id)
    for tip in _that_matter(table, seat):
        if (name := _stored_name(table, tip)) not in seen:
            people.save_tips_seen(txn.db, user_id, seen | {name})
            return tip
    return None


def _choice_number(table: Table) -> int:
    """Passing a card is a choice of its own, though it is not a turn."""
    return 2 * table.turns_played + (not table.dealt.to_give)


def _was_missed(table: Table, seat: Seat) -> bool:
    """Whether the computer had to make the choice that their tip came with."""
    turn, is_a_play = divmod(seat.tip_for or 0, 2)
    if not is_a_play:
        return seat.passed_for_them is not None
    return any(number == turn and played.by in _IN_THEIR_ABSENCE for number, played in table.recent_turns)


def keep(table: Table, txn: Transaction) -> None:
    """After any change: choose a tip for whoever is newly awaited. It stays until they have chosen."""
    if table.status is not Status.PLAYING:
        return
    for seat in table.people:
        if not (user_id := seat.user_id) or seat.tip_for == _choice_number(table):
            continue
        if seat.tip and _was_missed(table, seat):
            seen = people.tips_seen(txn.db, user_id) - {_stored_name(table, seat.tip)}
            people.save_tips_seen(txn.db, user_id, seen)
            seat.tip = None
        if table.awaits(user_id):
            seat.tip, seat.tip_for = _take_next(table, txn, seat, user_id), _choice_number(table)


def showing(table: Table, seat: Seat) -> Tip | None:
    return seat.tip if seat.preferences.tips and seat.tip_for == _choice_number(table) else None
