import io
import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest
from PIL import Image
from rendering.last_move import card_point

from benchmarks.drawing import marks_for, random_game
from engine import (
    CENTRE,
    HOME1,
    HOUSE_RULES,
    START,
    Board,
    Card,
    Marble,
    Move,
    Position,
    Rank,
    Rules,
    Shortcut,
)
from rendering import Scene, draw_board, png
from rendering.layout import LAYOUTS, View, track_points
from rendering.palette import BOARD, GOLD, INKS, LIVERIES, RED, TRANSPARENT, nearest, palette
from rendering.palette import WHITE as WHITE_INK
from rendering.picture import compose
from rendering.plates import progress_shares
from tests.rendering.scenes import (
    BLUE,
    CROSS,
    GOLDEN,
    GREEN,
    HOME,
    ORANGE,
    STAR,
    YELLOW,
    after_play,
    around,
    rgb,
    share_of,
)

CROSS_VIEW, STAR_VIEW = (View(LAYOUTS[board], ORANGE) for board in Board)


@pytest.mark.parametrize("board", Board)
def test_the_track_is_one_evenly_spaced_loop_with_each_home_line_at_its_entry(board):
    layout = LAYOUTS[board]
    track, view = track_points(layout), View(layout, GREEN)
    assert len(set(track)) == board.holes
    neighbours = list(pairwise((*track, track[0])))
    for colour in board.colours:
        marble = Marble(colour, 1)
        neighbours += pairwise(view.point(marble, place) for place in (board.home_entry(colour), *HOME))
    assert all(math.dist(*pair) == pytest.approx(layout.pitch, abs=1.5) for pair in neighbours)


def test_the_cross_is_laid_out_as_in_the_rules():
    def cell(place):
        x, y = CROSS_VIEW.point(Marble(ORANGE, 1), place)
        return (x - 500) / 63, (y - 500) / 63

    expected = {0: (-2, 7), 5: (-2, 2), 14: (-7, -2), 47: (2, 2), 54: (0, 7), HOME1: (0, 6), CENTRE: (0, 0)}
    assert {place: cell(place) for place in expected} == expected


@pytest.mark.parametrize("position", [CROSS, STAR], ids=["cross", "star"])
def test_every_viewer_sits_at_the_bottom_and_sees_every_marble(position):
    layout = LAYOUTS[position.rules.board]
    for viewer in position.colours:
        picture, view = rgb(Scene(position, viewer=viewer)), View(layout, viewer)
        x, y = view.point(Marble(viewer, 1), HOME1)
        assert x == layout.width / 2 and y > layout.height * 0.8
        for marble, point in view.marble_points(position):
            assert share_of(around(picture, point, 18), LIVERIES[marble.colour].body) > 0.3


def test_there_is_no_centre_when_the_shortcut_is_off():
    position = Position(Rules(), ((START,) * 4, (), (START,) * 4, ()))
    closed = position._replace(rules=Rules(shortcut=Shortcut.OFF))
    assert share_of(around(rgb(Scene(position)), (500, 500), 25), BOARD) == 0
    assert share_of(around(rgb(Scene(closed)), (500, 500), 80), BOARD) == 1


def test_an_empty_seat_has_none_of_its_colour():
    picture = rgb(Scene(Position(Rules(), ((START,) * 4, (), (START,) * 4, ()))))
    assert share_of(picture, LIVERIES[GREEN].ground) < 0.0001
    assert share_of(picture, LIVERIES[BLUE].ground) > 0.01


def plates_in(scene, ink):
    picture = rgb(scene)
    middles = zip(Board.CROSS.colours, CROSS_VIEW.layout.plates, strict=True)
    return [colour for colour, middle in middles if share_of(around(picture, middle, 50), ink) > 0.4]


def test_only_the_plate_on_turn_is_lit():
    assert plates_in(Scene(CROSS, BLUE), WHITE_INK) == [BLUE]
    assert plates_in(Scene(CROSS), WHITE_INK) == []


def test_a_team_wins_together_and_nobody_is_then_on_turn():
    half = CROSS._replace(marbles=(HOME, *CROSS.marbles[1:]))
    won = Scene(CROSS._replace(marbles=(HOME, CROSS.marbles[1], HOME, CROSS.marbles[3])), GREEN)
    assert plates_in(Scene(half), GOLD) == []
    assert plates_in(won, GOLD) == [ORANGE, BLUE]
    assert plates_in(won, WHITE_INK) == []
    assert progress_shares(won.position, ORANGE) == [0.5, 0.5]


def test_progress_grows_with_the_journey():
    def share(place):
        return sum(progress_shares(Position(Rules(), ((place, START), (), (START, START), ())), ORANGE))

    assert 0 == share(START) < share(0) < share(20) < share(CENTRE) < share(54) < share(HOME1) == 0.5


@pytest.mark.parametrize(
    ("rank", "wanted"),
    [
        (Rank.QUEEN, lambda play: True),
        (Rank.FOUR, lambda play: True),
        (Rank.THREE, lambda play: play.steps[0].target == CENTRE),
        (Rank.SEVEN, lambda play: play.is_split and len(play.steps[0].path) == 3),
    ],
    ids=["forward", "backward", "centre", "split"],
)
def test_the_trail_covers_each_hole_passed_and_no_other(rank, wanted):
    position = STAR._replace(marbles=((START, START, 3, 30), (), (), (START,) * 4, (), ()))
    scene = after_play(position, ORANGE, rank, wanted)
    picture, steps = rgb(scene), scene.last_move.play.steps
    coloured = {
        hole
        for hole, point in enumerate(track_points(STAR_VIEW.layout))
        if share_of(around(picture, point, 15), LIVERIES[ORANGE].body) > 0.08
    }
    passed = {place for step in steps for place in (step.origin, *step.path)}
    start_hole, standing = 0, scene.position.marbles[ORANGE][2:]
    assert coloured == {start_hole, *standing, *passed} - {CENTRE}


def test_a_hit_is_marked_where_it_happened_and_on_its_victim():
    scene = GOLDEN["cross_hit"]
    (step,) = scene.last_move.play.steps
    marked, plain = rgb(scene), rgb(replace(scene, last_move=None))
    for point in (CROSS_VIEW.point(step.marble, step.target), CROSS_VIEW.point(step.hit, START)):
        assert share_of(around(marked, point, 50), RED) > 0.05
        assert share_of(around(plain, point, 50), RED) == 0


def test_a_discard_shows_its_card_and_nothing_else():
    pictures = set()
    for rank in Rank:
        move = Move(YELLOW, Card(rank, 0), None)
        picture = compose(Scene(CROSS, last_move=move))
        changed = picture != compose(Scene(CROSS))
        assert around(changed, card_point(CROSS_VIEW, move), 52).sum() == changed.sum() > 0
        pictures.add(picture.tobytes())
    assert len(pictures) == len(Rank)


def test_the_palette_keeps_every_ink_exactly():
    inks = np.array(INKS, np.uint8)
    assert (palette()[nearest(inks)] == inks).all()
    assert len(palette()) == TRANSPARENT


def test_the_png_holds_exactly_what_was_drawn():
    scene = GOLDEN["star_marked"]
    Image.open(io.BytesIO(draw_board(scene))).verify()
    assert (rgb(scene) == palette()[compose(scene)]).all()


def test_a_picture_over_the_limit_is_compressed_harder(monkeypatch):
    scene = GOLDEN["star_marked"]
    quick = draw_board(scene)
    monkeypatch.setattr(png, "MAX_BYTES", len(quick) - 1)
    assert len(draw_board(scene)) < 0.9 * len(quick)


@pytest.mark.parametrize("board", Board)
def test_threads_draw_the_same_small_pictures_with_every_house_rule(board):
    rules = Rules(board, True, Shortcut.EXACT, house=frozenset(HOUSE_RULES) - {"quick"})
    scenes = [
        replace(scene, viewer=game.turn, marks=marks_for(game.turn_view.plays))
        for scene, game in islice(random_game(rules, board.colours, random.Random(board)), 0, 200, 10)
    ]
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(draw_board, scenes))
    assert pictures == [draw_board(scene) for scene in scenes]
    assert max(map(len, pictures)) <= 100_000
