"""The last move: each marble's trail, any hit, and the card that was laid."""

import math
from functools import cache, lru_cache
from itertools import pairwise

from engine import START, Card, Colour, Kind, Move, Rank, Step
from engine.cards import SUITS
from rendering.canvas import Canvas, Point, Sprite, Stencil, flatten
from rendering.layout import View
from rendering.lettering import centred
from rendering.marbles import silhouette
from rendering.palette import BOARD, DARK, FAINT, LIVERIES, RED, WHITE, Ink
from rendering.signs import sign
from rendering.stencils import box, chevron, disc, lines, polygon, spiked

CARD_SIZE = (62, 84)
_EDGE = 3
_DOT_SPACING = 22


@lru_cache(maxsize=256)
def _segment(dx: int, dy: int, width: int) -> Stencil:
    return lines([[(0, 0), (dx, dy)]], width)


@lru_cache(maxsize=64)
def _arrowhead(degrees: int, pitch: int) -> Stencil:
    return chevron(pitch * 0.12, pitch * 0.085, degrees)


@cache
def _dot(colour: Colour) -> Sprite:
    return flatten((disc(8.5), DARK), (disc(6), LIVERIES[colour].body))


@cache
def _footprint(colour: Colour, pitch: int) -> Sprite:
    size = pitch * 0.74
    return flatten(
        (silhouette(colour, size), DARK),
        (silhouette(colour, size, -2), LIVERIES[colour].body),
        (silhouette(colour, size * 0.62), DARK),
        (silhouette(colour, size * 0.62, -2), BOARD),
    )


@cache
def _halo(colour: Colour, pitch: int, ink: Ink) -> Sprite:
    return flatten((silhouette(colour, pitch, 8), ink), (silhouette(colour, pitch, 3), WHITE))


@cache
def _burst(pitch: int) -> Sprite:
    spikes = spiked(12, pitch * 0.86, pitch * 0.62)
    return flatten((polygon(spikes, 2.5), WHITE), (polygon(spikes), RED), (disc(pitch * 0.53), WHITE))


@cache
def _knocked_out(pitch: int) -> Sprite:
    arm = pitch * 0.11
    cross = lines([[(-arm, -arm), (arm, arm)], [(-arm, arm), (arm, -arm)]], pitch * 0.09)
    layers = ((disc(pitch * 0.28 + 2), WHITE), (disc(pitch * 0.28), RED), (cross, WHITE))
    return flatten(*((stencil.moved(pitch * 0.42, -pitch * 0.4), ink) for stencil, ink in layers))


@lru_cache(maxsize=128)
def _card(card: Card, discarded: bool) -> Sprite:
    width, height = CARD_SIZE
    suit = "★" if card.rank is Rank.JOKER else SUITS[card.suit]
    rank = centred("JOKER", 19) if card.rank is Rank.JOKER else centred(card.rank.symbol, 48)
    ink = RED if suit in "♥♦" else DARK
    layers = [
        (box(width, height, 9), DARK),
        (box(width - 5, height - 5, 7), FAINT if discarded else WHITE),
        (rank.moved(0, -16), ink),
    ]
    if not discarded:
        return flatten(*layers, (sign(suit, 13).moved(0, 21), ink))
    label = [(box(100, 32, 8), DARK), (centred("discard", 28), WHITE)]
    return flatten(*layers, *((stencil.moved(0, 26), ink) for stencil, ink in label))


def _draw_walk(canvas: Canvas, points: list[Point], colour: Colour, pitch: int) -> None:
    livery, width = LIVERIES[colour], round(pitch * 0.46)
    legs = [((x, y), next_x - x, next_y - y) for (x, y), (next_x, next_y) in pairwise(points)]
    for ink, thickness in ((DARK, width + 2 * _EDGE - 1), (livery.body, width)):
        for start, dx, dy in legs:
            canvas.paint(_segment(dx, dy, thickness), ink, start)
    # An arrowhead stands in for each hole that the trail covers, so the holes can still be counted.
    for (x, y), dx, dy in legs:
        arrowhead = _arrowhead(round(math.degrees(math.atan2(dx, -dy)) / 15) * 15, pitch)
        count = round(math.hypot(dx, dy) / pitch)
        for along in range(count):
            canvas.paint(arrowhead, livery.number, (x + dx * along // count, y + dy * along // count))


def _draw_leap(canvas: Canvas, start: Point, end: Point, colour: Colour, bow: float) -> None:
    """A dotted line, bowed sideways by so many pixels so that the two halves of a swap stay apart."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    dots = max(round(math.hypot(length, 2 * bow) / _DOT_SPACING), 2)
    for dot in range(1, dots):
        along = dot / dots
        aside = 4 * along * (1 - along) * bow / length
        at = round(start[0] + dx * along - dy * aside), round(start[1] + dy * along + dx * aside)
        canvas.stamp(_dot(colour), at)


def _steps(move: Move) -> tuple[Step, ...]:
    return move.play.steps if move.play else ()


def draw_trails(canvas: Canvas, view: View, move: Move) -> None:
    """What lies under the marbles."""
    pitch = view.layout.pitch
    for step in _steps(move):
        points = [view.point(step.marble, place) for place in (step.origin, *step.path)]
        if step.kind is Kind.SWAP:
            _draw_leap(canvas, points[0], points[1], step.colour, pitch * 0.8)
        else:
            _draw_walk(canvas, points, step.colour, pitch)
    for step in _steps(move):
        if step.kind is not Kind.SWAP:
            canvas.stamp(_footprint(step.colour, pitch), view.point(step.marble, step.origin))
    for step in _steps(move):
        landing = _halo(step.colour, pitch, DARK) if step.hit is None else _burst(pitch)
        canvas.stamp(landing, view.point(step.marble, step.target))
        if step.hit is not None:
            canvas.stamp(_halo(step.hit.colour, pitch, RED), view.point(step.hit, START))


def draw_hits(canvas: Canvas, view: View, move: Move) -> None:
    """A cross on each marble that was sent back."""
    for step in _steps(move):
        if step.hit is not None:
            canvas.stamp(_knocked_out(view.layout.pitch), view.point(step.hit, START))


def card_point(view: View, move: Move) -> Point:
    """Between the centre and the arm of whoever laid the card."""
    return view.layout.point(view.slot(move.colour), (0, view.layout.card_distance))


def draw_card(canvas: Canvas, view: View, move: Move) -> None:
    canvas.stamp(_card(move.card, move.play is None), card_point(view, move))
