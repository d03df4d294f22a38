"""Plays chosen ahead, and laid on their turn only if nothing has happened that could change one's mind."""

from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.people import presence, roster
from bot.tables.play import menus, turns
from bot.tables.play.menus import Choice
from bot.tables.timing import alerts, turn_clock
from data.records import Plan, PlanProblem, PlayedBy, Seat, Status, Table
from engine import Action, Play, SeatView, Step
from engine.legal import legal_plays_in_every_form


def has_a_hand_to_plan(table: Table, seat: Seat) -> bool:
    return bool(table.dealt.hands[seat.colour]) and not (table.dealt.to_give or has_die(table))


def seat_off_turn(table: Table, person: Person, since_turn: int | None = None) -> Seat:
    """Their seat, if they are waiting and have had no turn since the one at which the choice was listed."""
    seat = turns.playing_seat(table, person)
    if has_die(table):
        raise Refusal(Reason.NO_PLANS_WITH_A_DIE)
    if seat.colour in table.to_act:
        raise Refusal(Reason.PLAN_ON_TURN)
    if not has_a_hand_to_plan(table, seat):
        raise Refusal(Reason.NOTHING_TO_PLAN)
    last = max((turn for turn, played in table.recent_turns if played.move.colour == seat.colour), default=-1)
    if since_turn is not None and since_turn <= last:
        raise Refusal(Reason.PLAN_OUT_OF_DATE)
    return seat


def code(table: Table, view: SeatView, choice: Choice, turn: int) -> str:
    """Unlike a turn's codes, it outlasts other players' moves, as long as its play would hit the same."""
    hits = (
        [step.hit and (step.hit.colour.value, step.hit.number) for step in choice.steps]
        if isinstance(choice, Play)
        else []
    )
    return menus.keyed(table, f"plan {turn} {view.colour.value} {menus.identity(choice)} {hits}")


def chosen(table: Table, person: Person, turn: int, wanted: str) -> Choice:
    view = table.dealt.view(seat_off_turn(table, person, turn).colour)
    for choice in menus.every_choice(view):
        if code(table, view, choice, turn) == wanted:
            return choice
    raise Refusal(Reason.PLAN_OUT_OF_DATE)


def _is_legal(view: SeatView, action: Action) -> bool:
    return action in view.actions or action in legal_plays_in_every_form(
        view.position, view.colour, view.ranks
    )


def _hits_on_offer(view: SeatView) -> list[Step]:
    side = view.position.side(view.colour)
    hits = (step for play in view.plays for step in play.steps if step.hit and step.hit.colour not in side)
    return list({(step.hit, step.target): step for step in hits}.values())


def make(table: Table, txn: Transaction, person: Person, turn: int, action: Action) -> None:
    seat = seat_off_turn(table, person, turn)
    view = table.dealt.view(seat.colour)
    if not _is_legal(view, action):
        raise Refusal(Reason.PLAN_OUT_OF_DATE)
    seat.plan, seat.plan_problem = Plan(action, table.turns_played, tuple(_hits_on_offer(view))), None
    alerts.note_playing_by_dm(seat, person.in_dm)
    turn_clock.note_activity(table, txn)


def withdraw(table: Table, txn: Transaction, person: Person) -> None:
    turns.playing_seat(table, person).plan = None


def _problem(table: Table, plan: Plan) -> PlanProblem | None:
    view = table.dealt.turn_view
    since = [played.move.play for turn, played in table.recent_turns if turn >= plan.turn]
    steps = [step for play in since if play for step in play.steps]
    if any(view.colour in (step.colour, step.hit and step.hit.colour) for step in steps):
        return PlanProblem.MARBLE_MOVED
    if not _is_legal(view, plan.action):
        return PlanProblem.CHANGED
    known = {(step.hit, step.target) for step in plan.hits}
    return (
        PlanProblem.NEW_HIT
        if any((step.hit, step.target) not in known for step in _hits_on_offer(view))
        else None
    )


def lay_due(table: Table, txn: Transaction) -> None:
    """After any change. In the same transaction, so that no post can show that a turn was planned."""
    while table.status is Status.PLAYING and not (table.pause or table.dealt.to_give):
        seat = table.seat(table.dealt.turn)
        plan, seat.plan = seat.plan, None
        if plan is None or seat.user_id is None:
            return
        seat.plan_problem = _problem(table, plan)
        if seat.plan_problem is None:
            presence.note_present(seat)
            roster.note_played(table, seat.user_id)
            # Where people draw by hand, this card follows too fast for the last player to have drawn.
            if table.dealt.may_draw is not None:
                turns.draw_for(table, txn, table.dealt.may_draw)
            turns.lay(table, txn, plan.action, PlayedBy.PLAN)


def forget_movers_plan(table: Table, txn: Transaction) -> None:
    """Why a plan broke is kept until they have chosen something since, and so have seen it."""
    seat = table.seat(table.recent[-1].move.colour)
    seat.plan = None
    if table.recent[-1].by is PlayedBy.PERSON:
        seat.plan_problem = None


def forget_all(table: Table, txn: Transaction) -> None:
    for seat in table.seats:
        seat.plan = seat.plan_problem = None
