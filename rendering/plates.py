"""Each player's name plate, with their own count of marbles home and their partners."""

from functools import lru_cache

from PIL import Image

from engine import Colour
from engine.board import at_home
from rendering.layout import View
from rendering.lettering import fitted, text_width, typeset
from rendering.marbles import plain_marble
from rendering.names import shown_name
from rendering.palette import CREAM, DARK, GOLD, LIVERIES, PAPER, PLATE, WHITE
from rendering.scene import Scene
from rendering.signs import CROWN, PLAYING, ROBOT, sign
from rendering.stencils import Ink, Sprite, box, flatten

_WAITING, _ON_TURN, _WON = PLATE, PAPER, GOLD
_PADDING = 8


def winners_of(scene: Scene) -> tuple[Colour, ...]:
    return scene.position.winners or scene.winners


@lru_cache(maxsize=64)
def _blank(width: int, height: int, colour: Colour, ground: Ink) -> Sprite:
    rim = 2 if ground == _WAITING else 4
    return flatten(
        (box(width, height, 13), LIVERIES[colour].stain if ground == _WAITING else GOLD),
        (box(width - 2 * rim, height - 2 * rim, 13 - rim), ground),
    )


def _draw_plate(picture: Image.Image, view: View, scene: Scene, colour: Colour, ground: Ink) -> None:
    plate, position = view.layout.plate(view.slot(colour)), scene.position
    _blank(plate.width, plate.height, colour, ground).stamp(picture, plate.middle)
    ink, quiet_ink = (WHITE, CREAM) if ground == _WAITING else (DARK, DARK)
    name_size, status_size, radius = (36, 24, 17) if plate.height > 70 else (27, 19, 13)
    left, right = plate.x - plate.width // 2 + _PADDING, plate.x + plate.width // 2 - _PADDING
    upper, lower = plate.y - round(plate.height * 0.17), plate.y + round(plate.height * 0.26)

    plain_marble(colour, radius, scene.bold).stamp(picture, (left + radius, plate.y))
    if ground != _WAITING:
        badge = sign(PLAYING if ground == _ON_TURN else CROWN, radius * 0.55)
        badge.paint(picture, LIVERIES[colour].number, (left + radius, plate.y))
    left += 2 * radius + 6

    robot = name_size if colour in scene.computers else 0
    name = fitted(shown_name(scene, colour), name_size, right - left - robot, name_size * 3 // 4)
    typeset(*name).paint(picture, ink, (left, upper))
    if robot:
        sign(ROBOT, robot * 0.38).paint(
            picture, quiet_ink, (left + text_width(*name) + robot * 3 // 5, upper)
        )

    small, partners = status_size // 2 - 1, position.side(colour)[1:]
    for partner in reversed(partners):
        plain_marble(partner, small, scene.bold).stamp(picture, (right - small, lower - 1))
        right -= 2 * small + 3
    if partners:
        right -= text_width("+", status_size)
        typeset("+", status_size).paint(picture, quiet_ink, (right, lower - 1))
    places = position.marbles[colour]
    status = scene.words.home.format(home=sum(map(at_home, places)), marbles=len(places))
    longer = f"{scene.words.to_play} · {status}"
    if ground == _ON_TURN and text_width(longer, status_size - 4) <= right - left - 4:
        status = longer
    typeset(*fitted(status, status_size, right - left - 4)).paint(picture, quiet_ink, (left, lower))


def draw_plates(picture: Image.Image, view: View, scene: Scene) -> None:
    winners = winners_of(scene)
    for colour in scene.position.colours:
        on_turn = colour == scene.turn and not winners
        ground = _WON if colour in winners else _ON_TURN if on_turn else _WAITING
        _draw_plate(picture, view, scene, colour, ground)
