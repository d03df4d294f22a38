"""Ranks, cards, the die and shuffling."""

import random
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

HAND_SIZE = 5
SUITS = "♠♥♦♣"


class Rank(IntEnum):
    """In the order of the cut: Ace low, King high."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    JOKER = 14

    @property
    def symbol(self) -> str:
        """As in a position's JSON: A, 2 to 10, J, Q, K or JOKER."""
        if self is Rank.JOKER:
            return self.name
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name[0]

    @property
    def label(self) -> str:
        """As spoken: Ace, 2 to 10, Jack, Queen, King or Joker."""
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name.capitalize()


class Card(NamedTuple):
    rank: Rank
    suit: int
    """An index into SUITS, which a face of the die lacks. It never affects play."""

    @property
    def is_roll(self) -> bool:
        """Whether this is a face of the die. The value of its rank is then its pips."""
        return self.suit == len(SUITS)


STANDARD_DECK = tuple(Card(rank, suit) for rank in Rank if rank is not Rank.JOKER for suit in range(4))
JOKERS = (Card(Rank.JOKER, 0), Card(Rank.JOKER, 1))
DIE = tuple(Card(Rank(pips), len(SUITS)) for pips in range(1, 7))

Shuffle: TypeAlias = Callable[[Sequence[Card]], tuple[Card, ...]]
"""The engine's only source of chance."""


def shuffler(rng: random.Random) -> Shuffle:
    return lambda cards: tuple(rng.sample(cards, len(cards)))


def roll(shuffle: Shuffle) -> Card:
    """The face that a shuffle of all six leaves on top. The order of the rest is never used."""
    return shuffle(DIE)[0]
