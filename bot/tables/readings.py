"""Everything that typed text could reasonably mean.

Whether a play is legal is never asked here: someone who means an illegal play must not get another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from bot.tables.abilities import abilities
from bot.tables.tokens import MOST_MARBLES, Phrase, number, numbered_card, phrases
from bot.tables.vocabulary import Term, Word
from engine import START, Colour, Kind, Rank, SeatView
from engine.board import HOME1, Place, on_track
from engine.rules import Rules

_MOST_NUMBERS = 5
_WAYS: dict[Term | None, int] = {Word.FORWARD: 1, Word.BACK: -1, Word.DASH: -1}
_DEEDS = (
    *(Word.FORWARD, Word.BACK, Word.OUT, Word.START, Word.HOME, Word.CENTRE),
    *(Word.HIT, Word.SWAP, Word.SPLIT, Word.DISCARD, Word.GIVE, Word.FOLD),
)


class Role(Enum):
    """What a number stands for."""

    CARD = auto()
    BORROWED_CARD = auto()
    MARBLE = auto()
    COLOURS_MARBLE = auto()
    VICTIM = auto()
    DISTANCE = auto()
    HOLE = auto()
    HOME_HOLE = auto()


class Named(NamedTuple):
    """A marble, as far as the text says."""

    number: int | None
    colour: Colour | None = None
    bare: bool = False
    """Only a number was given, so it might be a partner's."""


class Distance(NamedTuple):
    holes: int
    way: int
    """1 for forward, -1 for backward, 0 if unsaid."""

    def among(self, distances: frozenset[int]) -> bool:
        return any(abs(each) == self.holes and each * self.way >= 0 for each in distances)


@dataclass
class Reading:
    cards: list[Rank] = field(default_factory=list)
    borrowed: Rank | None = None
    """The card that a wild one is played as."""
    marbles: list[Named] = field(default_factory=list)
    distances: list[Distance] = field(default_factory=list)
    victims: list[Named] = field(default_factory=list)
    colours: list[Colour] = field(default_factory=list)
    holes: list[tuple[Term | None, Place]] = field(default_factory=list)
    """Each with the word before it, which may say "to" or "from"."""
    words: set[Word] = field(default_factory=set)
    doubtful: bool = False
    """Worth a question, but never enough to lay a card."""
    far_fetched: bool = False
    """Counts only when the text has no better reading."""

    @property
    def names_only_a_card(self) -> bool:
        details = (self.borrowed, self.marbles, self.distances, self.victims, self.colours, self.holes)
        return len(self.cards) == 1 and not any(details) and self.words <= {Word.DISCARD, Word.GIVE}

    def suits(self, rules: Rules, rank: Rank) -> bool:
        """Whether the card could do this on some board."""
        can = abilities(rules, self.borrowed or rank)
        if Word.SWAP in self.words:
            return not self.distances
        if not self.distances:
            return len(self.marbles) < 2 or can.swaps or bool(can.splits)
        if self.words & {Word.OUT, Word.START} and Word.BACK not in self.words:
            return False
        if len(self.marbles) < 2 and len(self.distances) == 1 and self.distances[0].among(can.distances):
            return True
        shares = tuple(each.holes for each in self.distances if each.way >= 0)
        return any(split[: len(self.distances)] == shares for split in can.splits)


def _at(terms: Sequence[Term], index: int) -> Term | None:
    return terms[index] if 0 <= index < len(terms) else None


def _roles(terms: Sequence[Term], index: int) -> dict[Role, bool]:
    """What this number can be, going by its neighbours, and whether each is likely."""
    before, after = _at(terms, index - 1), _at(terms, index + 1)
    if before is Word.AS or (before is Word.ARTICLE and _at(terms, index - 2) is Word.AS):
        return {Role.BORROWED_CARD: True}
    if before is Word.MARBLE:
        return {Role.COLOURS_MARBLE if isinstance(_at(terms, index - 2), Colour) else Role.MARBLE: True}
    if before is Word.DASH:
        return {Role.DISTANCE: True, Role.MARBLE: True}
    if before in (Word.FORWARD, Word.BACK, Word.BY) or after is Word.STEPS:
        return {Role.DISTANCE: True}
    if before in (Word.CARD, Word.ARTICLE) or after is Word.SUIT:
        return {Role.CARD: True}
    if before in (Word.HOLE, Word.FROM):
        return {Role.HOLE: True}
    if before is Word.TO:
        return {Role.HOLE: True, Role.MARBLE: True}
    leads = all(term in (Word.MOVE, Word.DISCARD, Word.GIVE, Word.SUIT) for term in terms[:index])
    roles = {Role.CARD: leads or before is Word.WITH, Role.MARBLE: True, Role.DISTANCE: True}
    if isinstance(before, Colour):
        return {Role.COLOURS_MARBLE: True} | roles
    if before is Word.HIT:
        return roles | {Role.VICTIM: True}
    if before is Word.HOME:
        return roles | {Role.HOME_HOLE: True}
    return roles | {Role.HOLE: False}


def _add_number(reading: Reading, terms: Sequence[Term], index: int, role: Role) -> bool:
    """False if the number can't be that."""
    value, before = number(terms[index]) or 0, _at(terms, index - 1)
    match role:
        case Role.CARD | Role.BORROWED_CARD:
            if (card := numbered_card(value)) is None:
                return False
            if role is Role.CARD:
                reading.cards.append(card)
            else:
                reading.borrowed = card
        case Role.MARBLE:
            reading.marbles.append(Named(value, bare=before is not Word.MARBLE))
            reading.doubtful |= before is Word.DASH
        case Role.COLOURS_MARBLE:
            at = index - 2 if before is Word.MARBLE else index - 1
            hit = _at(terms, at - 1) is Word.HIT
            colour = reading.victims.pop().colour if hit else reading.colours.pop()
            (reading.victims if hit else reading.marbles).append(Named(value, colour))
        case Role.VICTIM:
            reading.victims.append(Named(value))
        case Role.DISTANCE:
            anywhere = (Word.FORWARD in terms) - (Word.BACK in terms)
            reading.distances.append(Distance(value, _WAYS.get(before, anywhere)))
        case Role.HOLE:
            reading.holes.append((_at(terms, index - 2) if before is Word.HOLE else before, value))
        case Role.HOME_HOLE:
            reading.holes.append((None, HOME1 + value - 1))
            return 1 <= value <= MOST_MARBLES
    return True


def _add_word(reading: Reading, terms: Sequence[Term], index: int) -> None:
    term, before = terms[index], _at(terms, index - 1)
    if isinstance(term, Rank):
        if before is Word.AS or (before is Word.ARTICLE and _at(terms, index - 2) is Word.AS):
            reading.borrowed = term
        else:
            reading.cards.append(term)
    elif isinstance(term, Colour):
        if before is Word.HIT:
            reading.victims.append(Named(None, term))
        else:
            reading.colours.append(term)
    elif term in (Word.TO, Word.FROM):
        if _at(terms, index + 1) in (Word.CENTRE, Word.HOME):
            reading.words.add(Word(term))
    elif term in _DEEDS:
        reading.words.add(Word(term))


def _is_marked_distance(terms: Sequence[Term], index: int) -> bool:
    before, after = _at(terms, index - 1), _at(terms, index + 1)
    return before in (*_WAYS, Word.BY) or after is Word.STEPS or (index > 0 and after in _WAYS)


def _out_or_onward(view: SeatView, card: Rank, value: int) -> bool:
    """Whether "ace 1" might bring marble 1 out, and might move another marble one hole."""
    places = view.position.marbles[view.position.moved_by(view.colour)]
    brings_out = Kind.OUT in abilities(view.position.rules, card).kinds
    return brings_out and places[value - 1 : value] == (START,) and any(map(on_track, places))


def _weigh(view: SeatView, reading: Reading, terms: Sequence[Term], roles: dict[int, Role]) -> None:
    """Apply the habits of typing that make a possible reading an unlikely one."""
    distances = [index for index, role in roles.items() if role is Role.DISTANCE]
    marks = [_is_marked_distance(terms, index) for index in distances]
    first = min(roles, default=0)
    if not reading.cards:
        # The card comes first, unless something says that the first number is a marble.
        moved = _at(terms, first - 1) is Word.MOVE and roles.get(first) is Role.MARBLE
        reading.far_fetched |= not ((marks and all(marks)) or moved or Word.OUT in reading.words)
        reading.far_fetched |= len(reading.marbles) > max(len(distances), 1)
        # In "2 forward 3", someone who holds a 2 may have meant it.
        held = numbered_card(_at(terms, 0)) in view.ranks and roles.get(0) is Role.MARBLE
        reading.doubtful |= held and [each.holes for each in reading.distances] != [terms[0]]
    elif distances and not any(marks) and not reading.marbles:
        several = len(abilities(view.position.rules, reading.borrowed or reading.cards[0]).distances) > 1
        if len(distances) == 1:
            # "3 3" is marble 3: a card with one distance has no need to give it.
            holes = reading.distances[0].holes
            chooses = several or _out_or_onward(view, reading.cards[0], holes)
            reading.far_fetched |= not chooses and holes <= MOST_MARBLES
        else:
            reading.far_fetched |= several and Word.SPLIT not in reading.words
    for index, role in roles.items():
        colour = _at(terms, index - 1)
        if isinstance(colour, Colour) and role is not Role.COLOURS_MARBLE:
            # "7 blue 2" may be marble 2 hitting Blue, but "K blue 2" for a partner is Blue's marble.
            loose = role is Role.MARBLE and len(reading.marbles) == 1 and Word.SWAP not in reading.words
            binds = colour in view.position.side(view.colour) or _at(terms, index - 2) is Word.HIT
            reading.far_fetched |= (number(terms[index]) or 0) <= MOST_MARBLES and (binds or not loose)


def _readings_of(view: SeatView, phrase: Phrase) -> Iterator[Reading]:
    side = view.position.side(view.colour)
    if not phrase.terms or (Word.PARTNER in phrase.terms and len(side) == 1):
        return
    terms = [side[-1] if term is Word.PARTNER else term for term in phrase.terms]
    if len(terms) == 1 and number(terms[0]) is not None and numbered_card(terms[0]) is None:
        return
    options = {index: _roles(terms, index) for index, term in enumerate(terms) if number(term) is not None}
    if len(options) > _MOST_NUMBERS:
        return
    for chosen in product(*options.values()):
        roles = dict(zip(options, chosen, strict=True))
        likely = all(options[index][role] for index, role in roles.items())
        reading = Reading(doubtful=phrase.doubtful, far_fetched=not likely)
        for index in range(len(terms)):
            if index not in roles:
                _add_word(reading, terms, index)
            elif not _add_number(reading, terms, index, roles[index]):
                break
        else:
            # An opponent's marble can be named only to be hit or swapped.
            theirs = [each for each in reading.marbles if each.colour not in (None, *side)]
            swaps = any(abilities(view.position.rules, card).swaps for card in reading.cards)
            if theirs and Word.SWAP not in reading.words and (Word.HIT in reading.words or not swaps):
                reading.victims += theirs
                reading.marbles = [each for each in reading.marbles if each not in theirs]
            if len(reading.cards) < 2 and reading != Reading(doubtful=phrase.doubtful):
                _weigh(view, reading, terms, roles)
                yield reading


def every_reading(view: SeatView, text: str) -> list[Reading]:
    """Impossible ones included, such as marble 9."""
    return [reading for phrase in phrases(text, view.ranks) for reading in _readings_of(view, phrase)]


def reasonable(rules: Rules, readings: Sequence[Reading]) -> list[Reading]:
    possible = [
        reading
        for reading in readings
        if len(reading.marbles) <= 2
        and all(
            each.number is None or 1 <= each.number <= MOST_MARBLES
            for each in reading.marbles + reading.victims
        )
        and any(reading.suits(rules, rank) for rank in reading.cards or Rank)
    ]
    return [reading for reading in possible if not reading.far_fetched] or possible
