"""The winners' banner: two ribbons, which leave the centre hole and any marble in it uncovered."""

from functools import cache, lru_cache

from engine import Colour
from rendering.canvas import Canvas, Sprite, flatten
from rendering.layout import View
from rendering.lettering import centred, fitted, text_width
from rendering.marbles import marble_layers
from rendering.names import shown_name
from rendering.palette import DARK, GOLD
from rendering.scene import Scene
from rendering.signs import CROWN
from rendering.stencils import box

_WIDTH, _HEIGHT = 344, 60
_FROM_CENTRE = 64
_TEXT_SIZE = 39
_TEXT_WIDTH = _WIDTH - 28
_AND = " & "


@cache
def _ribbon() -> Sprite:
    return flatten((box(_WIDTH, _HEIGHT, 18), DARK), (box(_WIDTH - 6, _HEIGHT - 6, 15), GOLD))


@lru_cache(maxsize=12)
def _heading(title: str, winners: tuple[Colour, ...]) -> Sprite:
    layers = [(centred(f"{CROWN} {title}", _TEXT_SIZE), DARK)]
    for colour, x in ((winners[0], -134), (winners[-1], 134)):
        layers += [(stencil.moved(x, 0), ink) for stencil, ink in marble_layers(colour, 40)]
    return flatten(*layers)


def draw_winners(canvas: Canvas, view: View, scene: Scene) -> None:
    winners, (x, y) = scene.position.winners, view.layout.centre
    above, below = (x, y - _FROM_CENTRE), (x, y + _FROM_CENTRE)
    canvas.stamp(_ribbon(), above)
    canvas.stamp(_ribbon(), below)
    title = scene.words.winners if len(winners) > 1 else scene.words.winner
    canvas.stamp(_heading(title, winners), above)
    names = [shown_name(scene, colour) for colour in winners]
    if len(names) > 1 and fitted(_AND.join(names), _TEXT_SIZE, _TEXT_WIDTH)[0] != _AND.join(names):
        # Shortened one by one, so that a long first name cannot push out the second.
        share = (_TEXT_WIDTH - text_width(_AND, _TEXT_SIZE)) // len(names)
        names = [fitted(name, _TEXT_SIZE, share)[0] for name in names]
    canvas.paint(centred(*fitted(_AND.join(names), _TEXT_SIZE, _TEXT_WIDTH)), DARK, below)
