"""A turn's choices, as short buttons and as marks in the picture."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.button_ids import Verb, button_id
from bot.tables.core.abilities import SIGNS, abilities
from bot.tables.play import menus, plans
from bot.tables.play.menus import Choice, Group, Screen
from bot.wording.game import answers
from bot.wording.game.plays import (
    Travel,
    action_label,
    hits_label,
    hurts_own_side,
    marble_name,
    place_name,
    travel_of,
)
from bot.wording.text import names
from bot.wording.text.draft import MAX_LABEL, Button, Style, length, packed, shortened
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
_MOST_LINES = 3
"""Of buttons, on a phone."""

Owners = Mapping[Colour, str]


def _count(view: SeatView, play: Play, step: Step) -> str:
    """Such as +5, where the card alone doesn't say how far."""
    if step.kind not in SIGNS:
        return ""
    is_a_choice = play.is_split or len(abilities(view.position.rules, play.rank).distances) > 1
    return answers.signed(step) if is_a_choice else ""


def _outcome(view: SeatView, play: Play, owners: Owners) -> str | None:
    """What the play brings about, if that is more than a marble moving on."""
    step = play.steps[0]
    card = f"{names.short(play.rank)} {_count(view, play, step)}".strip()
    if play.is_swap:
        other = play.steps[1]
        return _(
            "{card} swaps with {name}'s {number}", card=card, name=owners[other.colour], number=other.number
        )
    if step.hit and step.kind in (Kind.HIT, Kind.JUMP):
        return _(
            "{card} hits {name}'s {number}", card=card, name=owners[step.hit.colour], number=step.hit.number
        )
    if play.is_bump:
        return _("{card} bumps {name}", card=card, name=owners[play.steps[1].colour])
    if any(hit.colour == view.colour for hit in play.hits):
        return _("{card} hits your own", card=card)
    if play.hits:
        victims = dict.fromkeys(owners[hit.colour] for hit in play.hits)
        return _("{card} hits {name}", card=card, name=names.listed(victims))
    if travel_of(step) is Travel.OUT and step.colour != view.colour:
        return _("{card} out for {name}", card=card, name=owners[step.colour])
    if travel_of(step) is Travel.BACKWARD and _count(view, play, step):
        return None
    return _(_OUTCOMES[travel_of(step)], card=card) if travel_of(step) in _OUTCOMES else None


def _labels_of(view: SeatView, choice: Choice, owners: Owners, *, brief: bool) -> list[str]:
    """From the shortest to the fullest."""
    if isinstance(choice, Group):
        return [_("Play {card}…", card=names.short(choice.rank))]
    full = action_label(view, choice, owners)
    if not isinstance(choice, Play) or choice.is_split or view.position.rules.variant.has_die:
        return [full]
    step, outcome = choice.steps[0], _outcome(view, choice, owners)
    if outcome and (choice.hits or choice.is_bump):
        # After another player's name, the moving marble's number would be read as theirs.
        return [outcome, full]
    # A marble that is moved for a partner needs no name: the player then has no others.
    moved = view.position.moved_by(view.colour)
    marble = f"#{step.number}" if brief and step.colour == moved else marble_name(step.marble, moved, owners)
    card = f"{names.short(choice.rank)} {_count(view, choice, step)}".strip()
    return [*([outcome] if outcome else []), f"{outcome or card} · {marble}", full]


def labels(table: Table, view: SeatView, choices: Sequence[Choice], *, brief: bool = False) -> list[str]:
    """For each choice, the shortest label that fits no other. With `brief`, marble 2 is #2."""
    owners = names.short_names(table)
    candidates = [_labels_of(view, choice, owners, brief=brief) for choice in choices]
    uses = Counter(label for each in candidates for label in set(each))
    return [next((label for label in each if uses[label] == 1), each[-1]) for each in candidates]


def _destinations(view: SeatView, steps: Sequence[Step]) -> str:
    hole = view.position.rules.shape.hole
    places = [place_name(hole(step.colour, step.target)) for step in steps if step.kind is not Kind.SWEPT]
    return f" ({', '.join(places)})" if places else ""


def _style(view: SeatView, plays: Sequence[Play]) -> Style:
    """For a button that leads to one of these plays."""

    def scores(play: Play) -> bool:
        return any(step.hit or (at_home(step.target) and not at_home(step.origin)) for step in play.steps)

    if all(hurts_own_side(view.position, view.colour, play) for play in plays):
        return Style.DANGER
    return Style.GOOD if all(map(scores, plays)) else Style.MAIN


def _id(table: Table, view: SeatView, choice: Choice) -> str:
    """Off turn it plans."""
    turn = table.turns_played
    if view.colour in table.to_act:
        return button_id(Verb.PICK, table.id, turn, view.colour, menus.code(table, choice))
    return button_id(Verb.PLAN, table.id, turn, plans.code(table, view, choice, turn))


def _ended(label: str, ending: str) -> str:
    return shortened(label, MAX_LABEL - length(ending)) + ending


def buttons(
    table: Table, view: SeatView, choices: Sequence[Choice], *, as_text: bool = False, brief: bool = False
) -> list[Button]:
    """With `as_text` each says where its marbles land, which no picture shows."""
    made = []
    for choice, label in zip(choices, labels(table, view, choices, brief=brief), strict=True):
        style, ending = Style.PLAIN if isinstance(choice, Discard | Fold) else Style.MAIN, ""
        if isinstance(choice, Play):
            style = _style(view, [choice])
            ending = " ⚠️" * (style is Style.DANGER) + _destinations(view, choice.steps if as_text else ())
        made.append(Button(_ended(label, ending), _id(table, view, choice), style))
    return made


def _answer(table: Table, view: SeatView, option: Group, owners: Owners, *, in_words: bool) -> Button:
    label, style = answers.label(view, option, owners), _style(view, answers.rests(option))
    certain = answers.certain_steps(option)
    hits = [step.hit for step in certain if step.hit]
    ending = " ⚠️" if style is Style.DANGER else " 💥" if hits else ""
    if in_words:
        label += f", {hits_label(view, hits, owners)}" if hits else ""
        ending += _destinations(view, certain)
    ending += "" if option.is_settled else "…"
    return Button(_ended(label, ending), _id(table, view, option.choice), style)


def buttons_of(table: Table, view: SeatView, screen: Screen, *, as_text: bool = False) -> list[Button]:
    if screen.question is None:
        made = buttons(table, view, screen.choices, as_text=as_text)
        hides_the_picture = not as_text and len(packed(made, len(made))) > _MOST_LINES
        return buttons(table, view, screen.choices, brief=True) if hides_the_picture else made
    owners = names.short_names(table)
    return [_answer(table, view, option, owners, in_words=as_text) for option in screen.question.options]


def in_full(table: Table, view: SeatView, action: Action) -> str:
    """For a message's text."""
    return action_label(
        view, action, {colour: names.escaped(name) for colour, name in names.short_names(table).items()}
    )


def _mark(view: SeatView, play: Play) -> Mark:
    step, index = play.steps[0], answers.index_of(play.rank)
    text = "⇄" if play.is_swap else index if play.rank is Rank.JOKER else _count(view, play, step) or index
    if view.position.rules.variant.has_die:
        text = menus.letters(view).get(play, "")
    return Mark(step, text, hurts_own_side(view.position, view.colour, play), sends_back=play.hits)


def marks(view: SeatView, screen: Screen) -> tuple[Mark, ...]:
    """One for each button, but for those that stand for a card, which is in the picture already."""
    if screen.question:
        return tuple(filter(None, (answers.mark(view, option) for option in screen.question.options)))
    return tuple(_mark(view, choice) for choice in screen.choices if isinstance(choice, Play))
