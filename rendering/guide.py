"""The picture for "How to play": a lap, a caption for each stage, and the special cards or rolls."""

import math

from PIL import Image

from engine import HOME1, START, Colour, Kind, Marble, Position, Step
from engine.board import FRESH
from engine.house_rules import rulebook
from rendering.boards import layout_of
from rendering.cards import HAND_HEIGHT, draw_cards
from rendering.die import draw_faces
from rendering.empty_board import empty_board
from rendering.history import burst
from rendering.layout import WIDTH, View, track_points
from rendering.lettering import centred, paragraph
from rendering.marbles import draw_marbles
from rendering.marks import draw_paths
from rendering.palette import DARK, FELT, GOLD, PAPER, WHITE
from rendering.scene import Guide
from rendering.stencils import Point, Vector, bearing, between, flatten, polygon, regular, shadow

_SCALE = 0.62
_MARGIN = 10
_BADGE = 20
_CLEARANCE = 71
"""From a number to the marble that it speaks of, on the full-sized board."""
_CARDS_IN_A_ROW = 7
_YOU, _RIVAL = Colour.ORANGE, Colour.GREEN
_HIT_CORNER = 2


def _side(guide: Guide) -> tuple[Colour, ...]:
    return rulebook(guide.rules).side(_YOU, guide.players)


def _position(guide: Guide) -> Position:
    """You have a marble home and another on its way; a rival stands in your path."""
    shape, count = guide.rules.shape, len(rulebook(guide.rules).opening_places(_YOU))
    placed = {
        _YOU: (START, shape.last_home),
        _RIVAL: (shape.corners[_HIT_CORNER], FRESH if shape.has_fresh else START),
    }
    if guide.partner:
        placed |= dict.fromkeys(_side(guide)[1:], (START, START))
    waiting = (START,) * (count - 2)
    return Position(guide.rules, tuple(placed[c] + waiting if c in placed else () for c in shape.colours))


def _board(guide: Guide, view: View) -> Image.Image:
    position, shape = _position(guide), guide.rules.shape
    picture = empty_board(view, position)
    track = (hole % shape.holes for hole in range(shape.holes - shape.entry + 1))
    lap = Step(Kind.OUT, _YOU, 1, START, (*track, *range(HOME1, shape.last_home)))
    hop = Step(Kind.HOP, _YOU, 1, shape.corners[0], (shape.corners[1],))
    draw_paths(picture, view, [lap])
    draw_paths(picture, view, [hop] if guide.star else [])
    route = view.route(lap)
    for index in range(len(route) - 1, 1, -5):
        head = regular(3, 16, bearing(route[index - 1], route[index]))
        arrow = flatten((polygon(head, 4), DARK), (polygon(head, 1), PAPER))
        arrow.stamp(picture, between(route[index - 1], route[index], 0.8))
    burst(view.layout.marble_radius).stamp(picture, view.point(Marble(_RIVAL, 1), shape.corners[_HIT_CORNER]))
    draw_marbles(picture, view, position, guide.bold)
    return picture.resize((round(WIDTH * _SCALE), round(picture.height * _SCALE)), Image.Resampling.BICUBIC)


def _stages(guide: Guide, view: View) -> list[tuple[str, Point]]:
    """Each caption, with where its number lies on the full-sized board."""
    layout, track = view.layout, track_points(view.layout)

    def near(slot: int, vector: Vector, dx: float, dy: float) -> Point:
        return layout.point(slot, (vector[0] + dx, vector[1] + dy))

    def by_circles(colour: Colour) -> Point:
        return near(view.slot(colour), layout.circles[::2][-1], -_CLEARANCE / layout.pitch, 0.1)

    def by_corner(corner: int, inwards: int) -> Point:
        at = track[layout.shape.corners[corner]]
        return between(at, layout.centre, inwards / math.dist(at, layout.centre))

    stages = [
        (guide.start, by_circles(_YOU)),
        (guide.lap, track[layout.shape.corners[1] - 2]),
        (guide.hit, by_corner(_HIT_CORNER, _CLEARANCE + 8)),
        (guide.home, near(0, (0, layout.tip), 1, -2)),
    ]
    if guide.star:
        stages.append((guide.star, by_corner(0, -_CLEARANCE)))
    if guide.partner:
        stages.append((guide.partner, by_circles(_side(guide)[1])))
    if layout.shape.has_fresh:
        stages.append((guide.words.fresh, near(view.slot(_RIVAL), (0, layout.tip), -1.3, -1.6)))
    return stages


def _draw_number(picture: Image.Image, number: int, at: Point) -> None:
    """Square, so that it isn't taken for a marble."""
    tile = polygon(regular(4, _BADGE, 45), 6)
    flatten(shadow(tile), (tile, GOLD), (centred(str(number), 35), DARK)).stamp(picture, at)


def draw_guide(guide: Guide) -> Image.Image:
    view = View(layout_of(guide.rules.shape), _YOU)
    board, stages = _board(guide, view), _stages(guide, view)
    rows, top = math.ceil(len(guide.cards) / _CARDS_IN_A_ROW), board.height + 2 * _MARGIN
    picture = Image.new("RGB", (WIDTH, top + rows * HAND_HEIGHT + _MARGIN // 2), FELT)
    picture.paste(board, (_MARGIN, _MARGIN))
    left, height = board.width + 2 * _MARGIN + 2 * _BADGE + 12, board.height // len(stages)
    for number, (caption, (x, y)) in enumerate(stages, 1):
        middle = _MARGIN + number * height - height // 2
        _draw_number(picture, number, (_MARGIN + round(x * _SCALE), _MARGIN + round(y * _SCALE)))
        _draw_number(picture, number, (left - _BADGE - 10, middle))
        text = paragraph((caption,), 32, WIDTH - left - _MARGIN, height - 10, centre=False)
        text.paint(picture, WHITE, (left, middle))
    if guide.rules.variant.has_die:
        draw_faces(picture, guide.cards, top - 4)
        return picture
    for row in range(rows):
        first, last = (math.ceil(len(guide.cards) * end / rows) for end in (row, row + 1))
        draw_cards(picture, guide.cards[first:last], top + row * HAND_HEIGHT - 4, guide.words)
    return picture
