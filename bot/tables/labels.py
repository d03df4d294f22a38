"""Reading a play's label, such as "7 · marble 2 hits Green", which a phone may send as typed text.

A label is read more strictly than free text: it names the whole play, so that one can't be a split.
"""

from itertools import product

from engine import Action, Discard, Fold, Give, Kind, Marble, Play, SeatView, Step
from engine.board import at_home, is_corner

_UNCOUNTED = {
    Kind.OUT: "out",
    Kind.ENTER_CENTRE: "into the centre",
    Kind.LEAVE_CENTRE: "out of the centre",
    Kind.BACK_OUT: "backs out of home",
}


def _marble(view: SeatView, marble: Marble) -> str:
    return f"{'marble' if marble.colour == view.colour else marble.colour.name} {marble.number}"


def _gain(view: SeatView, step: Step) -> int:
    to_go = view.position.rules.board.steps_to_go
    return to_go(step.colour, step.origin) - to_go(step.colour, step.target)


def _landing(view: SeatView, step: Step) -> str:
    """What a label must say about where the step ends, if anything."""
    if step.hit is None:
        return "home" if step.kind is Kind.FORWARD and at_home(step.target) else ""
    if step.hit.colour == view.colour:
        return f"hits your own {step.hit.number}"
    if step.hit.colour in view.position.side(view.colour):
        return f"hits partner {step.hit.colour.name}"
    return f"hits {step.hit.colour.name}"


def _one_marble(view: SeatView, play: Play) -> list[str]:
    step = play.steps[0]
    count, landing = len(step.path), _landing(view, step)
    if step.kind in _UNCOUNTED:
        travels = [_UNCOUNTED[step.kind]]
    elif step.kind is Kind.BACKWARD:
        travels = [f"back {count}"]
    elif at_home(step.origin):
        travels = [f"{count} deeper", f"goes {count} deeper"]
    else:
        # The distance may go unsaid where the card gives it.
        travels = [f"forward {count}", ""] if landing and count == play.rank else [f"forward {count}"]
    endings = [landing]
    if not landing and is_corner(step.target):
        endings.append("to a corner")
    if not landing and step.kind is Kind.BACKWARD and _gain(view, step) > 0:
        endings.append("near home")
    return [f"{_marble(view, step.marble)} {travel} {ending}" for travel, ending in product(travels, endings)]


def _accepted(view: SeatView, action: Action) -> list[str]:
    """Every label that would be true of the action, without its punctuation."""
    if isinstance(action, Fold):
        return ["fold"]
    card = action.rank.symbol
    if isinstance(action, Give):
        return [f"pass {card}"]
    if isinstance(action, Discard):
        return [f"discard {card}"]
    if action.is_swap:
        mine, theirs = (_marble(view, step.marble) for step in action.steps)
        gain = _gain(view, action.steps[0])
        return [f"{card} swap {mine} with {theirs} {'gains' if gain > 0 else 'loses'} {abs(gain)}"]
    first, last = action.steps[0], action.steps[-1]
    if first.hit and first.kind is Kind.HIT:
        return [f"{card} {_marble(view, first.marble)} jumps onto {_marble(view, first.hit)}"]
    if action.is_bump:
        bump = f"bumps {_marble(view, last.marble)} {_landing(view, last)}"
        return [f"{card} {rest} {bump}" for rest in _one_marble(view, action)]
    if action.is_split:
        shares = (f"{_marble(view, s.marble)} + {len(s.path)} {_landing(view, s)}" for s in action.steps)
        return [" ".join([card, *shares])]
    return [f"{card} {rest}" for rest in _one_marble(view, action)]


def labelled(view: SeatView, words: list[str]) -> list[Action]:
    """The actions that these lower-case words are a label of."""
    return [
        action
        for action in view.actions
        if any(label.casefold().split() == words for label in _accepted(view, action))
    ]
