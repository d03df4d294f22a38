"""A turn's choices as a small tree, so that any hand fits on a phone: the card, then marble by marble."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person
from bot.tables.play import turns
from data.records import Table
from engine import Action, Discard, Fold, Give, Kind, Marble, Play, Rank, SeatView, Step
from engine.board import HOME1, Place, at_home
from engine.legal import legal_plays_in_every_form

COMFORTABLE = 6
"""The most plays that are offered at once, where they can be grouped."""
_A_PAGE = 20
_POSTED_HOME1 = 101


class Family(StrEnum):
    CARD = "card"
    MOVE = "move"
    SWAP = "swap"
    SPLIT = "split"
    JUMP = "jump"


@dataclass(frozen=True)
class Group:
    """A button that opens more choices and commits to nothing."""

    rank: Rank
    family: Family
    marbles: tuple[Marble, ...]
    plays: tuple[Play, ...]
    share: int = 0
    """In a split, how far its one marble goes, once that has been chosen."""
    page: int = 0
    """Counts up where the plays are too many for one message."""


Choice = Action | Group


def _family(play: Play) -> tuple[Family, tuple[Marble, ...]]:
    if play.is_split:
        return Family.SPLIT, tuple(sorted(step.marble for step in play.steps))
    family = {Kind.SWAP: Family.SWAP, Kind.HIT: Family.JUMP}.get(play.steps[0].kind, Family.MOVE)
    return family, (play.steps[0].marble,)


def _order(play: Play) -> tuple[object, ...]:
    family, marbles = _family(play)
    steps = sorted(play.steps, key=lambda step: step.marble) if play.is_split else play.steps
    moves = [(step.marble, step.kind is not Kind.FORWARD, len(step.path), step.hit or ()) for step in steps]
    return play.rank, list(Family).index(family), marbles, moves


def by_card(plays: Iterable[Play]) -> list[Group]:
    cards: dict[Rank, list[Play]] = {}
    for play in sorted(plays, key=_order):
        cards.setdefault(play.rank, []).append(play)
    return [Group(rank, Family.CARD, (), tuple(its)) for rank, its in cards.items()]


def _or_its_play(group: Group) -> Choice:
    return group if len(group.plays) > 1 else group.plays[0]


def top_level(actions: Sequence[Action]) -> list[Choice]:
    cards = by_card(action for action in actions if isinstance(action, Play))
    plays: list[Choice] = [play for card in cards for play in card.plays]
    return [*(plays if len(plays) <= COMFORTABLE else map(_or_its_play, cards)), *other_than_plays(actions)]


def other_than_plays(actions: Sequence[Action]) -> list[Action]:
    return sorted(
        (each for each in actions if not isinstance(each, Play)), key=lambda each: getattr(each, "rank", 0)
    )


def _by_marble(rank: Rank, family: Family, plays: Sequence[Play]) -> list[Choice]:
    """A split is listed under each of its marbles, so that either can be chosen first."""
    found: dict[Marble, list[Play]] = {}
    for play in plays:
        for marble in _family(play)[1]:
            found.setdefault(marble, []).append(play)
    groups = (Group(rank, family, (marble,), tuple(found[marble])) for marble in sorted(found))
    return list(dict.fromkeys(map(_or_its_play, groups)))


def step_of(play: Play, marble: Marble) -> Step:
    return next(step for step in play.steps if step.marble == marble)


def _by_share(group: Group) -> list[Choice]:
    found: dict[int, list[Play]] = {}
    for play in group.plays:
        found.setdefault(len(step_of(play, group.marbles[0]).path), []).append(play)
    return [_or_its_play(replace(group, plays=tuple(found[share]), share=share)) for share in sorted(found)]


def _by_family(card: Group) -> list[Choice]:
    families: dict[Family, list[Play]] = {}
    for play in card.plays:
        families.setdefault(_family(play)[0], []).append(play)
    moves = families.pop(Family.MOVE, [])
    choices: list[Choice] = (
        [*moves] if len(moves) <= COMFORTABLE else _by_marble(card.rank, Family.MOVE, moves)
    )
    for family, plays in families.items():
        # A card may do several of these, and a button for each marble and each way would be too many.
        whole = _or_its_play(Group(card.rank, family, (), tuple(plays)))
        choices += [whole] if len(families) > 1 else _by_marble(card.rank, family, plays)
    return choices


def inside(group: Group) -> list[Choice]:
    if len(group.plays) <= COMFORTABLE:
        return list(group.plays)
    if group.family is Family.CARD:
        choices = _by_family(group)
    elif not group.marbles:
        choices = _by_marble(group.rank, group.family, group.plays)
    elif group.family is Family.SPLIT and len(group.marbles) == 1 and not group.share:
        choices = _by_share(group)
    elif len(group.plays) > _A_PAGE:
        return [
            *group.plays[: _A_PAGE - 1],
            replace(group, plays=group.plays[_A_PAGE - 1 :], page=group.page + 1),
        ]
    else:
        return list(group.plays)
    return inside(choices[0]) if len(choices) == 1 and isinstance(choices[0], Group) else choices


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
        ]
    return " ".join([choice.rank.symbol, *parts])


def keyed(table: Table, text: str) -> str:
    """Stands for the text in a button's id, and tells an onlooker nothing."""
    return hashlib.blake2s(text.encode(), key=table.secret.encode(), digest_size=8).hexdigest()


def code(table: Table, choice: Choice) -> str:
    """Names a choice for this turn only."""
    return keyed(table, f"{table.turns_played} {identity(choice)}")


def _groups_from(group: Group) -> Iterator[Group]:
    yield group
    for choice in inside(group):
        if isinstance(choice, Group):
            yield from _groups_from(choice)


def _released_groups(card: Group) -> Iterator[Group]:
    """The first release grouped a card's plays by their marbles, and its buttons may still be on a screen."""
    for key, plays in groupby(card.plays, _family):
        yield Group(card.rank, *key, tuple(plays))


def every_choice(view: SeatView) -> Iterator[Choice]:
    yield from view.actions
    for card in by_card(view.plays):
        yield from _groups_from(card)
        yield from _released_groups(card)
    if view.plays:
        yield from legal_plays_in_every_form(view.position, view.colour, view.ranks)


def find(table: Table, wanted: str) -> Choice | None:
    choices = (choice for colour in table.to_act for choice in every_choice(table.dealt.view(colour)))
    return next((choice for choice in choices if code(table, choice) == wanted), None)


def chosen(table: Table, person: Person, turn: int, wanted: str, colour: int | None = None) -> Choice:
    """What this person's tap on a choice means, if the choice is theirs and its turn has not passed."""
    if colour not in (None, turns.playing_seat(table, person).colour):
        raise Refusal(Reason.SOMEONE_ELSES_BUTTON)
    seat = turns.seat_on_turn(table, person, turn)
    choice = find(table, wanted)
    if choice is None or (isinstance(choice, Give) and choice.colour != seat.colour):
        raise Refusal(Reason.OLD_BUTTON)
    return choice
