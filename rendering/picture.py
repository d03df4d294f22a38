"""Draws a scene, layer by layer, and encodes it as a PNG or a JPEG."""

import io

from PIL import Image

from engine import Colour
from rendering.banner import BANNER_HEIGHT, draw_banner
from rendering.boards import layout_of
from rendering.cards import HAND_HEIGHT, draw_cards
from rendering.chart import draw_chart
from rendering.empty_board import empty_board
from rendering.guide import draw_guide
from rendering.history import draw_laid_cards, draw_trails, draw_victims
from rendering.layout import View
from rendering.marbles import draw_marbles
from rendering.marks import draw_chosen, draw_mark_cards, draw_routes
from rendering.placing import place_marks
from rendering.plates import draw_plates, winners_of
from rendering.scene import Chart, Guide, Scene, SeatScene, Standings
from rendering.standings import draw_standings

MAX_BYTES = 150_000
_QUALITIES = (62, 45, 25)
"""Tried in order, until the JPEG is small enough to send."""


def view_of(scene: Scene) -> View:
    return View(layout_of(scene.position.rules.shape), scene.viewer or Colour.ORANGE)


def compose(scene: Scene | Guide | Chart | Standings) -> Image.Image:
    if isinstance(scene, Guide):
        return draw_guide(scene)
    if isinstance(scene, Standings):
        return draw_standings(scene)
    if isinstance(scene, Chart):
        return draw_chart(scene)
    view, position, won = view_of(scene), scene.position, bool(winners_of(scene))
    hand, chosen = (scene.hand, scene.chosen_marble) if isinstance(scene, SeatScene) else ((), None)
    picture = empty_board(view, position, BANNER_HEIGHT if won else HAND_HEIGHT if hand else 0)
    placed = place_marks(view, scene)
    draw_trails(picture, view, scene)
    draw_plates(picture, view, scene)
    draw_laid_cards(picture, view, scene)
    if chosen:
        draw_chosen(picture, view, view.point(chosen, position.place(chosen)))
    draw_routes(picture, view, scene, placed)
    draw_mark_cards(picture, view, placed, position.rules.variant.has_die)
    draw_marbles(picture, view, position, scene.bold)
    draw_victims(picture, view, scene)
    if won:
        draw_banner(picture, scene, view.layout.height + BANNER_HEIGHT // 2)
    else:
        draw_cards(picture, hand, view.layout.height, scene.words)
    return picture


def draw_board(scene: Scene | Guide | Chart | Standings) -> bytes:
    """The scene as a PNG. Safe to call from several threads at once."""
    file = io.BytesIO()
    compose(scene).save(file, "PNG", compress_level=3)
    return file.getvalue()


def draw_as_sent(scene: Scene | Guide | Chart | Standings) -> bytes:
    """The scene as the bot sends it: a JPEG of at most MAX_BYTES."""
    picture = compose(scene)
    for quality in _QUALITIES:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality)
        if file.tell() <= MAX_BYTES:
            break
    return file.getvalue()
