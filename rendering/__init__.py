"""Pictures of the board."""

from importlib import import_module
from typing import TYPE_CHECKING

from rendering.scene import Chart, Guide, HeldCard, Line, Mark, Scene, SeatScene, Standings, Words

if TYPE_CHECKING:
    from rendering.picture import draw_as_sent, draw_board
    from rendering.replay import draw_replay

BOARD_FILENAME = "board.jpg"
REPLAY_FILENAME = "replay.gif"
_DRAWN_IN = {
    "draw_as_sent": "rendering.picture",
    "draw_board": "rendering.picture",
    "draw_replay": "rendering.replay",
}


def __getattr__(name: str) -> object:
    """Pillow and numpy load on first use, so that a process that only describes scenes stays small."""
    if name not in _DRAWN_IN:
        raise AttributeError(f"module 'rendering' has no attribute {name!r}")
    return getattr(import_module(_DRAWN_IN[name]), name)


__all__ = [
    "BOARD_FILENAME",
    "REPLAY_FILENAME",
    "Chart",
    "Guide",
    "HeldCard",
    "Line",
    "Mark",
    "Scene",
    "SeatScene",
    "Standings",
    "Words",
    "draw_as_sent",
    "draw_board",
    "draw_replay",
]
