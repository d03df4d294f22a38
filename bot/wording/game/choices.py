"""A turn's choices, as short buttons and as marks in the picture."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.button_ids import Verb, button_id
from bot.tables.core.abilities import SIGNS, abilities
from bot.tables.play import menus, plans
from bot.tables.play.menus import Choice, Family, Group
from bot.wording.game.plays import (
    Travel,
    action_label,
    hurts_own_side,
    marble_name,
    place_name,
    travel_of,
)
from bot.wording.text import names
from bot.wording.text.draft import MAX_LABEL, Button, Style, length, shortened
from bot.wording.text.language import N_, _
from data.records import Table
from engine import Action, Colour, Discard, Fold, Kind, Play, Rank, SeatView, Step
from engine.board import at_home
from rendering import Mark

_OUTCOMES = {
    Travel.OUT: N_("{card} out"),
    Travel.ENTER_CENTRE: N_("{card} to centre"),
    Travel.LEAVE_CENTRE: N_("{card} leaves centre"),
    Travel.BACK_OUT: N_("{card} leaves home"),
    Travel.BACKWARD: N_("{card} backwards"),
    Travel.DEEPER: N_("{card} deeper"),
    Travel.HOME: N_("{card} home"),
}
_WAYS = {
    Family.SPLIT: N_("Split…"),
    Family.SWAP: N_("Swap…"),
    Family.MOVE: N_("Move…"),
    Family.JUMP: N_("Jump…"),
}
_WAYS_OF_A_MARBLE = {
    Family.SPLIT: N_("Split {marbles}…"),
    Family.SWAP: N_("Swap {marbles}…"),
    Family.MOVE: N_("Move {marbles}…"),
    Family.JUMP: N_("Jump {marbles}…"),
}

Owners = Mapping[Colour, str]


def _count(view: SeatView, play: Play, step: Step) -> str:
    """Such as +5, where the card alone doesn't say how far."""
    if step.kind not in SIGNS:
        return ""
    is_a_choice = play.is_split or len(abilities(view.position.rules, play.rank).distances) > 1
    return f"{'+' if SIGNS[step.kind] > 0 else '−'}{len(step.path)}" if is_a_choice else ""


def _group_label(view: SeatView, group: Group, owners: Owners) -> str:
    if group.family is Family.CARD:
        return _("Play {card}…", card=names.short(group.rank))
    if group.page:
        return _("More…")
    if group.share:
        return f"+{group.share}…"
    if not group.marbles:
        return _(_WAYS[group.family])
    marbles = names.listed(marble_name(marble, view.colour, owners) for marble in group.marbles)
    return _(_WAYS_OF_A_MARBLE[group.family], marbles=marbles)


def _outcome(view: SeatView, play: Play, owners: Owners) -> str | None:
    """What the play brings about, if that is more than a marble moving on."""
    step = play.steps[0]
    card = f"{names.short(play.rank)} {_count(view, play, step)}".strip()
    if play.is_swap:
        other = play.steps[1]
        return _(
            "{card} swaps with {name}'s {number}", card=card, name=owners[other.colour], number=other.number
        )
    if step.hit and step.kind is Kind.HIT:
        return _(
            "{card} hits {name}'s {number}", card=card, name=owners[step.hit.colour], number=step.hit.number
        )
    if play.is_bump:
        return _("{card} bumps {name}", card=card, name=owners[play.steps[1].colour])
    if step.hit and step.hit.colour == view.colour:
        return _("{card} hits your own", card=card)
    if step.hit:
        return _("{card} hits {name}", card=card, name=owners[step.hit.colour])
    if travel_of(step) is Travel.OUT and step.colour != view.colour:
        return _("{card} out for {name}", card=card, name=owners[step.colour])
    return _(_OUTCOMES[travel_of(step)], card=card) if travel_of(step) in _OUTCOMES else None


def _labels_of(view: SeatView, choice: Choice, owners: Owners) -> list[str]:
    """From the shortest to the fullest."""
    if isinstance(choice, Group):
        return [_group_label(view, choice, owners)]
    full = action_label(view, choice, owners)
    if not isinstance(choice, Play) or choice.is_split:
        return [full]
    step, outcome = choice.steps[0], _outcome(view, choice, owners)
    if outcome and (step.hit or choice.is_bump):
        # After another player's name, the moving marble's number would be read as theirs.
        return [outcome, full]
    # A marble that is moved for a partner needs no name: the player then has no others.
    marble = marble_name(step.marble, view.position.moved_by(view.colour), owners)
    card = f"{names.short(choice.rank)} {_count(view, choice, step)}".strip()
    return [*([outcome] if outcome else []), f"{outcome or card} · {marble}", full]


def labels(table: Table, view: SeatView, choices: Sequence[Choice]) -> list[str]:
    """For each choice, the shortest label that fits no other."""
    owners = names.short_names(table)
    candidates = [_labels_of(view, choice, owners) for choice in choices]
    uses = Counter(label for each in candidates for label in set(each))
    return [next((label for label in each if uses[label] == 1), each[-1]) for each in candidates]


def _destinations(choice: Choice) -> str:
    steps = choice.steps if isinstance(choice, Play) else _shared_step(choice)
    return f" ({', '.join(place_name(step.target) for step in steps)})" if steps else ""


def _shared_step(choice: Choice) -> tuple[Step, ...]:
    if isinstance(choice, Group) and choice.share and not choice.page:
        return (menus.step_of(choice.plays[0], choice.marbles[0]),)
    return ()


def _style(view: SeatView, choice: Choice) -> Style:
    if not isinstance(choice, Play):
        return Style.PLAIN if isinstance(choice, Discard | Fold) else Style.MAIN
    if hurts_own_side(view.position, view.colour, choice):
        return Style.DANGER
    scores = any(step.hit or (at_home(step.target) and not at_home(step.origin)) for step in choice.steps)
    return Style.GOOD if scores else Style.MAIN


def buttons(
    table: Table, view: SeatView, choices: Sequence[Choice], *, as_text: bool = False
) -> list[Button]:
    """Off turn they plan. With `as_text` each says where its marbles land, which no picture shows."""
    made = []
    for choice, label in zip(choices, labels(table, view, choices), strict=True):
        style = _style(view, choice)
        ending = (" ⚠️" if style is Style.DANGER else "") + (_destinations(choice) if as_text else "")
        if isinstance(choice, Group) and ending:
            label, ending = label.removesuffix("…"), f"{ending}…"
        if view.colour in table.to_act:
            identity = button_id(
                Verb.PICK, table.id, table.turns_played, view.colour, menus.code(table, choice)
            )
        else:
            identity = button_id(
                Verb.PLAN, table.id, table.turns_played, plans.code(table, view, choice, table.turns_played)
            )
        made.append(Button(shortened(label, MAX_LABEL - length(ending)) + ending, identity, style))
    return made


def in_full(table: Table, view: SeatView, action: Action) -> str:
    """For a message's text."""
    return action_label(
        view, action, {colour: names.escaped(name) for colour, name in names.short_names(table).items()}
    )


def marks(view: SeatView, choices: Sequence[Choice]) -> tuple[Mark, ...]:
    found: dict[object, Mark] = {}
    for choice in choices:
        if not isinstance(choice, Play | Group):
            continue
        play = choice.plays[0] if isinstance(choice, Group) else choice
        index = "★" if play.rank is Rank.JOKER else names.short(play.rank)
        is_harmful = play is choice and hurts_own_side(view.position, view.colour, play)
        for step in (
            _shared_step(choice) if play is not choice else play.steps[: None if play.is_split else 1]
        ):
            text = "⇄" if play.is_swap else _count(view, play, step) or index
            found.setdefault((step.marble, step.target, text), Mark(step, text, is_harmful))
    return tuple(found.values())
