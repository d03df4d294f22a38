"""Finds each choice's card a place where it hides no marble and no other card."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from rendering.empty_board import HOLE_RADIUS, all_holes
from rendering.layout import WIDTH, Box, Layout, View
from rendering.marbles import SHIELD_SIZE
from rendering.scene import Mark, Scene
from rendering.stencils import Point, between, regular

MOST_MARKS = 40
"""More cards than this would be unreadable, so the rest are left out."""
_COVERING_A_HOLE = 50
"""A card goes this many pixels further to avoid it."""
_LONG_POINTER = 140
_NUDGES = [(0, 0), *((round(x), round(y)) for distance in (3, 6, 9) for x, y in regular(12, distance))]
"""A card may lie this far off the middle of its hole, and still cover it."""


class Placed(NamedTuple):
    mark: Mark
    hole: Point
    card: Box

    @property
    def in_hole(self) -> bool:
        return self.card.distance(self.hole) == 0


@cache
def _taken(layout: Layout) -> list[Box]:
    return [place(slot) for slot in layout.slots for place in (layout.plate, layout.last_card)]


@cache
def _offsets() -> np.ndarray:
    return np.array([at for distance in range(58, 230, 8) for at in regular(36, distance)]).round()


@lru_cache(maxsize=256)
def _spots_beside(layout: Layout, hole: Point) -> np.ndarray:
    """Where a card could lie, best first: near, off the other holes, and never on a plate."""
    size, spots = np.array(layout.mark_size), _offsets() + hole
    free = ((spots >= size / 2) & (spots <= (WIDTH, layout.height) - size / 2)).all(axis=1)
    for box in _taken(layout):
        free &= (abs(spots - box.middle) >= (size + np.array([box.width, box.height])) / 2).any(axis=1)
    spots, holes = spots[free], np.array(all_holes(layout))
    across, down = (abs(spots[:, axis, None] - holes[:, axis]) - size[axis] / 2 for axis in (0, 1))
    covers = (np.maximum(across, down) < HOLE_RADIUS - 3).any(axis=1)
    cost = np.hypot(*(spots - hole).T) + _COVERING_A_HOLE * covers
    ordered: np.ndarray = spots[cost.argsort(kind="stable")].astype(np.int16)
    return ordered


def _cards_in(layout: Layout, hole: Point) -> Iterator[Box]:
    width, height = layout.mark_size
    for dx, dy in _NUDGES:
        card = Box(hole[0] + dx, hole[1] + dy, width, height)
        within = (
            width <= 2 * card.x <= 2 * WIDTH - width and height <= 2 * card.y <= 2 * layout.height - height
        )
        if within and not any(map(card.overlaps, _taken(layout))):
            yield card


def _cards_beside(layout: Layout, hole: Point) -> Iterator[Box]:
    for x, y in _spots_beside(layout, hole):
        yield Box(int(x), int(y), *layout.mark_size)


def _first_clear(
    spots: Iterable[Box], cards: Sequence[Box], marbles: Sequence[Point], radius: int
) -> Box | None:
    for spot in spots:
        if not any(map(spot.overlaps, cards)) and all(spot.distance(at) >= radius for at in marbles):
            return spot
    return None


def _points_plainly(card: Box, hole: Point, others: Sequence[Point], radius: int) -> bool:
    """A pointer that passed under another marble would seem to end there."""
    pointer = (between(hole, card.middle, share) for share in (0.3, 0.5, 0.7))
    near = math.dist(hole, card.middle) <= _LONG_POINTER
    return near and all(math.dist(at, other) >= radius for at in pointer for other in others)


def place_marks(view: View, scene: Scene) -> list[Placed]:
    """A card lies in its hole if it has the hole to itself and fits there, or else beside it."""
    layout, radius = view.layout, view.layout.marble_radius
    marks = [(mark, view.point(mark.step.marble, mark.place)) for mark in scene.marks[:MOST_MARKS]]
    sharing = Counter(hole for _, hole in marks)
    marbles = [point for _, point in view.marble_points(scene.position)]
    shields = [Box(*view.shield_point(colour), *SHIELD_SIZE) for colour in scene.position.fresh]

    placed, waiting = [], []
    cards = shields.copy()
    for mark, hole in marks:
        vacant = sharing[hole] == 1 and hole not in marbles
        marked = sharing.keys() - {hole}
        spots = (s for s in _cards_in(layout, hole) if all(s.distance(at) > HOLE_RADIUS for at in marked))
        if vacant and (card := _first_clear(spots, cards, marbles, radius)):
            placed.append(Placed(mark, hole, card))
            cards.append(card)
        else:
            waiting.append((mark, hole))
    # A hole that a card points at must stay in sight, as a marble must.
    kept_clear = list(dict.fromkeys([*(hole for _, hole in waiting), *marbles]))
    for mark, hole in waiting:
        others = [at for at in kept_clear if at != hole and math.dist(at, hole) < _LONG_POINTER]
        plain = (spot for spot in _cards_beside(layout, hole) if _points_plainly(spot, hole, others, radius))
        if card := _first_clear(chain(plain, _cards_beside(layout, hole)), cards, kept_clear, radius + 2):
            placed.append(Placed(mark, hole, card))
            cards.append(card)
    return placed
