"""The choices that a table makes before the deal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.board import Board, Shape
from engine.cards import Rank
from engine.variants import DEFAULT_GAME, GAMES, Variant

CardTable: TypeAlias = tuple[tuple[Rank, tuple[str, ...]], ...]
"""Ranks in order, each with the meanings that replace its own. engine.card_table makes and checks them."""


class Shortcut(StrEnum):
    ACE = "ace"
    EXACT = "exact"
    OFF = "off"


class DrawMode(StrEnum):
    AUTO = "auto"
    MANUAL = "manual"


@dataclass(frozen=True, slots=True)
class Rules:
    board: Board = Board.CROSS
    teams: bool = False
    shortcut: Shortcut = Shortcut.ACE
    draw: DrawMode = DrawMode.AUTO
    house: frozenset[str] = frozenset()
    """Names from engine.house_rules.HOUSE_RULES, added to the game's own."""
    cards: CardTable = ()
    """Entries that replace the game's, rank by rank."""
    game: str = DEFAULT_GAME
    """A name from engine.variants.GAMES."""
    arm: int | None = None
    """Track holes an arm, where that is not the game's own number."""

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError(f"there is no game called {self.game!r}: use one of {', '.join(GAMES)}")
        if self.arm is not None and self.arm not in self.variant.arm_lengths:
            lengths = ", ".join(map(str, self.variant.arm_lengths))
            raise ValueError(f"an arm in {self.game} can't have {self.arm} holes: use one of {lengths}")
        if self.arm == self.variant.arm:
            object.__setattr__(self, "arm", None)
        if not self.variant.has_centre:
            object.__setattr__(self, "shortcut", Shortcut.OFF)

    @property
    def variant(self) -> Variant:
        return GAMES[self.game]

    @property
    def shape(self) -> Shape:
        variant = GAMES[self.game]
        return Shape(int(self.board), self.arm or variant.arm, variant.entry, variant.marbles)

    @property
    def in_force(self) -> frozenset[str]:
        """The game's own house rules and the table's."""
        return self.variant.house | self.house
