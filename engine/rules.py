"""The choices that a table makes before the deal."""

from dataclasses import dataclass
from enum import StrEnum

from engine.board import Board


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
