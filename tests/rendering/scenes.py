"""Hand-made scenes, and ways to look at their pictures."""

import io

import numpy as np
from PIL import Image

from benchmarks.drawing import marks_for
from engine import (
    CENTRE,
    HOME1,
    HOME4,
    START,
    Board,
    Card,
    Colour,
    Move,
    Position,
    Rank,
    Rules,
    Shortcut,
    legal_plays,
)
from rendering import Scene, draw_board

ORANGE, GREEN, BLUE, YELLOW, BLACK, WHITE = Colour
NAMES = tuple(zip(Colour, ("Ana", "Grandpa Joe 🎲", "𝓜𝓪𝓰𝓰𝓲𝓮", "W" * 32, "田中太郎", "Дмитрий"), strict=True))
HOME = tuple(range(HOME1, HOME4 + 1))

CROSS = Position(
    Rules(Board.CROSS, teams=True),
    ((START, 2, 17, HOME4), (START, START, 27, CENTRE), (START, 28, 40, HOME1), (START, 9, 45, 50)),
)
STAR = Position(
    Rules(Board.STAR, shortcut=Shortcut.EXACT, house=frozenset({"jack_swaps", "split_seven", "jokers"})),
    (
        (START, 3, 30, HOME4),
        (START, START, 19, 62),
        (START, 35, 47, 80),
        (START, 44, 57, HOME1),
        (START, 8, 66, 71),
        (START, START, 24, 75),
    ),
)


def after_play(position, colour, rank, wanted, **more):
    """The scene after the first legal play of that card for which `wanted` holds."""
    play = next(play for play in legal_plays(position, colour, [rank]) if wanted(play))
    return Scene(position.after(play.steps), last_move=Move(colour, Card(rank, 1), play), **more)


def choosing(position, colour, ranks, **more):
    marks = marks_for(legal_plays(position, colour, ranks))
    return Scene(position, colour, viewer=colour, marks=marks, **more)


def rgb(scene):
    return np.asarray(Image.open(io.BytesIO(draw_board(scene))).convert("RGB"))


def around(picture, point, reach):
    x, y = point
    return picture[y - reach : y + reach + 1, x - reach : x + reach + 1]


def share_of(picture, ink):
    return (picture == ink).all(axis=-1).mean()


GOLDEN = {
    "cross_hit": after_play(CROSS, ORANGE, Rank.TEN, lambda play: play.steps[0].hit, turn=GREEN, names=NAMES),
    "star_swap": after_play(STAR, BLACK, Rank.JACK, lambda play: play.is_swap, turn=WHITE, names=NAMES),
    "star_marked": choosing(
        STAR,
        BLUE,
        [Rank.ACE, Rank.KING, Rank.FOUR, Rank.TEN],
        last_move=Move(GREEN, Card(Rank.QUEEN, 0), None),
    ),
    "quick_won": after_play(
        Position(
            Rules(shortcut=Shortcut.OFF, house=frozenset({"quick"})), ((HOME4, 51), (), (START, 12), ())
        ),
        ORANGE,
        Rank.FIVE,
        lambda play: True,
        names=NAMES,
    ),
}
