"""The questions that narrow down a card's plays, and each answer as a few letters and as one tag."""

from collections.abc import Mapping

from bot.tables.core.abilities import SIGNS
from bot.tables.play.questions import Group, Question, Topic, Way, count_of, made_before, met_by
from bot.wording.game.plays import Owners, hurts_own_side, marble_name, shares_in_brief
from bot.wording.text import names
from bot.wording.text.language import N_, _, pgettext
from engine import Colour, Kind, Marble, Play, Position, Rank, SeatView, Step
from rendering import Mark


def signed(step: Step) -> str:
    return f"{'+' if SIGNS[step.kind] > 0 else '−'}{len(step.path)}"


def index_of(rank: Rank) -> str:
    return "★" if rank is Rank.JOKER else names.short(rank)


def rests(option: Group) -> list[Play]:
    """Its plays, without the shares that were chosen before."""
    done = len(made_before(option))
    return [play._replace(steps=play.steps[done:]) for play in option.plays]


def certain_steps(option: Group) -> tuple[Step, ...]:
    """What choosing it settles: the rest of the play, one move with what follows from it, or nothing yet."""
    first, *others = rests(option)
    if option.is_settled:
        return first.steps
    part = first.parts[0]
    return part if all(other.parts[0] == part for other in others) else ()


def _span(option: Group) -> str:
    moves = sorted((rest.steps[0] for rest in rests(option)), key=lambda step: len(step.path))
    least, most = signed(moves[0]), signed(moves[-1])
    return least if least == most else _("{least} to {most}", least=least, most=most)


def _way_label(option: Group) -> str:
    way, counts = Way(option.answers[0].key[0]), {count_of(play) for play in option.plays}
    if way is Way.SPLIT and len(counts) == 1:
        return pgettext("what a card does", "Split {count}", count=counts.pop())
    if way is Way.SWEEP and len(counts) == 1:
        return pgettext("what a card does", "Sweep {count}", count=counts.pop())
    named = {
        Way.OUT: pgettext("what a card does", "Out"),
        Way.ENTER_CENTRE: pgettext("what a card does", "To centre"),
        Way.LEAVE_CENTRE: pgettext("what a card does", "From centre"),
        Way.SPLIT: pgettext("what a card does", "Split"),
        Way.SWEEP: pgettext("what a card does", "Sweep"),
        Way.SWAP: pgettext("what a card does", "Swap"),
        Way.JUMP: pgettext("what a card does", "Jump"),
    }
    return named.get(way) or _span(option)


def label(view: SeatView, option: Group, owners: Owners) -> str:
    topic, play = option.answers[-1].topic, option.plays[0]
    if topic is Topic.WAY:
        return _way_label(option)
    if topic is Topic.MARBLE:
        marble = play.steps[len(made_before(option))].marble
        if marble.colour == view.position.moved_by(view.colour):
            return _("Marble {number}", number=marble.number)
        return f"{names.DOTS[marble.colour]} {marble.number}"
    if topic is Topic.OWNER:
        colour = met_by(play).colour
        return f"{names.DOTS[colour]} {owners[colour] if owners else names.colour(colour)}"
    if topic is Topic.TARGET:
        return f"{names.DOTS[met_by(play).colour]} {met_by(play).number}"
    return _span(option)


def _standing(position: Position, marble: Marble) -> Step:
    return Step(Kind.FORWARD, *marble, position.place(marble), ())


def mark(view: SeatView, option: Group) -> Mark | None:
    """None for a way of playing the card that has yet to name a marble."""
    topic, certain, plays = option.answers[-1].topic, certain_steps(option), rests(option)
    step, position = plays[0].steps[0], view.position.after(made_before(option))
    text = signed(step) if step.kind in SIGNS else "⇄" if step.kind is Kind.SWAP else index_of(option.rank)
    if topic is Topic.WAY and not certain:
        return None
    if topic is Topic.WAY and option.answers[0].key[0] in (Way.ENTER_CENTRE, Way.SPLIT, Way.SWEEP):
        # Its button has no such count, and another button may.
        text = index_of(option.rank)
    elif topic is Topic.MARBLE:
        step, text = step if certain else _standing(position, step.marble), str(step.number)
    elif topic is Topic.OWNER:
        step = _standing(position, met_by(plays[0]))
    elif topic is Topic.TARGET:
        step, text = _standing(position, met_by(plays[0])), str(met_by(plays[0]).number)
    is_harmful = all(hurts_own_side(position, view.colour, play) for play in plays)
    return Mark(step, text, is_harmful, sends_back=tuple(each.hit for each in certain if each.hit))


_SWAP_QUESTIONS = {
    Topic.OWNER: N_("**{card}:** swap {marble} with whose?"),
    Topic.TARGET: N_("**{card}:** swap {marble} with which?"),
}
_QUESTIONS = {
    Topic.WAY: N_("**{card}:** play it as what?"),
    Topic.MARBLE: N_("**{card}:** which marble?"),
    Topic.RANGE: N_("**{card}:** how far does {marble} go?"),
    Topic.DISTANCE: N_("**{card}:** how far does {marble} go?"),
    Topic.OWNER: N_("**{card}:** whose marble does {marble} jump onto?"),
    Topic.TARGET: N_("**{card}:** which marble does {marble} jump onto?"),
}


def asked(view: SeatView, question: Question, owners: Mapping[Colour, str]) -> str:
    first = question.options[0]
    sentences = _QUESTIONS | _SWAP_QUESTIONS if first.plays[0].is_swap else _QUESTIONS
    moved = view.position.moved_by(view.colour)
    marble = marble_name(question.marble, moved, owners) if question.marble else ""
    sentence = _(sentences[question.topic], card=names.rank(first.rank), marble=marble)
    if not question.made:
        return sentence
    left = count_of(rests(first)[0])
    shares = shares_in_brief(view, question.made, owners)
    return f"{sentence}\n-# {_('So far: {shares}. Steps left: {left}.', shares=shares, left=left)}"
