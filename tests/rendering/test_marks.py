import math
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, count, islice

import pytest

from benchmarks.turns import random_game, seat_scenes
from engine import HOUSE_RULES, Board, Kind, Marble, Rank, Rules, Shortcut, Step
from rendering import Mark, Scene
from rendering.layout import WIDTH
from rendering.palette import LIVERIES, PAPER, RED
from rendering.picture import view_of
from rendering.placing import MOST_MARKS, place_marks
from tests.rendering.scenes import CROSS, ORANGE, STAR, around, changed, choosing, inside, rgb, share_of


def mark(text, number, target, harmful=False):
    return Mark(Step(Kind.FORWARD, ORANGE, number, 3, (target,)), text, harmful)


def pictures_of(board, turns):
    """What is shown in that many turns with the first seven house rules; one game in four is quick."""

    def games():
        for seed in count():
            house = frozenset(list(HOUSE_RULES)[:7]) - ({"quick"} if seed % 4 != 3 else set())
            rules = Rules(board, seed % 2 == 0, Shortcut.EXACT, house=house)
            yield from islice(random_game(rules, board.colours, random.Random(seed)), 400)

    return [scene for turn in islice(games(), turns) if not turn[1].over for scene in seat_scenes(*turn)]


def check_geometry(scene):
    view = view_of(scene)
    layout, placed = view.layout, place_marks(view, scene)
    marbles = [point for _, point in view.marble_points(scene.position)]
    plates = [place(slot) for slot in layout.slots for place in (layout.plate, layout.last_card)]
    assert not any(first.card.overlaps(second.card) for first, second in combinations(placed, 2))
    for each, hole, card in placed:
        assert view.point(each.step.marble, each.place) == hole
        assert all(card.distance(marble) >= layout.marble_radius for marble in marbles)
        assert all(card.distance(other.hole) > 10 for other in placed if other.card.middle != card.middle)
        assert not any(map(card.overlaps, plates))
        assert card.width / 2 <= card.x <= WIDTH - card.width / 2
        assert card.height / 2 <= card.y <= layout.height - card.height / 2
    return placed


@pytest.mark.parametrize("board", Board)
@pytest.mark.parametrize("turns", [200, pytest.param(4000, marks=pytest.mark.slow)])
def test_every_choice_lies_near_its_hole_and_hides_no_marble_plate_or_other_choice(board, turns):
    scenes = pictures_of(board, turns)
    assert max(len(scene.marks) for scene in scenes) >= 20
    for scene in scenes:
        placed = check_geometry(scene)
        assert Counter(each.mark for each in placed) == Counter(scene.marks)
        reach = view_of(scene).layout.pitch * (3 if len(scene.marks) <= 6 else 4)
        assert all(math.dist(hole, card.middle) <= reach for _, hole, card in placed)


@pytest.mark.parametrize("board", Board)
def test_no_pixel_of_a_marble_changes_in_the_most_crowded_turns(board):
    for scene in sorted(pictures_of(board, 200), key=lambda scene: -len(scene.marks))[:10]:
        difference = changed(scene, replace(scene, marks=()))
        for _, point in view_of(scene).marble_points(scene.position):
            assert not around(difference, point, 14).any()


def test_a_card_lies_in_an_empty_hole_and_beside_a_marble_that_it_hits():
    scene = choosing(CROSS, ORANGE, [Rank.TEN])
    picture, placed = rgb(scene), place_marks(view_of(scene), scene)
    assert {each.in_hole for each in placed} == {True, False}
    for each in placed:
        hits = each.mark.step.hit is not None
        assert each.in_hole != hits
        assert (share_of(around(picture, each.hole, 36), RED, 40) > 0.1) == hits
        # Unlike any marble, it is white right out to its corners.
        x, y, width, height = each.card
        assert share_of(around(picture, (x - width // 2 + 7, y - height // 2 + 6), 1), PAPER, 10) == 1


def test_a_path_joins_the_marble_to_its_card():
    scene = choosing(CROSS, ORANGE, [Rank.SIX])
    picture = rgb(scene)
    for each in scene.marks:
        for hole in view_of(scene).route(each.step)[1:-1]:
            assert share_of(around(picture, hole, 10), LIVERIES[ORANGE].body) > 0.2


def test_every_text_looks_different():
    texts = [rank.symbol for rank in Rank] + ["+3", "−4", "+12", "+13", "⇄", "★", ""]
    assert len({rgb(Scene(STAR, marks=(mark(text, 2, 12),))).tobytes() for text in texts}) == len(texts)


def test_a_harmful_card_is_dark_where_another_is_light():
    for harmful, ink in ((True, RED), (False, PAPER)):
        scene = Scene(CROSS, marks=(mark("7", 2, 12, harmful),))
        (placed,) = place_marks(view_of(scene), scene)
        assert share_of(inside(rgb(scene), placed.card), ink) > 0.4


def test_the_chosen_marble_is_ringed():
    scene, marble = choosing(CROSS, ORANGE, [Rank.SIX]), Marble(ORANGE, 2)
    difference = changed(scene, replace(scene, chosen_marble=marble))
    assert around(difference, view_of(scene).point(marble, 2), 40).sum() == difference.sum() > 500


def test_too_many_marks_are_left_out_rather_than_piled_up():
    scene = Scene(STAR, marks=tuple(mark(str(text), 2, 12) for text in range(500)))
    assert 12 <= len(check_geometry(scene)) <= MOST_MARKS
    assert changed(scene, Scene(STAR)).any()
