"""Plays in words: on a button before they are made, and in the news afterwards."""

from bot.wording import names
from data.records import Played, PlayedBy, Table
from engine import (
    CENTRE,
    Action,
    Colour,
    Discard,
    Kind,
    Marble,
    Play,
    Position,
    SeatView,
    Shortcut,
    Step,
)
from engine.board import ARM_HOLES, HOME1, START, Place, at_home, is_corner
from engine.refusals import a_card


def marble_name(marble: Marble, player: Colour) -> str:
    return f"marble {marble.number}" if marble.colour == player else f"{marble.colour.label} {marble.number}"


def place_name(place: Place) -> str:
    if at_home(place):
        return f"home {place - HOME1 + 1}"
    return {START: "the starting circles", CENTRE: "the centre"}.get(place, f"hole {place}")


def hurts_own_side(position: Position, player: Colour, play: Play) -> bool:
    if not play.is_swap:
        return play.last_resort
    ours = [step for step in play.steps if step.colour in position.side(player)]
    progress = position.rules.board.progress
    return sum(progress(step.colour, step.target) - progress(step.colour, step.origin) for step in ours) < 0


def _travel(step: Step) -> str:
    count = len(step.path)
    match step.kind:
        case Kind.OUT:
            return "out"
        case Kind.ENTER_CENTRE:
            return "into the centre"
        case Kind.LEAVE_CENTRE:
            return "out of the centre"
        case Kind.BACK_OUT:
            return "backs out of home"
        case Kind.BACKWARD:
            return f"back {count}"
    if at_home(step.origin):
        return f"{count} deeper home"
    return "home" if at_home(step.target) else f"forward {count}"


def _victim(view: SeatView, hit: Marble) -> str:
    if hit.colour == view.colour:
        return f"your own {hit.number}"
    return (
        f"partner {hit.colour.label}" if hit.colour in view.position.side(view.colour) else hit.colour.label
    )


def _outcome(view: SeatView, step: Step, *, count_matters: bool) -> str:
    travel, rules = _travel(step), view.position.rules
    if step.hit:
        hits = f"hits {_victim(view, step.hit)}"
        return hits if step.kind is Kind.FORWARD and not count_matters else f"{travel}, {hits}"
    if travel == "home" and count_matters:
        return f"forward {len(step.path)}, home"
    to_go = rules.board.steps_to_go
    if step.kind is Kind.BACKWARD and to_go(step.colour, step.target) < to_go(step.colour, step.origin):
        return f"{travel}, near home"
    worth_cutting = to_go(step.colour, step.target) > to_go(step.colour, CENTRE) + ARM_HOLES // 2
    if is_corner(step.target) and worth_cutting and rules.shortcut is Shortcut.ACE:
        return f"{travel} to a corner"
    return travel


def _share(view: SeatView, step: Step) -> str:
    end = f" hits {_victim(view, step.hit)}" if step.hit else " home" if at_home(step.target) else ""
    return f"{marble_name(step.marble, view.colour)} +{len(step.path)}{end}"


def action_label(view: SeatView, action: Action) -> str:
    """Such as "7 · marble 2 hits Green"; never more than 80 characters."""
    card = names.short(action.rank)
    if isinstance(action, Discard):
        return f"Discard {card}"
    first = action.steps[0]
    if action.is_swap:
        other = action.steps[1]
        to_go = view.position.rules.board.steps_to_go
        gain = to_go(first.colour, first.origin) - to_go(first.colour, first.target)
        what = (
            f"swap {marble_name(first.marble, view.colour)} with {marble_name(other.marble, view.colour)}, "
            f"{'gains' if gain > 0 else 'loses'} {abs(gain)}"
        )
    elif action.is_split:
        what = ", ".join(_share(view, step) for step in action.steps)
    else:
        outcome = _outcome(view, first, count_matters=len(first.path) != action.rank)
        what = f"{marble_name(first.marble, view.colour)} {outcome}"
    return f"{card} · {what}"


def why_forced(view: SeatView) -> str | None:
    """Why the only plays on offer are last resorts, if they are."""
    forced = [play for play in view.plays if play.last_resort]
    if not forced:
        return None
    kinds = dict.fromkeys(
        "back a marble out of home"
        if play.steps[0].kind is Kind.BACK_OUT
        else "land on your own side's marble"
        for play in forced
    )
    if any(not play.last_resort for play in view.plays):
        kinds["enter the centre"] = None
    return f"⚠️ **Last resort.** No card has an ordinary play, so you must {names.listed(kinds, 'or')}."


def _steps_told(play: Play, player: Colour) -> str:
    # Where the card says it all, a shorter line stays whole on a phone.
    is_plain = _travel(play.steps[0]) == f"forward {play.rank.value}"
    parts = []
    for step in play.steps:
        told = marble_name(step.marble, player)
        if not is_plain:
            told += f" {_travel(step).replace('backs', 'backed')}"
        if step.hit:
            victim = "own" if step.hit.colour == player else f"{step.hit.colour.label}'s"
            told += f" 💥 hit {victim} marble {step.hit.number}"
        parts.append(told)
    return (" on " if is_plain else ": ") + "; ".join(parts)


def move_line(table: Table, turn: int, played: Played, reader_id: int | None = None) -> str:
    colour, card, play, reshuffled = played.move
    sitting = table.sitting(colour, turn)
    is_own = sitting is not None and reader_id is not None and sitting.user_id == reader_id
    who = f"{names.DOTS[colour]} **You**" if is_own else names.author(table, colour, turn)
    if play is None:
        what = f"discarded {a_card(card.rank)}"
    elif play.is_swap:
        swapped = " with ".join(marble_name(step.marble, colour) for step in play.steps)
        what = f"played {a_card(card.rank)}: swapped {swapped}"
    else:
        what = f"played {a_card(card.rank)}{_steps_told(play, colour)}"
    notes = [
        note
        for note, applies in (
            ("a last resort", play is not None and play.last_resort),
            ("time ran out, so the computer chose", played.by is PlayedBy.TIMEOUT),
            ("away, so the computer chose", played.by is PlayedBy.COMPUTER and sitting is not None),
            ("automatic", played.by is PlayedBy.PREFERENCE),
            ("deck reshuffled", reshuffled),
        )
        if applies
    ]
    return f"{who} {what}" + (f" ({'; '.join(notes)})" if notes else "")
