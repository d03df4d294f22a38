"""The released names of bot.tables.readings, fitting, tokens and vocabulary. A reading restates a wish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice, product
from typing import NamedTuple, TypeVar

from bot.tables.core.abilities import abilities
from bot.tables.parsing import plays, words
from bot.tables.parsing.wishes import WAYS, Wish
from engine import Colour, Discard, Fold, Marble, Play, Rank, SeatView
from engine.board import Place
from engine.rules import Rules

Word = Enum(
    "Word",
    "FILLER DISCARD FOLD GIVE ACE_OR_ARTICLE ARTICLE PARTNER CARD SUIT MARBLE MOVE WITH AS BY STEPS DASH "
    "HOLE TO FROM FORWARD BACK OUT START HOME CENTRE HIT SWAP SPLIT",
)
Role = Enum("Role", "CARD BORROWED_CARD MARBLE COLOURS_MARBLE VICTIM DISTANCE HOLE HOME_HOLE")
Term = Word | Rank | Colour | int

_TERMS: dict[str, Term] = {
    **{word.name.lower(): word for word in Word},
    **{"an": Word.ARTICLE, "spades": Word.SUIT, "♥": Word.SUIT},
    **words.CARDS,
    **words.COLOURS,
}
TERMS: dict[str, Term] = {
    word: int(meaning) if meaning.isdigit() else _TERMS.get(meaning, Word.FILLER)
    for word, (meaning, *_) in words.ENGLISH.items()
}
FACES = {
    card[0] + suit: rank for card, rank in words.CARDS.items() if rank is not Rank.JOKER for suit in "shdc"
}
POSSESSIVE = r"['’]s\b"
IN_DOUBT = "…"
Pass = TypeVar("Pass", Discard, Fold)


class Phrase(NamedTuple):
    terms: tuple[Term, ...]
    doubtful: bool = False


class Named(NamedTuple):
    number: int | None
    colour: Colour | None = None
    bare: bool = False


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
    marbles: list[Named] = field(default_factory=list)
    distances: list[Distance] = field(default_factory=list)
    victims: list[Named] = field(default_factory=list)
    colours: list[Colour] = field(default_factory=list)
    holes: list[tuple[Term | None, Place]] = field(default_factory=list)
    words: set[Word] = field(default_factory=set)
    doubtful: bool = False
    far_fetched: bool = False

    @property
    def names_only_a_card(self) -> bool:
        details = (self.borrowed, self.marbles, self.distances, self.victims, self.colours, self.holes)
        return len(self.cards) == 1 and not any(details) and self.words <= {Word.DISCARD, Word.GIVE}

    def suits(self, rules: Rules, rank: Rank) -> bool:
        """Whether the card could go so far on some board."""
        can = abilities(rules, self.borrowed or rank)
        if len(self.distances) > 1:
            return tuple(each.holes for each in self.distances) in can.splits
        return all(each.among(can.distances) for each in self.distances)


def finished(word: str) -> str | None:
    return words.finished(word, [words.ENGLISH])


def number(term: Term | None) -> int | None:
    return term if type(term) is int else None


def numbered_card(term: Term | None) -> Rank | None:
    return term if isinstance(term, Rank) else words.CARDS.get(str(number(term)))


def phrases(text: str, hand: Sequence[Rank]) -> Iterator[Phrase]:
    """One for each sense of the words, and none if any is unknown."""
    known = words.meanings(text, words.ENGLISH, {}) if len(text) <= words.LONGEST_TEXT else [("", [])]
    for sense in islice(product(*(its for _, its in known)), words.LONGEST_TEXT):
        terms = (int(each) if each.isdigit() else _TERMS.get(each) for each in sense)
        yield Phrase(tuple(term for term in terms if term is not None))


def _reading(wish: Wish) -> Reading:
    marbles = [Named(wish.marble.number, wish.marble.colour, wish.is_bare_number)] if wish.marble else []
    distances = [Distance(wish.holes, -1 if wish.way == "back" else 1)] if wish.holes else []
    return Reading(
        cards=[wish.card] if wish.card else [],
        borrowed=wish.borrowed,
        marbles=marbles + [Named(marble) for marble, _ in wish.shares],
        distances=distances + [Distance(holes, 1) for _, holes in wish.shares],
        victims=[Named(wish.others_marble or None, wish.other)] if wish.other is not None else [],
        words={Word[each.upper()] for each in (wish.verb, wish.way) if each},
    )


def _wishes(view: SeatView, reading: Reading, *, backwards: bool = False) -> list[Wish]:
    """One for each thing that it says, since a reading may say more than a form can."""
    usual, order = view.position.moved_by(view.colour), -1 if backwards else 1
    ways = [word.name.lower() for word in reading.words if word.name.lower() in WAYS]
    parts = [Wish(card=card, borrowed=reading.borrowed) for card in reading.cards]
    parts += [Wish(way=way) for way in ways] + [Wish(other=colour) for colour in reading.colours]
    parts += [
        Wish(other=each.colour, others_marble=each.number or 0, way=min(ways, default=None))
        for each in reading.victims
    ]
    if len(reading.distances) > 1:
        pairs = zip(reading.marbles, reading.distances, strict=False)
        return [*parts, Wish(shares=tuple((named.number or 0, far.holes) for named, far in pairs)[::order])]
    marbles = [
        Marble(usual if colour is None else colour, number or 0) for number, colour, _ in reading.marbles
    ]
    parts += [Wish(holes=far.holes, way={1: "forward", -1: "back"}.get(far.way)) for far in reading.distances]
    return parts + [Wish(marble=marble) for marble in marbles]


def every_reading(view: SeatView, text: str) -> list[Reading]:
    return [_reading(wish) for wish in plays.wishes_in(view, text[: words.LONGEST_TEXT], plays.Vocabulary())]


def reasonable(rules: Rules, readings: Sequence[Reading]) -> list[Reading]:
    possible = [each for each in readings if any(each.suits(rules, rank) for rank in each.cards or Rank)]
    return [each for each in possible if not each.far_fetched] or possible


def fits(view: SeatView, reading: Reading, play: Play, *, any_order: bool = False) -> bool:
    places = {place for step in play.steps for place in (step.origin, step.target)}
    return all(place in places for _, place in reading.holes) and any(
        all(wish.fits(view, play) for wish in _wishes(view, reading, backwards=backwards))
        for backwards in {False, any_order}
    )


def spells_out(view: SeatView, reading: Reading, play: Play) -> bool:
    """Whether a play that fits holds no surprise."""
    if reading.doubtful or reading.far_fetched:
        return False
    if not reading.cards:
        return any(Wish(holes=far.holes).is_plainly(view, play) for far in reading.distances)
    names_both = Word.SWAP in reading.words or len(reading.marbles) > 1
    return reading.names_only_a_card or names_both or not (play.is_split or play.is_swap)
