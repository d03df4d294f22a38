"""Each player's name plate, with their partner and their side's progress."""

from functools import cache, lru_cache
from typing import NamedTuple

from engine import HOME4, Colour, Position
from engine.board import at_home
from rendering.canvas import Canvas, Point, Sprite, flatten
from rendering.layout import Layout, View
from rendering.lettering import fitted, typeset
from rendering.marbles import marble_sprite
from rendering.names import shown_name
from rendering.palette import DARK, FELT, GOLD, GROOVE, INDEX, LIVERIES, PLATE, WHITE, Ink, Pixels
from rendering.scene import Scene, Words
from rendering.signs import CROWN, sign
from rendering.stencils import box, polygon, regular

_WAITING, _ON_TURN, _WON = PLATE, WHITE, GOLD
_PADDING = 12
_BAR_HEIGHT = 12
_NAME_SIZE = 36
_STATUS_SIZE = 28
_BADGE = 34
_PARTNER_WIDTH = 54


class _Rows(NamedTuple):
    """Distances down from a plate's top edge."""

    name: int
    status: int | None
    bar: int


def _rows(layout: Layout) -> _Rows:
    height = layout.plate_size[1]
    return _Rows(32, 72, height - 23) if height > 100 else _Rows(24, None, height - 17)


def _text_ink(ground: Ink) -> Ink:
    return WHITE if ground == _WAITING else DARK


def _name_left(ground: Ink) -> int:
    return _PADDING + _BADGE + (10 if ground == _WAITING else 38)


@cache
def _blank_plate(layout: Layout, colour: Colour, partner: Colour | None, ground: Ink) -> Pixels:
    width, height = layout.plate_size
    canvas, row = Canvas.filled(width, height, FELT), _rows(layout).name
    canvas.paint(box(width, height, 14), ground, (width // 2, height // 2))
    rim = 2 if ground == _WAITING else 0
    canvas.stamp(marble_sprite(colour, _BADGE, None, rim), (_name_left(ground) - 10 - _BADGE // 2, row))
    if ground == _ON_TURN:
        canvas.paint(polygon(regular(3, 12, 90), 2), DARK, (_PADDING + 8, row))
    elif ground == _WON:
        canvas.paint(sign(CROWN, 12), DARK, (_PADDING + 10, row))
    if partner is not None:
        canvas.paint(typeset("+", _STATUS_SIZE), _text_ink(ground), (width - _PADDING - 48, row))
        canvas.stamp(marble_sprite(partner, 28, None, rim), (width - _PADDING - 15, row))
    return canvas.pixels


def progress_shares(position: Position, colour: Colour) -> list[float]:
    """How much of the side's whole journey each of its colours has made."""
    board, side = position.rules.board, position.side(colour)
    full = board.progress(colour, HOME4)
    journey = full * sum(len(position.marbles[member]) for member in side)
    # A marble anywhere in the home line counts in full, so that a winner's bar is full.
    return [
        sum(full if at_home(place) else board.progress(member, place) for place in position.marbles[member])
        / journey
        for member in side
    ]


def _draw_progress(bar: Pixels, position: Position, colour: Colour, ground: Ink) -> None:
    bar[...] = INDEX[GROOVE]
    left = 0
    for member, share in zip(position.side(colour), progress_shares(position, colour), strict=True):
        length = round(share * bar.shape[1])
        # The edge keeps black visible on a dark plate, and white on a light one.
        stretch = bar[:, left : left + length]
        stretch[...] = INDEX[_text_ink(ground)]
        stretch[1:-1, 1:-1] = INDEX[LIVERIES[member].body]
        left += length


@lru_cache(maxsize=128)
def _status(words: Words, home: int, marbles: int, on_turn: bool) -> Sprite:
    progress = words.home.format(home=home, marbles=marbles)
    text = f"{words.to_play} · {progress}" if on_turn else progress
    return flatten((typeset(text, _STATUS_SIZE), DARK if on_turn or home == marbles else WHITE))


def _draw_plate(plate: Canvas, layout: Layout, scene: Scene, colour: Colour, ground: Ink) -> None:
    position, rows, width = scene.position, _rows(layout), layout.plate_size[0]
    side = position.side(colour)
    partner = side[1] if len(side) > 1 else None
    plate.pixels[...] = _blank_plate(layout, colour, partner, ground)
    left = _name_left(ground)
    room = width - left - _PADDING - (0 if partner is None else _PARTNER_WIDTH)
    name = typeset(*fitted(shown_name(scene, colour), _NAME_SIZE, room))
    plate.paint(name, _text_ink(ground), (left, rows.name))
    if rows.status is not None:
        places = [place for member in side for place in position.marbles[member]]
        status = _status(scene.words, sum(map(at_home, places)), len(places), ground == _ON_TURN)
        plate.stamp(status, (_PADDING, rows.status))
    bar = plate.area(_PADDING, rows.bar, (_BAR_HEIGHT, width - 2 * _PADDING))
    _draw_progress(bar, position, colour, ground)


def _corner(view: View, colour: Colour) -> Point:
    (x, y), (width, height) = view.layout.plates[view.slot(colour)], view.layout.plate_size
    return x - width // 2, y - height // 2


def draw_plates(canvas: Canvas, view: View, scene: Scene) -> None:
    winners = scene.position.winners
    width, height = view.layout.plate_size
    for colour in scene.position.colours:
        on_turn = colour == scene.turn and not winners
        ground = _WON if colour in winners else _ON_TURN if on_turn else _WAITING
        plate = Canvas(canvas.area(*_corner(view, colour), (height, width)))
        _draw_plate(plate, view.layout, scene, colour, ground)
