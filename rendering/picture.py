"""A scene as one picture."""

import io

from engine import Colour
from rendering.empty_board import empty_board
from rendering.layout import LAYOUTS, View
from rendering.marbles import draw_marbles
from rendering.palette import Pixels, as_image
from rendering.scene import Scene


def compose(scene: Scene) -> Pixels:
    """The picture as palette indices."""
    position = scene.position
    view = View(LAYOUTS[position.rules.board], scene.viewer or Colour.ORANGE)
    canvas = empty_board(view, position)
    draw_marbles(canvas, view, position)
    return canvas.pixels


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG. Safe to call from several threads at once."""
    file = io.BytesIO()
    as_image(compose(scene)).save(file, "PNG", compress_level=1)
    return file.getvalue()
