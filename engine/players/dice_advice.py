"""The expert's choice in the game with a die, with a reason for it that the rules engine has confirmed."""

from collections.abc import Iterator

from engine.board import Marble, at_home
from engine.cards import DIE
from engine.game import SeatView
from engine.legal import legal_plays
from engine.players.advice import Advice, Reason
from engine.players.dice import choose_expert, rate
from engine.players.outcomes import position_after, wins
from engine.players.winning import noise
from engine.plays import Action, Kind, Play
from engine.position import Position
from engine.rules import Shortcut


def advise_roll(view: SeatView) -> Advice:
    """If possible, the reason is one that sets the choice apart from the next best."""
    action, rated = choose_expert(view), dict(zip(view.actions, rate([view])[0], strict=True))
    # A second way to win is no alternative to winning.
    others = [other for other in rated if other != action and not wins(view, other)]
    runner_up = max(others, key=rated.__getitem__, default=None)
    if runner_up is None or wins(view, action) or not isinstance(action, Play):
        return explain_roll(view, action)._replace(runner_up=runner_up)
    theirs = {merit.reason for merit in _merits(view, runner_up)}
    merits = [merit for merit in _merits(view, action) if merit.reason not in theirs]
    close = rated[action] - rated[runner_up] < noise(view.position.rules)
    verdict = Advice(action, Reason.ABOUT_EQUAL if close else Reason.BEST_RATED)
    return (merits[0] if merits else verdict)._replace(runner_up=runner_up)


def explain_roll(view: SeatView, action: Action) -> Advice:
    """The most telling thing that is true of a legal action."""
    if not isinstance(action, Play):
        return Advice(action, Reason.RATHER_PASSES if view.plays else Reason.MUST_PASS)
    if wins(view, action):
        return Advice(action, Reason.WINS)
    if len(view.actions) == 1:
        return Advice(action, Reason.ONLY_PLAY)
    return next(_merits(view, action), Advice(action, Reason.BEST_RATED))


def _merits(view: SeatView, action: Action) -> Iterator[Advice]:
    """The most telling first."""
    if not isinstance(action, Play):
        return
    rules, step = view.position.rules, action.steps[0]
    shape, marble = rules.shape, step.marble
    gain = shape.progress(step.colour, step.target) - shape.progress(step.colour, step.origin)
    on_last_star = step.target == shape.centre_exit(step.colour)
    for hit in action.hits:
        if hit.colour not in view.position.side(view.colour):
            yield Advice(action, Reason.HITS, hit)
    if at_home(step.target) and not at_home(step.origin):
        yield Advice(action, Reason.REACHES_HOME, marble)
    if action.is_bump and action.steps[1].origin != action.steps[1].target:
        yield Advice(action, Reason.BUMPS_TEAMMATE, action.steps[1].marble)
    if step.kind is Kind.HOP:
        yield Advice(action, Reason.HOPS, marble, steps=gain)
    if step.kind is Kind.ENTER_CENTRE and gain > 0:
        yield Advice(action, Reason.ROLLS_INTO_CENTRE, marble, steps=gain)
    if step.kind is Kind.LEAVE_CENTRE and on_last_star:
        yield Advice(action, Reason.LEAVES_CENTRE, marble, steps=gain)
    if step.target in shape.corners and not on_last_star and rules.shortcut is not Shortcut.OFF:
        yield Advice(action, Reason.LANDS_ON_STAR, marble)
    if step.kind is Kind.OUT:
        yield Advice(action, Reason.BRINGS_OUT, marble)
    if not _can_be_hit(position_after(view, action), marble):
        if _can_be_hit(view.position, marble):
            yield Advice(action, Reason.ESCAPES_A_ROLL, marble)
        yield Advice(action, Reason.MOVES_DEEPER if at_home(step.origin) else Reason.CLEAR_OF_A_ROLL, marble)
    if step.kind is Kind.FORWARD and gain > 0:
        yield Advice(action, Reason.ADVANCES, marble, steps=gain)


def _can_be_hit(position: Position, marble: Marble) -> bool:
    """By an opponent, with one roll."""
    rivals = [colour for colour in position.colours if colour not in position.side(marble.colour)]
    faces = [face.rank for face in DIE]
    return any(marble in play.hits for rival in rivals for play in legal_plays(position, rival, faces))
