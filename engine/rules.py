"""The choices that a table makes before the deal."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Protocol, TypeAlias, TypeVar

from engine.board import Board, Shape
from engine.cards import Rank
from engine.reasons import Explanation, Why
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


class Choices(Protocol):
    """A dataclass that has these of the fields of Rules, as a lobby's options do."""

    @property
    def game(self) -> str: ...
    @property
    def house(self) -> frozenset[str]: ...
    @property
    def cards(self) -> CardTable: ...
    @property
    def draw(self) -> DrawMode: ...


C = TypeVar("C", bound=Choices)


class MeaninglessOption(ValueError):
    """The rules ask for something that their game does not have. Its one argument is the reason."""

    @property
    def reason(self) -> Explanation:
        reason: Explanation = self.args[0]
        return reason


def meaningless(chosen: Choices) -> list[str]:
    """The names of the chosen options that have no meaning in the chosen game."""
    others = {"cards": bool(chosen.cards), "draw": chosen.draw is DrawMode.MANUAL}
    asked = chosen.house | {name for name, is_set in others.items() if is_set}
    return sorted(asked & GAMES[chosen.game].meaningless)


def without_meaningless(chosen: C) -> C:
    """The same choices, less those that have no meaning in their game."""
    names = meaningless(chosen)
    defaults = {"cards": (), "draw": DrawMode.AUTO}
    reset = {name: default for name, default in defaults.items() if name in names}
    record: Any = chosen
    dropped: C = replace(record, house=chosen.house.difference(names), **reset)
    return dropped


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
        if self.variant.has_die and self.shortcut is Shortcut.EXACT:
            object.__setattr__(self, "shortcut", Shortcut.ACE)
        if names := meaningless(self):
            raise MeaninglessOption(Explanation(*((Why.NEEDS_CARDS, {"typed": name}) for name in names)))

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
