"""The game of Aggravation, with no I/O."""

from engine.board import CENTRE, HOME1, HOME4, START, Board, Colour, Marble, Place
from engine.card_table import (
    InvalidCardTable,
    check_card_table,
    differences,
    make_card_table,
    meanings,
    read_card_table,
    write_card_table,
)
from engine.cards import Card, Rank, Shuffle, shuffler
from engine.game import Game, Move, SeatView
from engine.house_rules import HOUSE_RULES
from engine.legal import legal_plays
from engine.plays import Action, Discard, Fold, Give, Kind, Play, Step
from engine.position import Position
from engine.presets import PRESETS, Preset
from engine.refusals import IllegalPlay
from engine.rules import CardTable, DrawMode, Rules, Shortcut

__all__ = [
    "CENTRE",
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
    "Move",
    "Place",
    "Play",
    "Position",
    "Preset",
    "Rank",
    "Rules",
    "SeatView",
    "Shortcut",
    "Shuffle",
    "Step",
    "check_card_table",
    "differences",
    "legal_plays",
    "make_card_table",
    "meanings",
    "read_card_table",
    "shuffler",
    "write_card_table",
]
