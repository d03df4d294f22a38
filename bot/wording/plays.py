"""Plays in words: on a button before they are made, and in the news afterwards."""

from enum import Enum, auto

from bot.wording import names
from bot.wording.language import N_, _, pgettext
from data.records import Played, PlayedBy, Table
from engine import (
    CENTRE,
    Action,
    Colour,
    Discard,
    Kind,
    Marble,
    Move,
    Play,
    Position,
    SeatView,
    Shortcut,
    Step,
)
from engine.board import ARM_HOLES, HOME1, START, Place, at_home, is_corner


class _Travel(Enum):
    OUT = auto()
    ENTER_CENTRE = auto()
    LEAVE_CENTRE = auto()
    BACK_OUT = auto()
    BACKWARD = auto()
    DEEPER = auto()
    HOME = auto()
    FORWARD = auto()


_MOVES = {
    _Travel.OUT: N_("{marble} out"),
    _Travel.ENTER_CENTRE: N_("{marble} into the centre"),
    _Travel.LEAVE_CENTRE: N_("{marble} out of the centre"),
    _Travel.BACK_OUT: N_("{marble} backs out of home"),
    _Travel.BACKWARD: N_("{marble} back {steps}"),
    _Travel.DEEPER: N_("{marble} {steps} deeper home"),
    _Travel.HOME: N_("{marble} home"),
    _Travel.FORWARD: N_("{marble} forward {steps}"),
}
_MOVES_MADE = _MOVES | {_Travel.BACK_OUT: N_("{marble} backed out of home")}
_MOVES_TO_A_CORNER = {
    _Travel.OUT: N_("{marble} out to a corner"),
    _Travel.LEAVE_CENTRE: N_("{marble} out of the centre to a corner"),
    _Travel.BACK_OUT: N_("{marble} backs out of home to a corner"),
    _Travel.BACKWARD: N_("{marble} back {steps} to a corner"),
    _Travel.FORWARD: N_("{marble} forward {steps} to a corner"),
}
_LAST_RESORTS = {
    ("back",): N_("**Last resort.** No card has an ordinary play, so you must back a marble out of home."),
    ("back", "centre"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must back a marble out of home or enter the centre."
    ),
    ("land",): N_(
        "**Last resort.** No card has an ordinary play, so you must land on your own side's marble."
    ),
    ("land", "centre"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must land on your own side's marble or enter the centre."
    ),
    ("back", "land"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must back a marble out of home or land on your own side's marble."
    ),
    ("back", "land", "centre"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must back a marble out of home, land on your own side's marble or enter the centre."
    ),
    ("land", "back"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must land on your own side's marble or back a marble out of home."
    ),
    ("land", "back", "centre"): N_(
        "**Last resort.** No card has an ordinary play, "
        "so you must land on your own side's marble, back a marble out of home or enter the centre."
    ),
}
"""By the kinds of play on offer, in their order."""


def marble_name(marble: Marble, player: Colour) -> str:
    if marble.colour == player:
        return _("marble {number}", number=marble.number)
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


def _travel(step: Step) -> _Travel:
    match step.kind:
        case Kind.OUT:
            return _Travel.OUT
        case Kind.ENTER_CENTRE:
            return _Travel.ENTER_CENTRE
        case Kind.LEAVE_CENTRE:
            return _Travel.LEAVE_CENTRE
        case Kind.BACK_OUT:
            return _Travel.BACK_OUT
        case Kind.BACKWARD:
            return _Travel.BACKWARD
    if at_home(step.origin):
        return _Travel.DEEPER
    return _Travel.HOME if at_home(step.target) else _Travel.FORWARD


def _victim(view: SeatView, hit: Marble) -> str:
    if hit.colour == view.colour:
        return _("your own {number}", number=hit.number)
    colour = names.colour(hit.colour)
    return _("partner {colour}", colour=colour) if hit.colour in view.position.side(view.colour) else colour


def _move_label(view: SeatView, step: Step, *, count_matters: bool) -> str:
    travel, rules = _travel(step), view.position.rules
    marble, steps = marble_name(step.marble, view.colour), len(step.path)
    if step.hit:
        victim = _victim(view, step.hit)
        if step.kind is Kind.FORWARD and not count_matters:
            return _("{marble} hits {victim}", marble=marble, victim=victim)
        return ", ".join([_(_MOVES[travel], marble=marble, steps=steps), _("hits {victim}", victim=victim)])
    if travel is _Travel.HOME and count_matters:
        return _("{marble} forward {steps}, home", marble=marble, steps=steps)
    to_go = rules.board.steps_to_go
    if step.kind is Kind.BACKWARD and to_go(step.colour, step.target) < to_go(step.colour, step.origin):
        return _("{marble} back {steps}, near home", marble=marble, steps=steps)
    worth_cutting = to_go(step.colour, step.target) > to_go(step.colour, CENTRE) + ARM_HOLES // 2
    if is_corner(step.target) and worth_cutting and rules.shortcut is Shortcut.ACE:
        return _(_MOVES_TO_A_CORNER[travel], marble=marble, steps=steps)
    return _(_MOVES[travel], marble=marble, steps=steps)


def _share_label(view: SeatView, step: Step) -> str:
    marble, steps = marble_name(step.marble, view.colour), len(step.path)
    if step.hit:
        return _(
            "{marble} +{steps} hits {victim}", marble=marble, steps=steps, victim=_victim(view, step.hit)
        )
    if at_home(step.target):
        return _("{marble} +{steps} home", marble=marble, steps=steps)
    return f"{marble} +{steps}"


def _swap_label(view: SeatView, play: Play) -> str:
    first, to_go = play.steps[0], view.position.rules.board.steps_to_go
    marble, other = (marble_name(step.marble, view.colour) for step in play.steps)
    gain = to_go(first.colour, first.origin) - to_go(first.colour, first.target)
    if gain > 0:
        return _("swap {marble} with {other}, gains {steps}", marble=marble, other=other, steps=gain)
    return _("swap {marble} with {other}, loses {steps}", marble=marble, other=other, steps=-gain)


def action_label(view: SeatView, action: Action) -> str:
    """Such as "7 · marble 2 hits Green"; never more than 80 characters."""
    card = names.short(action.rank)
    if isinstance(action, Discard):
        return _("Discard {card}", card=card)
    if action.is_swap:
        what = _swap_label(view, action)
    elif action.is_split:
        what = ", ".join(_share_label(view, step) for step in action.steps)
    else:
        step = action.steps[0]
        what = _move_label(view, step, count_matters=len(step.path) != action.rank)
    return f"{card} · {what}"


def why_forced(view: SeatView) -> str | None:
    """Why the only plays on offer are last resorts, if they are."""
    forced = [play for play in view.plays if play.last_resort]
    if not forced:
        return None
    ways = list(dict.fromkeys("back" if play.steps[0].kind is Kind.BACK_OUT else "land" for play in forced))
    if len(forced) < len(view.plays):
        ways.append("centre")
    return f"⚠️ {_(_LAST_RESORTS[tuple(ways)])}"


def _with_hit(told: str, step: Step, player: Colour) -> str:
    if step.hit is None:
        return told
    if step.hit.colour == player:
        hit = _("hit own marble {number}", number=step.hit.number)
    else:
        hit = _(
            "hit {colour}'s marble {number}", colour=names.colour(step.hit.colour), number=step.hit.number
        )
    return f"{told} 💥 {hit}"


def _step_told(step: Step, player: Colour) -> str:
    told = _(_MOVES_MADE[_travel(step)], marble=marble_name(step.marble, player), steps=len(step.path))
    return _with_hit(told, step, player)


def _move_told(move: Move, author: str | None) -> str:
    """With no author, it was the reader's own move."""
    colour, play = move.colour, move.play

    def told(by_reader: str, by_author: str, **facts: str) -> str:
        card = names.a_card(move.card.rank)
        if author is None:
            return f"{names.DOTS[colour]} {_(by_reader, card=card, **facts)}"
        return _(by_author, name=author, card=card, **facts)

    if play is None:
        return told(N_("**You** discarded {card}"), N_("{name} discarded {card}"))
    first = play.steps[0]
    if play.is_swap:
        return told(
            N_("**You** played {card}: swapped {marble} with {other}"),
            N_("{name} played {card}: swapped {marble} with {other}"),
            marble=marble_name(first.marble, colour),
            other=marble_name(play.steps[1].marble, colour),
        )
    # Where the card says it all, a shorter line stays whole on a phone.
    if not play.is_split and _travel(first) is _Travel.FORWARD and len(first.path) == play.rank:
        plain = told(
            N_("**You** played {card} on {marble}"),
            N_("{name} played {card} on {marble}"),
            marble=marble_name(first.marble, colour),
        )
        return _with_hit(plain, first, colour)
    moves = "; ".join(_step_told(step, colour) for step in play.steps)
    return told(N_("**You** played {card}: {moves}"), N_("{name} played {card}: {moves}"), moves=moves)


def move_line(table: Table, turn: int, played: Played, reader_id: int | None = None) -> str:
    move = played.move
    sitting = table.sitting(move.colour, turn)
    is_own = sitting is not None and reader_id is not None and sitting.user_id == reader_id
    told = _move_told(move, None if is_own else names.author(table, move.colour, turn))
    notes = [
        _(note)
        for note, applies in (
            (N_("a last resort"), move.play is not None and move.play.last_resort),
            (N_("time ran out, so the computer chose"), played.by is PlayedBy.TIMEOUT),
            (N_("away, so the computer chose"), played.by is PlayedBy.COMPUTER and sitting is not None),
            (N_("automatic"), played.by is PlayedBy.PREFERENCE),
            (N_("deck reshuffled"), move.reshuffled),
        )
        if applies
    ]
    return f"{told} ({'; '.join(notes)})" if notes else told
