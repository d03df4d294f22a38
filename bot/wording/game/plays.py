"""A play spelled out in full, as in the list under /play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from bot.tables.play import menus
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
    Rules,
    SeatView,
    Shortcut,
    Step,
)
from engine.board import HOME1, START, Place, at_home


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
        # Under free hits it is no last resort, but it costs as much.
        return play.steps[0].kind is Kind.BACK_OUT or any(
            hit.colour in position.side(player) for hit in play.hits
        )
    ours = [step for step in play.steps if step.colour in position.side(player)]
    progress = position.rules.shape.progress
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


def hits_label(view: SeatView, hits: Sequence[Marble], owners: Owners) -> str:
    """The player's own side comes first, in case the label is cut short."""
    side = view.position.side(view.colour)
    victims = Counter(
        _victim(view, hit, owners)
        for hit in sorted(hits, key=lambda hit: (hit.colour not in side, hit.colour != view.colour))
    )
    counted = (victim if count == 1 else f"{victim} ×{count}" for victim, count in victims.items())
    return _("hits {victim}", victim=names.listed(counted))


def _is_lap(position: Position, step: Step) -> bool:
    """Whether the marble goes past its home entry and round again."""
    to_go = position.rules.shape.steps_to_go
    return step.kind is Kind.FORWARD and to_go(step.colour, step.target) > to_go(step.colour, step.origin)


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
    if _is_lap(view.position, step):
        return _("{marble} forward {steps}, past home", marble=marble, steps=steps)
    to_go = rules.shape.steps_to_go
    if step.kind is Kind.BACKWARD and to_go(step.colour, step.target) < to_go(step.colour, step.origin):
        return _("{marble} back {steps}, near home", marble=marble, steps=steps)
    worth_cutting = to_go(step.colour, step.target) > to_go(step.colour, CENTRE) + rules.shape.arm // 2
    if step.target in rules.shape.corners and worth_cutting and rules.shortcut is Shortcut.ACE:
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


def shares_in_brief(view: SeatView, steps: Sequence[Step], owners: Owners) -> str:
    """Such as "#1 +3, #2 +4", which can be typed as it stands."""
    moved = view.position.moved_by(view.colour)
    return ", ".join(
        f"{f'#{step.number}' if step.colour == moved else marble_name(step.marble, view.colour, owners)}"
        f" +{len(step.path)}"
        for step in steps
        if step.kind is Kind.FORWARD
    )


def _swap_label(view: SeatView, play: Play, owners: Owners) -> str:
    first, to_go = play.steps[0], view.position.rules.shape.steps_to_go
    marble, other = (marble_name(step.marble, view.colour, owners) for step in play.steps)
    gain = to_go(first.colour, first.origin) - to_go(first.colour, first.target)
    if gain > 0:
        return _("swap {marble} with {other}, gains {steps}", marble=marble, other=other, steps=gain)
    return _("swap {marble} with {other}, loses {steps}", marble=marble, other=other, steps=-gain)


def _play_label(view: SeatView, play: Play, owners: Owners) -> str:
    first, untold = play.steps[0], play.hits
    if play.is_split and len(play.steps) == 2:
        return ", ".join(share_label(view, step, owners) for step in play.steps)
    if first.kind in (Kind.HIT, Kind.JUMP):
        met = first.hit or play.steps[1].marble
        marble, other = (marble_name(each, view.colour, owners) for each in (first.marble, met))
        what = _("{marble} jumps onto {other}", marble=marble, other=other)
        untold = tuple(hit for hit in untold if hit != met)
    elif play.is_split:
        what = shares_in_brief(view, play.steps, owners)
    elif len(play.steps) > 1:
        what = _move_label(view, first._replace(hit=None), owners, count_matters=len(first.path) != play.rank)
    else:
        return _move_label(view, first, owners, count_matters=len(first.path) != play.rank)
    bumps = [
        _("bumps {marble}", marble=marble_name(step.marble, view.colour, owners))
        for step in play.steps
        if step.kind is Kind.BUMP
    ]
    return ", ".join([what, *bumps, *([hits_label(view, untold, owners)] if untold else [])])


def rolled_move(rules: Rules, step: Step, marble: str) -> str:
    """One step in the game with a die. It says when the marble hops, or ends on a star hole."""
    travel, walked = travel_of(step), len(step.path) - step.hops
    if travel is Travel.LEAVE_CENTRE:
        to_go = rules.shape.steps_to_go(step.colour, step.target) - rules.shape.marbles + 1
        return _("{marble} from the centre to a star hole, {steps} to go", marble=marble, steps=to_go)
    if not step.hops:
        what = _(MOVES[travel], marble=marble, steps=walked)
    elif travel is Travel.ENTER_CENTRE:
        what = _("{marble} hops {hops}, then into the centre", marble=marble, hops=step.hops)
    elif travel is Travel.HOME:
        what = _("{marble} hops {hops}, then home", marble=marble, hops=step.hops)
    elif walked:
        what = _("{marble} hops {hops}, then forward {steps}", marble=marble, hops=step.hops, steps=walked)
    else:
        what = _("{marble} hops {hops}", marble=marble, hops=step.hops)
    is_on_star = step.target in rules.shape.corners and rules.shortcut is not Shortcut.OFF
    return _("{move}, onto a star hole", move=what) if is_on_star else what


def _roll_label(view: SeatView, action: Action, owners: Owners) -> str:
    if not isinstance(action, Play):
        return pgettext("button, after a roll", "Pass")
    step, *bumped = action.steps
    marble = marble_name(step.marble, view.position.moved_by(view.colour), owners)
    parts = [
        rolled_move(view.position.rules, step, marble),
        *(_("bumps {marble}", marble=marble_name(each.marble, view.colour, owners)) for each in bumped),
        *([hits_label(view, action.hits, owners)] if action.hits else []),
    ]
    return " · ".join(filter(None, [menus.letters(view).get(action), ", ".join(parts)]))


def action_label(view: SeatView, action: Action, owners: Owners = None) -> str:
    """Such as "7 · marble 2 hits Green". What tells it from other plays comes first, in case it is cut."""
    if view.position.rules.variant.has_die:
        return _roll_label(view, action, owners)
    if isinstance(action, Fold):
        return pgettext("button", "Fold")
    card = names.short(action.rank)
    if isinstance(action, Give):
        return _("Pass {card}", card=card)
    if isinstance(action, Discard):
        return _("Discard {card}", card=card)
    spelled = _swap_label if action.is_swap else _play_label
    return f"{card} · {spelled(view, action, owners)}"
