"""The game of Aggravation, with no I/O."""

from engine.board import CENTRE, HOME1, HOME4, START, Board, Colour, Marble, Place
from engine.cards import Card, Rank, Shuffle, shuffler
from engine.game import Game, Move, SeatView
from engine.house_rules import HOUSE_RULES
from engine.legal import legal_plays
from engine.plays import Action, Discard, Kind, Play, Step
from engine.position import Position
from engine.refusals import IllegalPlay
from engine.rules import DrawMode, Rules, Shortcut

__all__ = [
    "CENTRE",
    "HOME1",
    "HOME4",
    "HOUSE_RULES",
    "START",
    "Action",
    "Board",
    "Card",
    "Colour",
    "Discard",
    "DrawMode",
    "Game",
    "IllegalPlay",
    "Kind",
    "Marble",
    "Move",
    "Place",
    "Play",
    "Position",
    "Rank",
    "Rules",
    "SeatView",
    "Shortcut",
    "Shuffle",
    "Step",
    "legal_plays",
    "shuffler",
]
