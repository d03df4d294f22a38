import random
from dataclasses import replace
from itertools import combinations, islice

import pytest
from rendering.tags import placed_tags

from benchmarks.drawing import marks_for, random_game
from engine import HOUSE_RULES, Board, Kind, Rank, Rules, Shortcut, Step
from rendering import Mark, Scene
from rendering.layout import LAYOUTS, View
from rendering.palette import RED, VIOLET
from rendering.picture import compose
from tests.rendering.scenes import CROSS, ORANGE, STAR, around, choosing, rgb, share_of


def view_of(scene):
    return View(LAYOUTS[scene.position.rules.board], scene.viewer or ORANGE)


def mark(text, number, target, harmful=False):
    return Mark(Step(Kind.FORWARD, ORANGE, number, 0, (target,)), text, harmful)


@pytest.fixture(scope="module", params=Board)
def marked_scenes(request):
    board = request.param
    rules = Rules(board, True, Shortcut.EXACT, house=frozenset(HOUSE_RULES) - {"quick"})
    scenes = [
        replace(scene, viewer=game.turn, marks=marks_for(game.turn_view.plays))
        for scene, game in islice(random_game(rules, board.colours, random.Random(5)), 250)
    ]
    assert max(len(scene.marks) for scene in scenes) == 24
    return scenes


def test_tags_claim_every_play_and_no_other(marked_scenes):
    for scene in marked_scenes:
        view = view_of(scene)
        claimed = {
            (tag.hole, text, marble, tag.harmful)
            for tag, _ in placed_tags(view, scene)
            for text in tag.texts
            for marble in tag.marbles
        }
        assert claimed == {
            (view.point(m.step.marble, m.step.target), m.text, m.step.marble, m.harmful) for m in scene.marks
        }


def test_tags_stay_in_the_picture_and_off_each_other(marked_scenes):
    for scene in marked_scenes:
        view = view_of(scene)
        boxes = [(*middle, *tag.size) for tag, middle in placed_tags(view, scene)]
        for x, y, width, height in boxes:
            assert width / 2 <= x <= view.layout.width - width / 2
            assert height / 2 <= y <= view.layout.height - height / 2
        # Rounded corners may interlock.
        for (x1, y1, w1, h1), (x2, y2, w2, h2) in combinations(boxes, 2):
            assert abs(x1 - x2) >= (w1 + w2) / 2 - 17 or abs(y1 - y2) >= (h1 + h2) / 2 - 17


def test_no_marble_loses_its_number_to_a_mark(marked_scenes):
    for scene in sorted(marked_scenes, key=lambda scene: -len(scene.marks))[:50]:
        changed = compose(scene) != compose(replace(scene, marks=()))
        for _, point in view_of(scene).marble_points(scene.position):
            assert not around(changed, point, 12).any()


def test_a_card_is_written_in_its_empty_hole_and_rings_a_marble_that_it_hits():
    scene = choosing(CROSS, ORANGE, [Rank.TEN])
    picture = rgb(scene)
    assert {m.step.hit is None for m in scene.marks} == {True, False}
    for m in scene.marks:
        hole = view_of(scene).point(m.step.marble, m.step.target)
        assert (share_of(around(picture, hole, 12), VIOLET) > 0.15) == (m.step.hit is None)
        assert share_of(around(picture, hole, 42), VIOLET) > 0.15


def test_text_and_marble_both_show():
    texts = [rank.symbol for rank in Rank if rank is not Rank.JOKER] + ["+3", "−4", "+12", "⇄", "★"]
    marks = [mark(text, number, 12) for text in texts for number in (2, 3)]
    assert len({compose(Scene(STAR, marks=(m,))).tobytes() for m in marks}) == len(marks)


def test_a_harmful_mark_differs_in_more_than_colour():
    scene = Scene(CROSS, marks=(mark("7", 2, 12, harmful=True),))
    ((tag, _),) = placed_tags(view_of(scene), scene)
    picture = rgb(scene)
    assert tag.label == "! 7"
    assert share_of(picture, VIOLET) == 0 < share_of(around(picture, tag.hole, 34), RED)


def test_a_hole_can_take_two_dozen_marks():
    marks = tuple(mark(str(text), number, 12) for text in range(2, 8) for number in range(1, 5))
    scene = Scene(STAR, marks=marks)
    tags = placed_tags(view_of(scene), scene)
    assert sum(len(tag.texts) * len(tag.marbles) for tag, _ in tags) == 24
    assert share_of(rgb(scene), VIOLET) > 0.01
