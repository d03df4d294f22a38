"""Draws the moves since the reader last looked: trails, hits, and the cards laid or dice rolled."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image

from engine import START, Colour, Kind, Move, Step
from rendering.cards import laid_card
from rendering.die import rolled_die, spent_die
from rendering.empty_board import HOLE_RADIUS
from rendering.layout import Box, View
from rendering.palette import BURNT, DARK, GOLD, LIVERIES, RED, WHITE, mixed
from rendering.scene import Scene, Words
from rendering.stencils import (
    Ink,
    Point,
    Sprite,
    arc,
    bearing,
    between,
    chevron,
    disc,
    flatten,
    line,
    polygon,
    regular,
    ring,
    spiked,
    union,
)

LEAPS = (Kind.SWAP, Kind.HIT, Kind.JUMP, Kind.BUMP)
"""The steps that count no holes, and are drawn as arcs."""


def recent_moves(scene: Scene) -> list[Move]:
    """Oldest first, and a round at most: more would be a tangle."""
    moves = [*scene.earlier_moves, *([scene.last_move] if scene.last_move else [])]
    return moves[-len(scene.position.colours) :]


def steps_of(moves: Sequence[Move]) -> list[Step]:
    return [step for move in moves if move.play for step in move.play.steps]


def _recent_steps(scene: Scene) -> Sequence[Step]:
    """A play in the making takes the place of the last round, with which it could be confused."""
    return scene.made or steps_of(recent_moves(scene))


def _edge(colour: Colour) -> Ink:
    return mixed(LIVERIES[colour].body, DARK, 0.55)


@lru_cache(maxsize=512)
def _footstep(colour: Colour, degrees: int) -> Sprite:
    return flatten(
        (chevron(6.5, 7.5, degrees), _edge(colour)), (chevron(6.5, 5, degrees), LIVERIES[colour].body)
    )


@cache
def _dot(colour: Colour) -> Sprite:
    return flatten((disc(4), _edge(colour)), (disc(3), LIVERIES[colour].body))


@cache
def _vacated(colour: Colour) -> Sprite:
    radius = HOLE_RADIUS + 6
    return flatten((ring(radius, 6), _edge(colour)), (ring(radius - 1, 4), LIVERIES[colour].body))


@cache
def burst(radius: int) -> Sprite:
    spikes = spiked(11, radius * 1.95, radius * 1.28)
    core = polygon(spiked(11, radius * 1.6, radius * 1.1))
    return flatten((polygon(spikes, 1.5), WHITE), (polygon(spikes), RED), (core, GOLD))


@cache
def _knocked_out(radius: int) -> Sprite:
    cross = union(line([(-4, -4), (4, 4)], 3.5), line([(-4, 4), (4, -4)], 3.5))
    badge = ((disc(11.5), WHITE), (disc(10), RED), (cross, WHITE))
    return flatten(*((stencil.moved(radius * 0.85, -radius * 0.8), ink) for stencil, ink in badge))


@lru_cache(maxsize=128)
def hop_arrow(bow: tuple[Point, ...], colour: Colour, width: int) -> Sprite:
    """A curve with an arrowhead at its height, where no marble hides it. It is stamped at (0, 0)."""
    top = len(bow) // 2
    head = [(x + bow[top][0], y + bow[top][1]) for x, y in regular(3, width + 7, bearing(bow[0], bow[-1]))]
    outline, body = (union(line(bow, width + 2 * grown), polygon(head, grown)) for grown in (2, 0))
    return flatten((outline, DARK), (body, LIVERIES[colour].body))


def _draw_trail(picture: Image.Image, view: View, step: Step) -> None:
    for bow in view.hops(step):
        hop_arrow(tuple(bow), step.colour, 4).stamp(picture, (0, 0))
    for here, there in pairwise(view.walk(step)):
        if step.kind in LEAPS or math.dist(here, there) > 1.2 * view.layout.pitch:
            for at in arc(here, there, 20):
                _dot(step.colour).stamp(picture, at)
        else:
            _footstep(step.colour, bearing(here, there)).stamp(picture, between(here, there))
    _vacated(step.colour).stamp(picture, view.point(step.marble, step.origin))


def draw_trails(picture: Image.Image, view: View, scene: Scene) -> None:
    """What lies under the marbles."""
    steps, radius = _recent_steps(scene), view.layout.marble_radius
    for step in steps:
        if step.kind is not Kind.SWEPT:
            _draw_trail(picture, view, step)
    for step in steps:
        if step.hit:
            where, sent_to = view.hit_point(step), view.point(step.hit, START)
            for at in arc(where, sent_to, 22):
                disc(4.5).paint(picture, WHITE, at)
                disc(3.5).paint(picture, RED, at)
            burst(radius).stamp(picture, where)
            ring(radius + 6, 3).paint(picture, WHITE, sent_to)
            ring(radius + 4, 6).paint(picture, RED, sent_to)
            # It shows only if the marble that struck has since left.
            disc(HOLE_RADIUS).paint(picture, BURNT, where)


def draw_victims(picture: Image.Image, view: View, scene: Scene) -> None:
    """A cross on each marble that was sent back and is still there."""
    for step in _recent_steps(scene):
        if step.hit and scene.position.place(step.hit) == START:
            _knocked_out(view.layout.marble_radius).stamp(picture, view.point(step.hit, START))


def _laid(move: Move, words: Words, room: Box) -> Sprite:
    if move.card.is_roll:
        return spent_die(move.card.rank, move.play is None, room.height)
    words = replace(words, discard=words.fold) if move.folded else words
    return laid_card(move.card, move.play is None, words, (room.width, room.height))


def draw_laid_cards(picture: Image.Image, view: View, scene: Scene) -> None:
    """By each plate, that player's last card or roll, or else the roll that they are to play."""
    last = {move.colour: move for move in recent_moves(scene)}
    for colour in scene.position.colours:
        room = view.layout.last_card(view.slot(colour))
        if scene.roll and colour == scene.turn:
            rolled_die(scene.roll, colour, room.height).stamp(picture, room.middle)
        elif colour in last:
            _laid(last[colour], scene.words, room).stamp(picture, room.middle)
