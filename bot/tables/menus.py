"""A turn's choices as a small tree, so that any hand fits on a phone in at most three taps."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.tables import turns
from bot.tables.moment import Person
from bot.tables.refusal import Reason, Refusal
from data.records import Table
from engine import Action, Discard, Kind, Marble, Play, Rank
from engine.legal import legal_spellings

COMFORTABLE = 12
"""With more choices than this, the cards with most plays are folded away."""


class Family(StrEnum):
    CARD = "card"
    MOVE = "move"
    SWAP = "swap"
    SPLIT = "split"


@dataclass(frozen=True)
class Group:
    """A button that opens more choices and commits to nothing."""

    rank: Rank
    family: Family
    marbles: tuple[Marble, ...]
    plays: tuple[Play, ...]


Choice = Action | Group


def _folded(groups: list[Group]) -> list[Choice]:
    total = sum(len(group.plays) for group in groups)
    folded = []
    for group in sorted(groups, key=lambda each: -len(each.plays)):
        if total > COMFORTABLE and len(group.plays) > 1:
            folded.append(group)
            total -= len(group.plays) - 1
    choices: list[Choice] = []
    for group in groups:
        choices += [group] if group in folded else group.plays
    return choices


def _family(play: Play) -> tuple[Family, tuple[Marble, ...]]:
    if play.is_split:
        return Family.SPLIT, tuple(sorted(step.marble for step in play.steps))
    return Family.SWAP if play.is_swap else Family.MOVE, (play.steps[0].marble,)


def _order(play: Play) -> tuple[object, ...]:
    family, marbles = _family(play)
    steps = play.steps if play.is_swap else sorted(play.steps, key=lambda step: step.marble)
    moves = [(step.marble, step.kind is not Kind.FORWARD, len(step.path)) for step in steps]
    return play.rank, list(Family).index(family), marbles, moves


def by_card(plays: Iterable[Play]) -> list[Group]:
    cards: dict[Rank, list[Play]] = {}
    for play in sorted(plays, key=_order):
        cards.setdefault(play.rank, []).append(play)
    return [Group(rank, Family.CARD, (), tuple(its)) for rank, its in cards.items()]


def top_level(actions: Sequence[Action]) -> list[Choice]:
    plays = [action for action in actions if isinstance(action, Play)]
    return _folded(by_card(plays)) if plays else [*sorted(actions)]


def inside(group: Group) -> list[Choice]:
    if group.family is not Family.CARD:
        return list(group.plays)
    families: dict[tuple[Family, tuple[Marble, ...]], list[Play]] = {}
    for play in group.plays:
        families.setdefault(_family(play), []).append(play)
    return _folded([Group(group.rank, *key, tuple(plays)) for key, plays in families.items()])


def _identity(choice: Choice) -> str:
    """Spelled out from the game's own terms, so that posted buttons mean the same in any release."""
    if isinstance(choice, Discard):
        parts = ["discard"]
    elif isinstance(choice, Play):
        parts = [f"{step.colour.value}.{step.number}>{step.target}" for step in choice.steps]
    else:
        parts = [
            choice.family.value,
            *(f"{marble.colour.value}.{marble.number}" for marble in choice.marbles),
        ]
    return " ".join([choice.rank.symbol, *parts])


def code(table: Table, choice: Choice) -> str:
    """Names a choice for this turn only, and tells an onlooker nothing."""
    text = f"{table.turns_played} {_identity(choice)}"
    return hashlib.blake2s(text.encode(), key=table.secret.encode(), digest_size=8).hexdigest()


def _every_choice(table: Table) -> Iterator[Choice]:
    view = table.dealt.turn_view
    yield from view.actions
    for card in by_card(view.plays):
        yield card
        yield from (choice for choice in inside(card) if isinstance(choice, Group))
    yield from legal_spellings(view.position, view.colour, view.ranks)


def find(table: Table, wanted: str) -> Choice | None:
    return next((choice for choice in _every_choice(table) if code(table, choice) == wanted), None)


def chosen(table: Table, person: Person, turn: int, wanted: str, colour: int | None = None) -> Choice:
    """What this person's tap on a choice means, if the choice is theirs and its turn has not passed."""
    if colour not in (None, turns.playing_seat(table, person).colour):
        raise Refusal(Reason.SOMEONE_ELSES_BUTTON)
    turns.seat_on_turn(table, person, turn)
    choice = find(table, wanted)
    if choice is None:
        raise Refusal(Reason.OLD_BUTTON)
    return choice
