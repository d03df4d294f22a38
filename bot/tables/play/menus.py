"""A turn's choices a screen at a time, so that any hand fits on a phone, and the codes on their buttons."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person
from bot.tables.play import turns
from bot.tables.play.questions import Family as Family
from bot.tables.play.questions import Group as Group
from bot.tables.play.questions import Question, groups_under, question, takes_two_marbles
from data.records import Table
from engine import (
    START,
    Action,
    Colour,
    Discard,
    Fold,
    Give,
    Kind,
    Marble,
    Play,
    Position,
    Rank,
    SeatView,
    Step,
)
from engine.board import HOME1, Place, at_home
from engine.legal import legal_plays_in_every_form

COMFORTABLE = 6
"""The most plays that are offered at once, where they can be grouped."""
_POSTED_PAGE = 19
_POSTED_HOME1 = 101

Choice = Action | Group


class Screen(NamedTuple):
    choices: list[Choice]
    rank: Rank | None = None
    """The card that has been chosen."""
    question: Question | None = None
    """What the choices answer, unless they are simply cards or whole plays."""

    @property
    def made(self) -> tuple[Step, ...]:
        return self.question.made if self.question else ()


def _family(play: Play) -> tuple[Family, tuple[Marble, ...]]:
    if play.is_split:
        return Family.SPLIT, tuple(sorted(step.marble for step in play.moves))
    family = {Kind.SWAP: Family.SWAP, Kind.HIT: Family.JUMP, Kind.JUMP: Family.JUMP}
    return family.get(play.steps[0].kind, Family.MOVE), (play.steps[0].marble,)


def _order(play: Play) -> tuple[object, ...]:
    family, marbles = _family(play)
    steps = sorted(play.moves, key=lambda step: step.marble) if play.is_split else play.steps
    moves = [(step.marble, step.kind is not Kind.FORWARD, len(step.path), step.hit or ()) for step in steps]
    return play.rank, list(Family).index(family), marbles, moves


def by_card(plays: Iterable[Play]) -> list[Group]:
    cards: dict[Rank, list[Play]] = {}
    for play in sorted(plays, key=_order):
        cards.setdefault(play.rank, []).append(play)
    return [Group(rank, Family.CARD, (), tuple(its)) for rank, its in cards.items()]


def top_level(actions: Sequence[Action]) -> list[Choice]:
    """A few plain moves, or else a choice for each card."""
    cards = by_card(action for action in actions if isinstance(action, Play))
    plays = [play for card in cards for play in card.plays]
    if len(plays) <= COMFORTABLE and not any(map(takes_two_marbles, plays)):
        return [*plays, *other_than_plays(actions)]
    return [*(card.choice for card in cards), *other_than_plays(actions)]


def letters(view: SeatView) -> dict[Play, str]:
    """What names each play of a roll, on its button and in the picture. One marble can have seven."""
    plays = sorted(
        view.plays, key=lambda play: (play.steps[0].marble, play.steps[0].hops, play.steps[0].target)
    )
    return dict(zip(plays, ascii_uppercase, strict=False))


def first_choices(view: SeatView) -> list[Choice]:
    """All of a roll's plays fit on one screen."""
    if view.position.rules.variant.has_die:
        return [*letters(view), *other_than_plays(view.actions)]
    return top_level(view.actions)


def other_than_plays(actions: Sequence[Action]) -> list[Action]:
    return sorted(
        (each for each in actions if not isinstance(each, Play)), key=lambda each: getattr(each, "rank", 0)
    )


def step_of(play: Play, marble: Marble) -> Step:
    return next(step for step in play.steps if step.marble == marble)


def _opened(group: Group) -> Screen:
    """A card that can do just one plain thing with each marble lists those plays."""
    plays = group.plays
    is_plain = not any(map(takes_two_marbles, plays)) and len(
        {play.steps[0].marble for play in plays}
    ) == len(plays)
    if is_plain and not group.answers:
        return Screen([*sorted(plays, key=_order)], group.rank)
    asked = question(group)
    return Screen([*asked.choices], group.rank, asked)


def inside(group: Group) -> list[Choice]:
    return _opened(group).choices


@lru_cache(maxsize=4)
def _every_form(position: Position, colour: Colour, ranks: tuple[Rank, ...]) -> tuple[Play, ...]:
    return tuple(dict.fromkeys(legal_plays_in_every_form(position, colour, ranks)))


def every_form(view: SeatView) -> tuple[Play, ...]:
    """The legal plays with any waiting marble, and a split in any order. One tap lists them once."""
    return _every_form(view.position, view.colour, tuple(view.ranks)) if view.plays else ()


def whole_card(view: SeatView, rank: Rank) -> Group:
    """Its splits are in every order, so that any marble can be chosen first. Waiting marbles are alike."""

    def jumps_the_queue(step: Step) -> bool:
        return step.origin == START and START in view.position.marbles[step.colour][: step.number - 1]

    plays = (play for play in every_form(view) if play.rank is rank and not jumps_the_queue(play.steps[0]))
    return Group(rank, Family.CARD, (), tuple(plays))


def screen(view: SeatView, opened: Group | None = None, offer: Sequence[Choice] | None = None) -> Screen:
    """The question that a group opens, or else the offer, or else the hand. A lone card is opened unasked."""
    choices: list[Choice] = [opened] if opened else list(offer or first_choices(view))
    if view.position.rules.variant.has_die and any(isinstance(each, Group) for each in choices):
        return Screen(first_choices(view))
    if len(choices) > 1 or not isinstance(group := choices[0], Group):
        return Screen(choices)
    if group.family is Family.CARD and not group.answers:
        is_whole = len(group.plays) >= sum(play.rank is group.rank for play in view.plays)
        group = whole_card(view, group.rank) if is_whole else group
    return _opened(group)


def before(view: SeatView, choice: Choice) -> Group | None:
    """The group whose screen has this choice's button; None for the hand's first screen."""

    def leads_there(each: Choice) -> bool:
        if not isinstance(each, Group):
            return False
        if not isinstance(choice, Group):
            return choice in (each if each.answers else whole_card(view, each.rank)).plays
        return each.rank is choice.rank and choice.answers[:-1][: len(each.answers)] == each.answers

    if isinstance(choice, Group) and not choice.answers:
        return None
    opened = None
    while onward := next(filter(leads_there, screen(view, opened).choices), None):
        assert isinstance(onward, Group)
        opened = onward
    return opened


def _place_text(place: Place) -> str:
    """Posted buttons number the home holes from 101, so a track hole that high is spelled apart."""
    if at_home(place):
        return str(_POSTED_HOME1 + place - HOME1)
    return str(place) if place < _POSTED_HOME1 else f"hole{place}"


def identity(choice: Choice) -> str:
    """Spelled out from the game's own terms, so that posted buttons mean the same in any release."""
    if isinstance(choice, Fold):
        return "fold"
    if isinstance(choice, Give):
        parts = ["give", str(choice.colour.value)]
    elif isinstance(choice, Discard):
        parts = ["discard"]
    elif isinstance(choice, Play):
        parts = [f"{step.colour.value}.{step.number}>{_place_text(step.target)}" for step in choice.steps]
    else:
        parts = [
            choice.family.value,
            *(f"{marble.colour.value}.{marble.number}" for marble in choice.marbles),
            *([f"+{choice.share}"] if choice.share else []),
            *([f"page {choice.page}"] if choice.page else []),
            *(f"{topic}={','.join(f'{each:d}' for each in key)}" for topic, key in choice.answers),
        ]
    return " ".join([choice.rank.symbol, *parts])


def keyed(table: Table, text: str) -> str:
    """Stands for the text in a button's id, and tells an onlooker nothing."""
    return hashlib.blake2s(text.encode(), key=table.secret.encode(), digest_size=8).hexdigest()


def code(table: Table, choice: Choice) -> str:
    """Names a choice for this turn only."""
    return keyed(table, f"{table.turns_played} {identity(choice)}")


def _released_groups(card: Group) -> Iterator[Group]:
    """Earlier releases grouped by family, marble and share, and their buttons may still be on a screen."""
    found: dict[tuple[Family, tuple[Marble, ...], int], list[Play]] = {}
    for play in card.plays:
        family, marbles = _family(play)
        keys = [((), 0), (marbles, 0)]
        for step in play.moves if play.is_split else ():
            keys += [((step.marble,), 0), ((step.marble,), len(step.path))]
        for named, share in keys:
            found.setdefault((family, named, share), []).append(play)
    for (family, named, share), plays in found.items():
        # With the marble that it names moving first, the next question is the one that it promised.
        leading = [play for play in plays if named == (play.steps[0].marble,)] or plays
        for page in range(1 + len(leading) // _POSTED_PAGE):
            yield Group(card.rank, family, named, tuple(leading), share, page)


def every_choice(view: SeatView) -> Iterator[Choice]:
    """The likeliest first, since a search stops at the one that it wants."""
    yield from by_card(view.plays)
    yield from dict.fromkeys([*view.actions, *every_form(view)])
    cards = [whole_card(view, rank) for rank in dict.fromkeys(play.rank for play in view.plays)]
    for groups in (groups_under, _released_groups):
        for card in cards:
            yield from groups(card)


def find(table: Table, wanted: str) -> Choice | None:
    choices = (choice for colour in table.to_act for choice in every_choice(table.dealt.view(colour)))
    return next((choice for choice in choices if code(table, choice) == wanted), None)


def chosen(table: Table, person: Person, turn: int, wanted: str, colour: int | None = None) -> Choice:
    """What this person's tap on a choice means, if the choice is theirs and its turn has not passed."""
    # A die's buttons are everyone's, so the useful answer there is whose turn it is.
    if colour not in (None, turns.playing_seat(table, person).colour) and not has_die(table):
        raise Refusal(Reason.SOMEONE_ELSES_BUTTON)
    seat = turns.seat_on_turn(table, person, turn)
    choice = find(table, wanted)
    if choice is None or (isinstance(choice, Give) and choice.colour != seat.colour):
        raise Refusal(Reason.OLD_BUTTON)
    return choice
