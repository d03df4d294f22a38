"""The kinds of table used in self-play: rules, players, and how many games run at once."""

from engine import Board, Rules, Shortcut
from engine.card_table import read_card_table
from engine.presets import PRESETS

_QUICK = frozenset({"quick"})
_SEVEN_RULES = _QUICK | {"no_passing", "safe_start", "king_moves", "jack_swaps", "split_seven", "jokers"}


def _preset(name: str, board: Board = Board.CROSS, teams: bool = True) -> Rules:
    return Rules(board, teams, **PRESETS[name]._asdict())


# The default table gets the most.
HARD_TABLES = [
    (Rules(teams=True), 4, 96),
    (Rules(teams=True), 4, 96),
    (Rules(teams=True, house=_QUICK), 4, 48),
    (Rules(), 2, 32),
    (Rules(), 4, 32),
    (Rules(house=_QUICK), 2, 12),
    (Rules(shortcut=Shortcut.OFF, house=_QUICK | {"safe_start"}), 3, 12),
    (Rules(Board.STAR, teams=True), 6, 32),
    (Rules(Board.STAR, house=_QUICK | {"king_moves"}), 5, 12),
    (Rules(teams=True, house=_SEVEN_RULES), 4, 24),
    (Rules(teams=True, shortcut=Shortcut.EXACT, house=frozenset({"no_passing", "jokers"})), 4, 12),
    (Rules(Board.STAR, teams=True, house=frozenset({"jack_swaps", "split_seven"})), 4, 12),
]

# The C code plays these.
EXPERT_PLAIN_TABLES = [
    (Rules(teams=True), 4, 720),
    (Rules(teams=True, house=_QUICK), 4, 64),
    (Rules(), 2, 80),
    (Rules(house=_QUICK), 2, 16),
    (Rules(), 4, 40),
    (Rules(shortcut=Shortcut.EXACT), 3, 20),
    (Rules(shortcut=Shortcut.OFF, house=_QUICK), 4, 12),
    (Rules(Board.STAR, teams=True), 6, 28),
    (Rules(Board.STAR), 5, 12),
    (Rules(Board.STAR, house=_QUICK), 6, 12),
]

# The rules engine plays these, at many times the cost.
EXPERT_OTHER_TABLES = [
    (_preset("tock"), 4, 24),
    (_preset("keezen"), 4, 24),
    (_preset("jackaroo"), 4, 24),
    (_preset("pegs", Board.STAR), 6, 20),
    (Rules(teams=True, house=_SEVEN_RULES), 4, 12),
    (Rules(teams=True, cards=read_card_table("4=+4; 8=-8; J=out,+10; Q=+12,-1")), 4, 8),
    (Rules(house=frozenset({"rounds"}), cards=read_card_table("2=out,+2; 5=+5,-5; J=swap; K=out,+13")), 2, 8),
]

# Pegs gets the most, being the least like any table that the sheet's networks have seen.
RELATIVE_TABLES = [
    (Rules(teams=True, game="keezen"), 4, 28),
    (Rules(teams=True, game="tock"), 4, 24),
    (Rules(teams=True, game="dog"), 4, 20),
    (Rules(teams=True, game="pegs"), 4, 48),
    (Rules(Board.STAR, teams=True, game="pegs"), 6, 5),
    (Rules(Board.STAR, teams=True, game="tock"), 6, 4),
    (Rules(Board.STAR, game="keezen"), 5, 4),
    (Rules(game="dog"), 2, 4),
    (Rules(game="pegs"), 3, 4),
    (Rules(game="pegs", house=_QUICK), 2, 4),
    (Rules(teams=True, game="keezen", house=_QUICK), 4, 5),
]
