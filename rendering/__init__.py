"""Pictures of the board."""

from rendering.marbles import SYMBOLS
from rendering.picture import draw_board
from rendering.replay import REPLAY_FILENAME, draw_replay
from rendering.scene import Mark, Scene

__all__ = ["REPLAY_FILENAME", "SYMBOLS", "Mark", "Scene", "draw_board", "draw_replay"]
