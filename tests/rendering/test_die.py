"""The die, the star holes and hops."""

from dataclasses import replace
from itertools import combinations

import pytest

from engine import CENTRE, DIE, Board, Kind, Marble, Move, Play, Rank, Rules, Shortcut
from rendering import Guide, Scene, draw_replay, guide, replay
from rendering.palette import DARK, GOLD, LIVERIES
from rendering.picture import view_of
from rendering.placing import place_marks
from rendering.stencils import between
from tests.rendering.scenes import GREEN, ORANGE, around, changed, inside, rgb, rolling, share_of

BOARDS = [Rules(board, game="dice", arm=arm) for board in Board for arm in (14, 20)]
CROSS = BOARDS[0]


def hopping(rules):
    """The scene after two hops and a step along the track, and that move."""
    before = rolling(rules, 3, rules.shape.corners[0])
    step = next(mark.step for mark in before.marks if mark.step.kind is Kind.HOP and mark.step.hops == 2)
    move = Move(ORANGE, DIE[2], Play(Rank.THREE, (step,)))
    return Scene(before.position.after([step]), last_move=move), step


@pytest.mark.parametrize("rules", BOARDS)
def test_the_die_shows_its_pips_in_the_rollers_colour(rules):
    for roll in range(1, 7):
        scene = replace(rolling(rules, roll), marks=())
        room, picture = view_of(scene).layout.last_card(0), rgb(scene)
        apart = room.height // 4 - 1
        spots = [(room.x + x * apart, room.y + y * apart) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        assert sum(share_of(around(picture, at, 1), DARK) == 1 for at in spots) == roll
        assert share_of(inside(picture, room), LIVERIES[ORANGE].body) > 0.25


def test_a_last_roll_and_a_pass_look_unlike_each_other_and_the_roll_to_play():
    moved, _ = hopping(CROSS)
    passed = replace(moved, last_move=Move(ORANGE, DIE[2], None))
    again = replace(moved, turn=ORANGE, roll=3)
    room = view_of(moved).layout.last_card(0)
    scenes = (moved, passed, again, replace(moved, last_move=Move(GREEN, DIE[2], None)))
    assert len({inside(rgb(scene), room).tobytes() for scene in scenes}) == 4


@pytest.mark.parametrize(
    ("rules", "starred"),
    [(CROSS, True), (BOARDS[-1], True), (Rules(shortcut=Shortcut.OFF, game="dice"), False), (Rules(), False)],
)
def test_stars_are_drawn_only_where_a_marble_can_hop(rules, starred):
    scene = Scene(rolling(rules, 2).position)
    picture, view = rgb(scene), view_of(scene)
    for hole in rules.shape.corners:
        at = view.point(Marble(ORANGE, 1), hole)
        assert (share_of(around(picture, at, 20), GOLD, 40) > 0.1) == starred


@pytest.mark.parametrize("rules", BOARDS)
def test_a_hop_is_a_bow_in_a_trail_in_a_mark_and_in_the_replay(rules):
    after, step = hopping(rules)
    view, bare = view_of(after), Scene(after.position)
    choosing = rolling(rules, 3, step.origin)
    marked = replace(choosing, marks=tuple(mark for mark in choosing.marks if mark.step == step))
    trail, mark = changed(after, bare), changed(marked, replace(marked, marks=()))
    flight = replay._routes(after, [step])[step.marble]
    assert len(view.hops(step)) == 2
    for bow in view.hops(step):
        for drawn in (trail, mark):
            assert around(drawn, bow[len(bow) // 2], 1).all()
            assert not around(drawn, between(bow[0], bow[-1]), 1).any()
        assert len(set(bow) & set(flight)) > 3
    assert flight[-1] == view.point(step.marble, step.target)


@pytest.mark.parametrize("rules", BOARDS)
def test_every_play_of_a_roll_has_its_tag(rules):
    for roll in range(1, 7):
        scene = rolling(rules, roll, rules.shape.corners[0], CENTRE, rules.shape.corners[-1] - 2)
        assert len(place_marks(view_of(scene), scene)) == len(scene.marks) > 0


@pytest.mark.parametrize(
    "rules", [Rules(b, True, game="dice", arm=a) for b in Board for a in (14, 16, 18, 20)]
)
def test_no_number_of_the_guide_hides_another(rules):
    lesson = Guide(rules, (), "start", "lap", "hit", "home", "partner", star="star")
    spots = [at for _, at in guide._stages(lesson, view_of(rolling(rules, 2)))]
    apart = (max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(spots, 2))
    assert len(spots) == 6 and min(apart) * guide._SCALE >= 2 * guide._BADGE


def test_a_dice_game_has_a_replay():
    after, step = hopping(CROSS)
    assert draw_replay([Scene(rolling(CROSS, 3, step.origin).position), after]).startswith(b"GIF")
