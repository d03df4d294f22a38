"""Nothing overlaps or is cut off on any shape of board, and the other games' plays can be followed."""

import io
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image

from benchmarks.turns import marks_for
from bot.wording.game.position import alt_text, text_board
from bot.wording.pages.help import how_to_play
from engine import START, Card, Kind, Marble, Move, Rank, Step, legal_plays
from rendering import Mark, Scene, draw_as_sent, draw_replay
from rendering.boards import layout_of
from rendering.empty_board import all_holes
from rendering.layout import WIDTH, Box, View, track_points
from rendering.palette import LIVERIES, RED
from rendering.picture import view_of
from tests.positions import view as seat_view
from tests.rendering.scenes import (
    EVERY_BOARD,
    GREEN,
    NAMES,
    ORANGE,
    around,
    board_name,
    changed,
    choosing,
    crowded,
    inside,
    rgb,
    share_of,
)
from tests.rendering.test_marks import check_geometry

every_board = pytest.mark.parametrize("rules", EVERY_BOARD, ids=board_name)
_QUICKLY_DRAWN = {"pegs-star-20", "dog-cross-16"}
SWEEPING = seat_view("7", game="dog", orange=[3, 30], green=[5, 7])


def on_marble(position, marble, text):
    return Mark(Step(Kind.FORWARD, *marble, position.place(marble), ()), text)


def the_sweep():
    return next(play for play in SWEEPING.plays if len(play.moves) == 1 and len(play.hits) == 2)


@every_board
def test_the_track_is_an_even_loop_and_each_home_line_leaves_it_at_the_entry(rules):
    shape, layout = rules.shape, layout_of(rules.shape)
    track, view = track_points(layout), View(layout, GREEN)
    assert len(set(track)) == shape.holes
    neighbours = list(pairwise((*track, track[0])))
    for colour in shape.colours:
        places = (shape.home_entry(colour), *shape.home_line)
        neighbours += pairwise(view.point(Marble(colour, 1), place) for place in places)
    assert all(math.dist(*pair) == pytest.approx(layout.pitch, abs=1.5) for pair in neighbours)
    inmost = sorted(range(shape.holes), key=lambda hole: math.dist(track[hole], layout.centre))
    assert set(inmost[: shape.arms]) == set(shape.corners)


@every_board
def test_marbles_are_large_and_they_the_plates_and_the_laid_cards_each_have_room(rules):
    layout = layout_of(rules.shape)
    holes, radius = all_holes(layout), layout.marble_radius
    boxes = [place(slot) for slot in layout.slots for place in (layout.plate, layout.last_card)]
    assert radius >= 19
    assert all(math.dist(*pair) >= 2 * radius for pair in combinations(holes, 2))
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    assert all(box.distance(hole) >= radius for box in boxes for hole in holes)
    for x, y, width, height in (*boxes, *(Box(*hole, 2 * radius, 2 * radius) for hole in holes)):
        assert width <= 2 * x <= 2 * WIDTH - width and height <= 2 * y <= 2 * layout.height - height


@every_board
@pytest.mark.parametrize("positions", [1, pytest.param(25, marks=pytest.mark.slow)])
def test_every_mark_has_one_tag_that_hides_nothing(rules, positions):
    rng = random.Random(board_name(rules))
    for _ in range(positions):
        position, viewer = crowded(rules, rng), rng.choice(rules.shape.colours)
        plays = legal_plays(position, viewer, [rank for rank in Rank if rank is not Rank.JOKER])
        marbles = rng.sample(list(position.occupants().values()), 12)
        for marks in (marks_for(plays)[:15], tuple(on_marble(position, m, "+13") for m in marbles)):
            placed = check_geometry(Scene(position, viewer=viewer, marks=marks))
            assert Counter(each.mark for each in placed) == Counter(marks)


@pytest.mark.parametrize(
    "rules",
    [pytest.param(r, marks=() if board_name(r) in _QUICKLY_DRAWN else pytest.mark.slow) for r in EVERY_BOARD],
    ids=board_name,
)
def test_a_crowded_turn_shows_every_marble_and_is_small_enough_to_send(rules):
    position = crowded(rules, random.Random(1))
    ranks = [Rank.ACE, Rank.FIVE, Rank.FIVE, Rank.TEN, Rank.JOKER, Rank.JOKER]
    if rules.variant.has_die:
        scene = Scene(position, GREEN, names=NAMES, roll=6)
    else:
        scene = choosing(position, GREEN, ranks, names=NAMES)
    picture = rgb(scene)
    for marble, point in view_of(scene).marble_points(position):
        assert share_of(around(picture, point, 13), LIVERIES[marble.colour].body, 45) > 0.2
    guides = [how_to_play(each).scene for each in (rules, replace(rules, house=frozenset({"quick"})))]
    assert all(len(draw_as_sent(each)) <= 150_000 for each in (scene, *guides))


def test_marks_that_are_alike_and_share_a_hole_each_have_a_tag():
    marks = tuple(Mark(Step(Kind.FORWARD, ORANGE, number, 3, (12,)), "7") for number in (1, 2))
    assert len(check_geometry(Scene(SWEEPING.position, marks=marks))) == 2


def test_a_fresh_marble_is_told_without_colour_and_in_words():
    fresh, stale = (seat_view("2", game="dog", orange=[0], fresh=each).position for each in (["orange"], []))
    lightness = abs(rgb(Scene(fresh)).mean(axis=-1) - rgb(Scene(stale)).mean(axis=-1))
    assert (around(lightness, view_of(Scene(fresh)).shield_point(ORANGE), 16) > 100).sum() > 250
    assert "1 fresh on hole 0;" in alt_text(fresh, None)
    assert "1 fresh on hole 0, 65 from home" in text_board(fresh, ORANGE)
    assert "1 on hole 0, 1 from home" in text_board(stale, ORANGE)


def test_the_text_board_counts_the_tables_own_holes():
    text = text_board(seat_view("2", game="pegs", orange=[60, "home5"], green=[18]).position, ORANGE)
    assert "holes 0 to 71" in text and "comes out on 18" in text
    assert "1 on hole 60, 8 from home; 2 in home 5" in text


def test_what_a_choice_would_sweep_is_in_red_sights():
    play, position = the_sweep(), SWEEPING.position
    for threatened in (play.hits, ()):
        scene = Scene(position, marks=(Mark(play.steps[0], "+7", sends_back=threatened),))
        picture, points = rgb(scene), dict(view_of(scene).marble_points(position))
        for marble in play.hits:
            assert (share_of(around(picture, points[marble], 36), RED, 40) > 0.1) == bool(threatened)


@pytest.mark.parametrize("is_over", [False, True], ids=["so far", "last move"])
def test_a_sweep_shows_its_way_and_where_each_marble_stood_and_went(is_over):
    play = the_sweep()
    plain = Scene(SWEEPING.position.after(play.steps))
    shown = {"last_move": Move(ORANGE, Card(Rank.SEVEN, 0), play)} if is_over else {"made": play.steps}
    scene, view = replace(plain, **shown), view_of(plain)
    picture, difference = rgb(scene), changed(scene, plain)
    assert all(around(difference, hole, 26).any() for hole in view.route(play.steps[0]))
    for marble in play.hits:
        for place in (SWEEPING.position.place(marble), START):
            assert share_of(around(picture, view.point(marble, place), 40), RED, 20) > 0.05


def test_in_a_replay_a_swept_marble_waits_where_it_stood():
    play, before = the_sweep(), Scene(SWEEPING.position)
    after = Scene(before.position.after(play.steps), last_move=Move(ORANGE, Card(Rank.SEVEN, 0), play))
    gif = Image.open(io.BytesIO(draw_replay([before, after])))
    x, y = view_of(before).point(play.hits[-1], 7)
    green = []
    for frame in (1, gif.n_frames - 1):
        gif.seek(frame)
        hole = inside(np.asarray(gif.convert("RGB"), int), Box(x // 2, y // 2, 16, 16))
        green.append(share_of(hole, LIVERIES[GREEN].body, 45) > 0.1)
    assert green == [True, False]
