import io
import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, islice, pairwise

import numpy as np
import pytest
from PIL import Image

from benchmarks.turns import random_game, seat_scenes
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
from rendering import BOARD_FILENAME, Scene, Words, draw_as_sent, draw_board
from rendering import picture as pictures
from rendering.boards import LAYOUTS
from rendering.empty_board import all_holes
from rendering.layout import WIDTH, Box, View, track_points
from rendering.palette import GOLD, LIVERIES, PAPER, RED
from rendering.stencils import between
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
    changed,
    inside,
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


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=["cross", "star"])
def test_marbles_plates_and_laid_cards_each_have_room(layout):
    holes, radius = all_holes(layout), layout.marble_radius
    boxes = [place(slot) for slot in layout.slots for place in (layout.plate, layout.last_card)]
    assert all(math.dist(*pair) >= 2 * radius for pair in combinations(holes, 2))
    assert all(radius <= x <= WIDTH - radius and radius <= y <= layout.height - radius for x, y in holes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(box.distance(hole) >= radius for box in boxes for hole in holes)


def test_the_cross_is_laid_out_as_in_the_rules():
    def cell(place):
        x, y = CROSS_VIEW.point(Marble(ORANGE, 1), place)
        return (x - 390) / 51, (y - 390) / 51

    expected = {0: (-2, 7), 5: (-2, 2), 14: (-7, -2), 47: (2, 2), 54: (0, 7), HOME1: (0, 6), CENTRE: (0, 0)}
    assert {place: cell(place) for place in expected} == expected


@pytest.mark.parametrize("position", [CROSS, STAR], ids=["cross", "star"])
@pytest.mark.parametrize("bold", [False, True], ids=["glass", "bold"])
def test_every_viewer_sits_at_the_bottom_and_sees_every_marble(position, bold):
    layout = LAYOUTS[position.rules.board]
    for viewer in position.colours:
        picture, view = rgb(Scene(position, viewer=viewer, bold=bold)), View(layout, viewer)
        x, y = view.point(Marble(viewer, 1), HOME1)
        assert x == WIDTH / 2 and y > layout.height * 0.8
        for marble, point in view.marble_points(position):
            assert share_of(around(picture, point, 15), LIVERIES[marble.colour].body, 45) > 0.25


def test_there_is_no_centre_when_the_shortcut_is_off():
    position = Position(Rules(), ((START,) * 4, (), (START,) * 4, ()))
    closed = position._replace(rules=Rules(shortcut=Shortcut.OFF))
    assert np.ptp(around(rgb(Scene(position)), (390, 390), 60)[..., 0]) > 150
    assert np.ptp(around(rgb(Scene(closed)), (390, 390), 60)[..., 0]) < 40


def test_an_empty_seat_has_none_of_its_colour():
    picture = rgb(Scene(Position(Rules(), ((START,) * 4, (), (START,) * 4, ()))))
    assert share_of(picture, LIVERIES[GREEN].stain, 15) < 0.0001
    assert share_of(picture, LIVERIES[BLUE].stain, 15) > 0.01


def plates_in(scene, ink):
    picture = rgb(scene)
    return [c for c in CROSS.colours if share_of(inside(picture, CROSS_VIEW.layout.plate(c)), ink) > 0.4]


def test_only_the_plate_on_turn_is_lit():
    assert plates_in(Scene(CROSS, BLUE), PAPER) == [BLUE]
    assert plates_in(Scene(CROSS), PAPER) == []


def test_a_team_wins_together_and_nobody_is_then_on_turn():
    half = CROSS._replace(marbles=(HOME, *CROSS.marbles[1:]))
    won = Scene(CROSS._replace(marbles=(HOME, CROSS.marbles[1], HOME, CROSS.marbles[3])), GREEN)
    assert plates_in(Scene(half), GOLD) == []
    assert plates_in(won, GOLD) == [ORANGE, BLUE]
    assert plates_in(won, PAPER) == []


def test_winners_that_the_position_does_not_tell_get_gold_plates_and_the_banner():
    resigned = Scene(CROSS, winners=(GREEN, YELLOW))
    assert plates_in(resigned, GOLD) == [GREEN, YELLOW]
    assert share_of(rgb(resigned)[CROSS_VIEW.layout.height :], GOLD) > 0.4


def plates_changed(first, second):
    difference = changed(first, second)
    return [c for c in CROSS.colours if inside(difference, CROSS_VIEW.layout.plate(c)).any()]


def test_a_plate_counts_only_its_own_colours_marbles():
    further = CROSS._replace(marbles=(HOME, *CROSS.marbles[1:]))
    assert plates_changed(Scene(CROSS), Scene(further)) == [ORANGE]


def test_a_plate_shows_a_computer_and_a_partner():
    assert plates_changed(Scene(CROSS), Scene(CROSS, computers=(BLUE,))) == [BLUE]
    assert plates_changed(Scene(CROSS), Scene(CROSS._replace(rules=Rules()))) == list(CROSS.colours)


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
def test_the_trail_marks_each_step_taken_and_no_other(rank, wanted):
    position = STAR._replace(marbles=((START, START, 3, 30), (), (), (START,) * 4, (), ()))
    scene = after_play(position, ORANGE, rank, wanted)
    trail, track = changed(scene, replace(scene, last_move=None)), track_points(STAR_VIEW.layout)
    gaps = {frozenset(pair): between(*pair) for pair in pairwise((*track, track[0]))}
    taken = {
        frozenset(pair) for step in scene.last_move.play.steps for pair in pairwise(STAR_VIEW.route(step))
    }
    assert {gap for gap, middle in gaps.items() if around(trail, middle, 2).any()} == taken & gaps.keys()


@pytest.mark.parametrize("earlier", [False, True], ids=["last", "earlier"])
def test_a_hit_is_marked_where_it_happened_and_on_its_victim(earlier):
    scene = GOLDEN["cross_hit"]
    (step,) = scene.last_move.play.steps
    plain = rgb(replace(scene, last_move=None))
    if earlier:
        discard = Move(GREEN, Card(Rank.TWO, 0), None)
        scene = replace(scene, earlier_moves=(scene.last_move,), last_move=discard)
    for point in (CROSS_VIEW.point(step.marble, step.target), CROSS_VIEW.point(step.hit, START)):
        assert share_of(around(rgb(scene), point, 40), RED, 20) > 0.05
        assert share_of(around(plain, point, 40), RED, 20) == 0


def test_a_discard_shows_its_card_by_its_players_plate_and_nothing_else():
    seen, (x, y, width, height) = set(), CROSS_VIEW.layout.last_card(YELLOW)
    for rank in Rank:
        scene = Scene(CROSS, last_move=Move(YELLOW, Card(rank, 0), None))
        difference = changed(scene, Scene(CROSS))
        assert inside(difference, Box(x, y, width + 12, height + 12)).sum() == difference.sum() > 0
        seen.add(rgb(scene).tobytes())
    assert len(seen) == len(Rank)
    assert changed(scene, replace(scene, words=Words(discard="défaussée"))).any()


def test_the_png_holds_exactly_what_was_drawn_and_the_picture_sent_nearly():
    scene = GOLDEN["star_marked"]
    exact, sent = (Image.open(io.BytesIO(draw(scene))) for draw in (draw_board, draw_as_sent))
    assert (exact.format, sent.format) == ("PNG", "JPEG")
    assert BOARD_FILENAME.endswith(".jpg")
    assert (rgb(scene) == np.asarray(exact)).all()
    assert abs(rgb(scene) - np.asarray(sent)).mean() < 7


def test_a_picture_over_the_limit_is_compressed_harder(monkeypatch):
    scene = GOLDEN["star_marked"]
    usual = draw_as_sent(scene)
    monkeypatch.setattr(pictures, "MAX_BYTES", len(usual) - 1)
    assert len(draw_as_sent(scene)) < 0.9 * len(usual)


@pytest.mark.parametrize("board", Board)
def test_threads_draw_the_same_small_pictures_with_every_house_rule(board):
    rules = Rules(board, True, Shortcut.EXACT, house=frozenset(list(HOUSE_RULES)[:7]) - {"quick"})
    turns = islice(random_game(rules, board.colours, random.Random(board)), 0, 200, 20)
    scenes = [scene for turn in turns for scene in seat_scenes(*turn)]
    with ThreadPoolExecutor(4) as pool:
        sent = list(pool.map(draw_as_sent, scenes))
    assert sent == [draw_as_sent(scene) for scene in scenes]
    assert max(map(len, sent)) <= 150_000


def test_describing_a_scene_loads_no_drawing_library():
    check = "import sys, rendering; sys.exit('PIL' in sys.modules or 'numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
