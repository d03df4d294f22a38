"""Jumps, bumps, folds and sides of three can all be drawn."""

import io

import pytest
from PIL import Image

from engine import Colour, Move
from rendering import Guide, Mark, Scene, draw_board, draw_replay
from rendering.guide import draw_guide
from tests.positions import cards, view

HOME = ["home1", "home2", "home3", "home4"]


def threes(hand, **marbles):
    return view(hand, board=6, teams=True, rules="threes partner_bump", table="J=hit", **marbles)


@pytest.mark.parametrize("seat", [threes("J", green=[40]), threes("2", orange=[10], blue=[12], green=[26])])
def test_a_jump_or_a_bump_is_marked_trailed_and_replayed(seat):
    (play,) = seat.plays
    before, after = Scene(seat.position), seat.position.after(play.steps)
    played = Scene(after, last_move=Move(seat.colour, seat.hand[0], play))
    marked = Scene(seat.position, marks=tuple(Mark(step, "J") for step in play.steps))
    assert len({draw_board(scene) for scene in (before, marked, Scene(after), played)}) == 4
    assert Image.open(io.BytesIO(draw_replay([before, played]))).n_frames > 3


def test_a_fold_is_not_shown_as_a_discard():
    discard = Move(Colour.ORANGE, *cards("2"), None)
    moves = (discard, discard._replace(folded=cards("2 3")))
    assert len({draw_board(Scene(threes("2").position, last_move=move)) for move in moves}) == 2


def test_three_win_together_and_the_guide_shows_both_teammates():
    won = threes("2", orange=HOME, blue=HOME, black=HOME).position
    assert len(won.winners) == 3
    assert Image.open(io.BytesIO(draw_board(Scene(won)))).width == 780
    guides = (Guide(won.rules, (), "out", "lap", "hit", "home", "partner", players=n) for n in (4, 6))
    assert len({draw_guide(guide).tobytes() for guide in guides}) == 2
