"""Finds each choice's card a place where it hides no marble and no other card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rendering.empty_board import HOLE_RADIUS, all_holes
from rendering.layout import WIDTH, Box, Layout, View
from rendering.scene import Mark, Scene
from rendering.stencils import Point, regular

MOST_MARKS = 40
"""More could not be read, so the rest are left out."""
_COVERING_A_HOLE = 50
"""A card goes this many pixels further to avoid it."""


class Placed(NamedTuple):
    marks: list[Mark]
    """Several, where different marbles take the same card to the same hole."""
    hole: Point
    card: Box

    @property
    def in_hole(self) -> bool:
        return self.card.middle == self.hole


@cache
def _offsets() -> np.ndarray:
    return np.array([at for distance in range(58, 230, 8) for at in regular(36, distance)]).round()


@lru_cache(maxsize=256)
def _spots_beside(layout: Layout, hole: Point) -> np.ndarray:
    """Where a card could lie, best first: near, off the other holes, and never on a plate."""
    size, spots = np.array(layout.mark_size), _offsets() + hole
    free = ((spots >= size / 2) & (spots <= (WIDTH, layout.height) - size / 2)).all(axis=1)
    for slot in range(layout.board):
        for box in (layout.plate(slot), layout.last_card(slot)):
            free &= (abs(spots - box.middle) >= (size + np.array([box.width, box.height])) / 2).any(axis=1)
    spots, holes = spots[free], np.array(all_holes(layout))
    across, down = (abs(spots[:, axis, None] - holes[:, axis]) - size[axis] / 2 for axis in (0, 1))
    covers = (np.maximum(across, down) < HOLE_RADIUS - 3).any(axis=1)
    cost = np.hypot(*(spots - hole).T) + _COVERING_A_HOLE * covers
    ordered: np.ndarray = spots[cost.argsort(kind="stable")].astype(np.int16)
    return ordered


def _cards_beside(layout: Layout, hole: Point) -> Iterator[Box]:
    for x, y in _spots_beside(layout, hole):
        yield Box(int(x), int(y), *layout.mark_size)


def _is_clear(card: Box, cards: Sequence[Box], marbles: Sequence[Point], radius: int) -> bool:
    return not any(map(card.overlaps, cards)) and all(card.distance(at) >= radius for at in marbles)


def place_marks(view: View, scene: Scene) -> list[Placed]:
    """A card lies in its hole if it has the hole to itself and fits there, or else beside it."""
    layout, radius = view.layout, view.layout.marble_radius
    alike: dict[tuple[Point, str, bool], list[Mark]] = {}
    for mark in scene.marks[:MOST_MARKS]:
        hole = view.point(mark.step.marble, mark.step.target)
        alike.setdefault((hole, mark.text, mark.harmful), []).append(mark)
    sharing = Counter(hole for hole, _, _ in alike)
    marbles = [point for _, point in view.marble_points(scene.position)]

    placed, waiting = [], []
    cards: list[Box] = []
    for (hole, _, _), marks in alike.items():
        card = Box(*hole, *layout.mark_size)
        if sharing[hole] == 1 and _is_clear(card, cards, marbles, radius):
            placed.append(Placed(marks, hole, card))
            cards.append(card)
        else:
            waiting.append((marks, hole))
    # A hole that a card points at must stay in sight, as a marble must.
    kept_clear = list(dict.fromkeys([*(hole for _, hole in waiting), *marbles]))
    for marks, hole in waiting:
        for card in _cards_beside(layout, hole):
            if _is_clear(card, cards, kept_clear, radius + 2):
                placed.append(Placed(marks, hole, card))
                cards.append(card)
                break
    return placed
