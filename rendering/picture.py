"""A scene as one picture."""

from engine import START, Colour, Position
from rendering.banner import draw_winners
from rendering.empty_board import empty_board
from rendering.last_move import draw_card, draw_hits, draw_trails
from rendering.layout import LAYOUTS, View
from rendering.marbles import draw_marbles
from rendering.marks import draw_destinations, draw_tags
from rendering.palette import Pixels
from rendering.plates import draw_plates
from rendering.png import encode_png
from rendering.scene import Guide, Scene
from rendering.tags import placed_tags


def compose(scene: Scene) -> Pixels:
    """The picture as palette indices."""
    position = scene.position
    view = View(LAYOUTS[position.rules.board], scene.viewer or Colour.ORANGE)
    canvas = empty_board(view, position)
    move, tags = scene.last_move, placed_tags(view, scene)
    draw_plates(canvas, view, scene)
    if move is not None:
        draw_trails(canvas, view, move)
    if position.winners:
        draw_winners(canvas, view, scene)
    elif move is not None:
        draw_card(canvas, view, move)
    draw_destinations(canvas, tags, view.layout.pitch)
    draw_marbles(canvas, view, position)
    if move is not None:
        draw_hits(canvas, view, move)
    draw_tags(canvas, tags, view.layout.pitch)
    return canvas.pixels


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG. Safe to call from several threads at once."""
    return encode_png(compose(scene))


def draw_as_sent(scene: Scene | Guide) -> bytes:
    if isinstance(scene, Guide):
        scene = Scene(Position(scene.rules, ((START,) * 4,) * scene.rules.board))
    return draw_board(scene)
