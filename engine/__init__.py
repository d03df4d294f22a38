"""The game of Aggravation, with no I/O."""

from engine.board import CENTRE, FRESH, HOME1, HOME4, START, Board, Colour, Marble, Place, Shape
from engine.card_meanings import Meaning, Use
from engine.card_table import (
    InvalidCardTable,
    check_card_table,
    differences,
    make_card_table,
    meanings,
    read_card_table,
    write_card_table,
)
from engine.cards import DIE, Card, Rank, Shuffle, shuffler
from engine.game import Game, Move, SeatView
from engine.house_rules import HOUSE_RULES
from engine.legal import legal_plays
from engine.plays import Action, Discard, Fold, Give, Kind, Play, Step
from engine.position import Position
from engine.presets import PRESETS, Preset
from engine.refusals import IllegalPlay
from engine.rules import (
    CardTable,
    DrawMode,
    MeaninglessOption,
    Rules,
    Shortcut,
    meaningless,
    without_meaningless,
)
from engine.variants import DEFAULT_GAME, GAMES, Variant

__all__ = [
    "CENTRE",
    "DEFAULT_GAME",
    "DIE",
    "FRESH",
    "GAMES",
    "HOME1",
    "HOME4",
    "HOUSE_RULES",
    "PRESETS",
    "START",
    "Action",
    "Board",
    "Card",
    "CardTable",
    "Colour",
    "Discard",
    "DrawMode",
    "Fold",
    "Game",
    "Give",
    "IllegalPlay",
    "InvalidCardTable",
    "Kind",
    "Marble",
    "Meaning",
    "MeaninglessOption",
    "Move",
    "Place",
    "Play",
    "Position",
    "Preset",
    "Rank",
    "Rules",
    "SeatView",
    "Shape",
    "Shortcut",
    "Shuffle",
    "Step",
    "Use",
    "Variant",
    "check_card_table",
    "differences",
    "legal_plays",
    "make_card_table",
    "meaningless",
    "meanings",
    "read_card_table",
    "shuffler",
    "without_meaningless",
    "write_card_table",
]
