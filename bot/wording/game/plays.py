"""A play spelled out in full, as in the list under /play."""

from collections.abc import Mapping
from enum import Enum, auto

from bot.wording.text import names
from bot.wording.text.language import N_, _, pgettext
from engine import (
    CENTRE,
    Action,
    Colour,
    Discard,
    Fold,
    Give,
    Kind,
    Marble,
    Play,
    Position,
    SeatView,
    Shortcut,
    Step,
)
from engine.board import ARM_HOLES, HOME1, START, Place, at_home, is_corner


class Travel(Enum):
    OUT = auto()
    ENTER_CENTRE = auto()
    LEAVE_CENTRE = auto()
    BACK_OUT = auto()
    BACKWARD = auto()
    DEEPER = auto()
    HOME = auto()
    FORWARD = auto()


MOVES = {
    Travel.OUT: N_("{marble} out"),
    Travel.ENTER_CENTRE: N_("{marble} into the centre"),
    Travel.LEAVE_CENTRE: N_("{marble} out of the centre"),
    Travel.BACK_OUT: N_("{marble} backs out of home"),
    Travel.BACKWARD: N_("{marble} back {steps}"),
    Travel.DEEPER: N_("{marble} goes {steps} deeper home"),
    Travel.HOME: N_("{marble} home"),
    Travel.FORWARD: N_("{marble} forward {steps}"),
}

_MOVES_TO_A_CORNER = {
    Travel.OUT: N_("{marble} out to a corner"),
    Travel.LEAVE_CENTRE: N_("{marble} out of the centre to a corner"),
    Travel.BACK_OUT: N_("{marble} backs out of home to a corner"),
    Travel.BACKWARD: N_("{marble} back {steps} to a corner"),
    Travel.FORWARD: N_("{marble} forward {steps} to a corner"),
}
Owners = Mapping[Colour, str] | None
"""What to call each colour's player, where they aren't to be called by their colour."""


def marble_name(marble: Marble, player: Colour, owners: Owners = None) -> str:
    if marble.colour == player:
        return _("marble {number}", number=marble.number)
    if owners:
        return _("{name}'s marble {number}", name=owners[marble.colour], number=marble.number)
    return pgettext("a marble", "{colour} {number}", colour=names.colour(marble.colour), number=marble.number)


def place_name(place: Place) -> str:
    if at_home(place):
        return _("home {number}", number=place - HOME1 + 1)
    if place == START:
        return _("the starting circles")
    return _("the centre") if place == CENTRE else _("hole {number}", number=place)


def hurts_own_side(position: Position, player: Colour, play: Play) -> bool:
    if not play.is_swap:
        return play.last_resort
    ours = [step for step in play.steps if step.colour in position.side(player)]
    progress = position.rules.board.progress
    return sum(progress(step.colour, step.target) - progress(step.colour, step.origin) for step in ours) < 0


def travel_of(step: Step) -> Travel:
    match step.kind:
        case Kind.OUT:
            return Travel.OUT
        case Kind.ENTER_CENTRE:
            return Travel.ENTER_CENTRE
        case Kind.LEAVE_CENTRE:
            return Travel.LEAVE_CENTRE
        case Kind.BACK_OUT:
            return Travel.BACK_OUT
        case Kind.BACKWARD:
            return Travel.BACKWARD
    if at_home(step.origin):
        return Travel.DEEPER
    return Travel.HOME if at_home(step.target) else Travel.FORWARD


def _victim(view: SeatView, hit: Marble, owners: Owners) -> str:
    if hit.colour == view.colour:
        return _("your own {number}", number=hit.number)
    name = owners[hit.colour] if owners else names.colour(hit.colour)
    return _("partner {name}", name=name) if hit.colour in view.position.side(view.colour) else name


def _move_label(view: SeatView, step: Step, owners: Owners, *, count_matters: bool) -> str:
    travel, rules = travel_of(step), view.position.rules
    marble, steps = marble_name(step.marble, view.colour, owners), len(step.path)
    if step.hit:
        victim = _victim(view, step.hit, owners)
        if step.kind is Kind.FORWARD and not count_matters:
            return _("{marble} hits {victim}", marble=marble, victim=victim)
        return ", ".join([_(MOVES[travel], marble=marble, steps=steps), _("hits {victim}", victim=victim)])
    if travel is Travel.HOME and count_matters:
        return _("{marble} forward {steps}, home", marble=marble, steps=steps)
    to_go = rules.board.steps_to_go
    if step.kind is Kind.BACKWARD and to_go(step.colour, step.target) < to_go(step.colour, step.origin):
        return _("{marble} back {steps}, near home", marble=marble, steps=steps)
    worth_cutting = to_go(step.colour, step.target) > to_go(step.colour, CENTRE) + ARM_HOLES // 2
    if is_corner(step.target) and worth_cutting and rules.shortcut is Shortcut.ACE:
        return _(_MOVES_TO_A_CORNER[travel], marble=marble, steps=steps)
    return _(MOVES[travel], marble=marble, steps=steps)


def share_label(view: SeatView, step: Step, owners: Owners) -> str:
    marble, steps = marble_name(step.marble, view.colour, owners), len(step.path)
    if step.hit:
        return _(
            "{marble} +{steps} hits {victim}",
            marble=marble,
            steps=steps,
            victim=_victim(view, step.hit, owners),
        )
    if at_home(step.target):
        return _("{marble} +{steps} home", marble=marble, steps=steps)
    return f"{marble} +{steps}"


def _swap_label(view: SeatView, play: Play, owners: Owners) -> str:
    first, to_go = play.steps[0], view.position.rules.board.steps_to_go
    marble, other = (marble_name(step.marble, view.colour, owners) for step in play.steps)
    gain = to_go(first.colour, first.origin) - to_go(first.colour, first.target)
    if gain > 0:
        return _("swap {marble} with {other}, gains {steps}", marble=marble, other=other, steps=gain)
    return _("swap {marble} with {other}, loses {steps}", marble=marble, other=other, steps=-gain)


def action_label(view: SeatView, action: Action, owners: Owners = None) -> str:
    """Such as "7 · marble 2 hits Green". With no owners, it is never more than 80 characters."""
    if isinstance(action, Fold):
        return pgettext("button", "Fold")
    card = names.short(action.rank)
    if isinstance(action, Give):
        return _("Pass {card}", card=card)
    if isinstance(action, Discard):
        return _("Discard {card}", card=card)
    if action.is_swap:
        what = _swap_label(view, action, owners)
    elif action.is_split:
        what = ", ".join(share_label(view, step, owners) for step in action.steps)
    elif (step := action.steps[0]).hit and step.kind is Kind.HIT:
        marble, other = (marble_name(each, view.colour, owners) for each in (step.marble, step.hit))
        what = _("{marble} jumps onto {other}", marble=marble, other=other)
    else:
        what = _move_label(view, step, owners, count_matters=len(step.path) != action.rank)
    if action.is_bump:
        bump = action.steps[1]
        what += ", " + _("bumps {marble}", marble=marble_name(bump.marble, view.colour, owners))
        what += ", " + _("hits {victim}", victim=_victim(view, bump.hit, owners)) if bump.hit else ""
    return f"{card} · {what}"
