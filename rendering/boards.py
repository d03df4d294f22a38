"""The layout for each shape of board.

The sheet's two are set out by hand. A longer arm is a petal: it flares from a narrow neck to a broad tip,
which fits more holes into the same width than a straight arm or a ring would.
"""

from dataclasses import replace
from functools import cache

from engine import Board
from engine.board import Shape
from rendering.layout import WIDTH, Box, Layout
from rendering.stencils import Vector, turned


def _between_arms(arms: int, distance: float, sideways: float = 0) -> Vector:
    return turned((sideways, distance), 180 / arms)


LAYOUTS = {
    Board.CROSS: Layout(
        Board.CROSS.shape,
        height=780,
        pitch=51,
        headings=(0, 0, 0, 0, 0, -90, -90),
        circles=((-4.55, 5.85), (-3.5, 5.85), (-4.55, 6.9), (-3.5, 6.9)),
        plates=(Box(-265, 208, 224, 76), Box(-265, -332, 224, 76)),
        last_cards=(Box(-330, 293, 86, 80), Box(-208, -247, 86, 80)),
        mark_size=(42, 50),
    ),
    # Its arms flare a little, which pulls them in towards the centre and leaves room for larger marbles.
    Board.STAR: Layout(
        Board.STAR.shape,
        height=808,
        pitch=48,
        headings=(0, 8, 8, 8, 4, -72, -86),
        circles=tuple(_between_arms(6, *at) for at in ((5.9, 0), (6.76, 0.5), (6.76, -0.5), (7.6, 0))),
        plates=(Box(-218, 374, 188, 52), Box(-298, 317, 174, 52), Box(-253, -372, 250, 56)),
        last_cards=(Box(-349, 373, 70, 56), Box(-355, 261, 62, 58), Box(-343, -310, 70, 60)),
        mark_size=(38, 46),
    ),
}
"""The sheet's boards."""

_SQUARE_TIP, _ROUND_TIP = (-90, -90, -90), (-70, -82, -88)
_PETALS: dict[tuple[int, int], tuple[int, tuple[int, ...], float]] = {
    (4, 16): (48, (*[8] * 5, *_SQUARE_TIP), 5.45),
    (4, 18): (46, (*[12] * 6, *_SQUARE_TIP), 5.9),
    (4, 20): (43, (*[12] * 7, *_SQUARE_TIP), 6.3),
    (6, 16): (45, (0, *[8] * 5, -72, -86), 6.15),
    (6, 18): (42, (0, *[8] * 6, -72, -86), 6.7),
    (6, 20): (40, (0, *[17] * 6, *_ROUND_TIP), 7.2),
}
"""By arms and holes an arm: the pitch, the headings, and how far out the starting circles begin."""
_CIRCLES = {
    4: ((0, 0), (0.88, 0.51), (0.88, -0.51), (1.76, 0)),
    5: ((0, 0), (0.88, 0.51), (0.88, -0.51), (1.88, 0.51), (1.88, -0.51)),
}
"""By marbles: each circle's distance beyond the first, and to the side."""
_BAND = 64
"""The height of a row of plates."""


def _with_rows_of_plates(star: Layout) -> Layout:
    """Its petals leave too little of the corners, so three plates lie above it and three below."""
    edge = round((star.tip + 0.6) * star.pitch) + _BAND
    row, corner = edge - _BAND // 2 - 2, edge - _BAND - 34
    return replace(
        star,
        height=2 * edge,
        plates=(Box(-36, row, 228, 56), Box(-270, row, 224, 56), Box(-270, -row, 224, 56)),
        last_cards=(Box(118, row, 70, 58), Box(-343, corner, 70, 60), Box(-343, -corner, 70, 60)),
    )


@cache
def layout_of(shape: Shape) -> Layout:
    sheet = LAYOUTS[Board(shape.arms)]
    if shape == sheet.shape:
        return sheet
    if shape._replace(entry=sheet.shape.entry) == sheet.shape:
        return replace(sheet, shape=shape)
    pitch, headings, first = _PETALS[shape.arms, shape.arm]
    layout = Layout(
        shape,
        height=WIDTH,
        pitch=pitch,
        headings=headings,
        circles=tuple(_between_arms(shape.arms, first + on, aside) for on, aside in _CIRCLES[shape.marbles]),
        plates=(Box(-279, 342, 206, 76), Box(-279, -342, 206, 76)),
        last_cards=(Box(-339, 259, 86, 80), Box(-339, -259, 86, 80)),
        mark_size=(38, 46) if pitch >= 45 else (35, 40),
    )
    return _with_rows_of_plates(layout) if shape.arms == Board.STAR else layout
