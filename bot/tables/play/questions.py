"""One card's plays, narrowed down a question at a time: what it does, which marble, how far, whose, which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from bot.tables.core.abilities import SIGNS
from engine import Kind, Marble, Play, Rank, Step

_NEAR = 7
"""Longer counts are asked for apart from these, so that no question has more than eight answers."""


class Family(StrEnum):
    CARD = "card"
    MOVE = "move"
    SWAP = "swap"
    SPLIT = "split"
    JUMP = "jump"


class Topic(StrEnum):
    WAY = "way"
    MARBLE = "marble"
    RANGE = "range"
    DISTANCE = "distance"
    OWNER = "owner"
    TARGET = "target"


class Way(IntEnum):
    """What a card is played as. Posted buttons hold these numbers."""

    OUT = 0
    FORWARD = 1
    BACKWARD = 2
    ENTER_CENTRE = 3
    LEAVE_CENTRE = 4
    SPLIT = 5
    SWAP = 6
    JUMP = 7
    SWEEP = 8


_WAYS = {
    Kind.OUT: Way.OUT,
    Kind.BACKWARD: Way.BACKWARD,
    Kind.BACK_OUT: Way.BACKWARD,
    Kind.ENTER_CENTRE: Way.ENTER_CENTRE,
    Kind.LEAVE_CENTRE: Way.LEAVE_CENTRE,
    Kind.SWAP: Way.SWAP,
    Kind.HIT: Way.JUMP,
    Kind.JUMP: Way.JUMP,
}


class Answer(NamedTuple):
    topic: Topic
    key: tuple[int, ...]
    """Tells it from the question's other answers, and puts them in order."""


_SPLIT, _SWEEP = _SHARED = Answer(Topic.WAY, (Way.SPLIT,)), Answer(Topic.WAY, (Way.SWEEP,))


@dataclass(frozen=True)
class Group:
    """A button that opens more choices and commits to nothing."""

    rank: Rank
    family: Family
    marbles: tuple[Marble, ...]
    plays: tuple[Play, ...]
    share: int = 0
    page: int = 0
    """Like `marbles`, `share` and any family but CARD, only in a button that an earlier release posted."""
    answers: tuple[Answer, ...] = ()
    """All that has been settled since the card was chosen, whether it was asked or not."""

    @property
    def is_settled(self) -> bool:
        """Whether its plays differ in nothing but the order of their steps."""
        first = _effect(self.plays[0])
        return all(_effect(play) == first for play in self.plays[1:])

    @property
    def choice(self) -> "Group | Play":
        return self.plays[0] if self.is_settled else self


class Question(NamedTuple):
    options: list[Group]
    """One for each answer."""

    @property
    def topic(self) -> Topic:
        return self.options[0].answers[-1].topic

    @property
    def choices(self) -> list[Group | Play]:
        return [option.choice for option in self.options]

    @property
    def made(self) -> tuple[Step, ...]:
        """The shares that have been chosen so far, with their bumps and sweeps."""
        return made_before(self.options[0])

    @property
    def marble(self) -> Marble | None:
        """The one that is about to move, once that is known."""
        if self.topic in (Topic.WAY, Topic.MARBLE):
            return None
        return self.options[0].plays[0].steps[len(self.made)].marble


def made_before(option: Group) -> tuple[Step, ...]:
    """The steps before the move that its last answer is about."""
    begun = sum(answer.topic is Topic.MARBLE for answer in option.answers)
    return tuple(step for part in option.plays[0].parts[: max(begun - 1, 0)] for step in part)


def _effect(play: Play) -> set[tuple[object, ...]]:
    return {(step.colour, step.number, step.target, step.hit) for step in play.steps}


def _way(play: Play) -> Way:
    return Way.SPLIT if play.is_split else _WAYS.get(play.steps[0].kind, Way.FORWARD)


def count_of(play: Play) -> int:
    return sum(len(step.path) for step in play.moves if step.kind in SIGNS)


def takes_two_marbles(play: Play) -> bool:
    return _way(play) in (Way.SPLIT, Way.SWAP, Way.JUMP)


def met_by(play: Play) -> Marble:
    """The marble that is swapped with or jumped onto."""
    return play.steps[0].hit or play.steps[1].marble


@lru_cache(maxsize=2048)
def _answers_to(play: Play) -> tuple[Answer, ...]:
    """Those that lead to it once its way is chosen."""
    if _way(play) in (Way.SWAP, Way.JUMP):
        other = met_by(play)
        return (
            Answer(Topic.MARBLE, play.steps[0].marble),
            Answer(Topic.OWNER, (other.colour,)),
            Answer(Topic.TARGET, other),
        )
    answers, is_long = [], count_of(play) > _NEAR
    for move, *consequences in play.parts:
        answers.append(Answer(Topic.MARBLE, move.marble))
        if is_long:
            answers.append(Answer(Topic.RANGE, (len(move.path) > _NEAR,)))
        # A card table can give one card the same count twice over, once with a sweep or a bump.
        answers.append(
            Answer(Topic.DISTANCE, (len(move.path), move.target, *(s.target for s in consequences)))
        )
    return tuple(answers)


def _sweeps(play: Play) -> bool:
    return any(step.kind is Kind.SWEPT for step in play.steps)


def _sweeping_is_a_choice(plays: Sequence[Play]) -> bool:
    """Whether some move can be made with a sweep or without, as where a 7 both sweeps and splits."""
    seen: dict[object, tuple[Step, ...]] = {}
    for play in plays if any(map(_sweeps, plays)) else ():
        so_far: tuple[object, ...] = (count_of(play),)
        for part in play.parts:
            so_far += (part[0].marble, part[0].path)
            if seen.setdefault(so_far, part) != part:
                return True
    return False


def _by_way(plays: Sequence[Play]) -> Iterator[tuple[Answer, Play]]:
    """A marble that takes the whole of a count is listed both as a plain move and among the splits."""
    if _sweeping_is_a_choice(plays):
        yield from ((_SWEEP, play) for play in plays if _sweeps(play))
        plays = [play for play in plays if not _sweeps(play)]
    shared = {count_of(play) for play in plays if play.is_split}
    for play in plays:
        way, count = _way(play), count_of(play)
        if way is not Way.SPLIT:
            yield Answer(Topic.WAY, (way, count > _NEAR)), play
        if way in (Way.SPLIT, Way.FORWARD) and count in shared:
            yield _SPLIT, play


def _next_answer(given: tuple[Answer, ...], play: Play) -> Answer:
    if given[-1] in _SHARED:
        # A Joker can stand for several cards that split.
        return Answer(Topic.WAY, (*given[0].key, count_of(play)))
    return _answers_to(play)[len(given) - (2 if given[0] in _SHARED else 1)]


def _options(group: Group) -> list[Group]:
    given, found = group.answers, dict[Answer, list[Play]]()
    pairs = ((_next_answer(given, play), play) for play in group.plays) if given else _by_way(group.plays)
    for answer, play in pairs:
        found.setdefault(answer, []).append(play)
    return [
        Group(group.rank, Family.CARD, (), tuple(found[answer]), answers=(*group.answers, answer))
        for answer in sorted(found)
    ]


def question(group: Group) -> Question:
    """The next that has more than one answer. A group that is settled has one option, its play."""
    options = _options(group)
    # Beside an answer that leads to every play, as splitting does for a 7, others would add nothing.
    whole = next((option for option in options if len(option.plays) == len(group.plays)), None)
    if group.is_settled:
        return Question([replace(options[0], plays=group.plays)])
    return question(whole) if whole else Question(options)


def groups_under(group: Group) -> Iterator[Group]:
    for option in _options(group):
        if not option.is_settled:
            yield option
            yield from groups_under(option)
