"""The choices that a table makes before the deal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.board import Board
from engine.cards import Rank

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
    """Names from engine.house_rules.HOUSE_RULES."""
    cards: CardTable = ()
