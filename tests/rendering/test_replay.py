import io
import random
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

from benchmarks.drawing import long_game
from benchmarks.turns import random_game
from engine import Board, Rank, Rules
from rendering import REPLAY_FILENAME, Scene, draw_replay, replay
from rendering.palette import GOLD, LIVERIES
from rendering.picture import view_of
from tests.rendering.scenes import CROSS, GREEN, ORANGE, after_play, around, share_of


@pytest.fixture(scope="module", params=Board)
def scenes(request):
    board = request.param
    rules = Rules(board, teams=True)
    return [scene for scene, _ in islice(random_game(rules, board.colours, random.Random(2)), 40)]


def frames_of(gif):
    image = Image.open(io.BytesIO(gif))
    assert REPLAY_FILENAME.endswith(image.format.lower())
    assert image.info["loop"] == 0
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def shows(frame, scene):
    """Whether every marble is where the scene has it."""
    drawn, expected = np.asarray(frame, int), np.asarray(replay.still(scene), int)
    middles = [(x // 2, y // 2) for _, (x, y) in view_of(scene).marble_points(scene.position)]
    return all(abs(around(drawn, at, 6) - around(expected, at, 6)).mean() < 15 for at in middles)


def test_each_move_comes_to_rest_and_the_last_is_held(scenes):
    moves = [scene for scene in scenes[1:] if scene.last_move.play]
    frames = frames_of(draw_replay(scenes))
    travelling = min(duration for _, duration in frames)
    rests = [frame for frame, duration in frames[1:-1] if duration > travelling]
    assert len(rests) == len(moves) < len(scenes)
    for index in range(1, len(moves), 4):
        assert shows(rests[index], moves[index])
        assert not shows(rests[index], moves[index - 1])
    assert shows(frames[-1][0], scenes[-1])
    assert frames[-1][1] > 4 * max(duration for _, duration in frames[:-1])


def test_a_marble_travels_along_its_path():
    after = after_play(CROSS, ORANGE, Rank.QUEEN, lambda play: play.steps[0].origin == 2)
    route = view_of(after).route(after.last_move.play.steps[0])
    visited = [
        hole
        for frame, _ in frames_of(draw_replay([Scene(CROSS), after]))[1:-2]
        for hole, (x, y) in enumerate(route[:-1])
        if share_of(around(np.asarray(frame, int), (x // 2, y // 2), 7), LIVERIES[ORANGE].body, 45) > 0.2
    ]
    assert visited == [2, 4, 6, 8, 10]


def test_a_won_game_ends_on_the_banner():
    last, _ = frames_of(draw_replay([Scene(CROSS), Scene(CROSS, winners=(GREEN,))]))[-1]
    assert share_of(np.asarray(last, int)[175:215], GOLD, 20) > 0.4


def test_a_long_game_shows_several_moves_at_once(scenes, monkeypatch):
    monkeypatch.setattr(replay, "MAX_BEATS", 4)
    frames = frames_of(draw_replay(scenes))
    assert len(frames) == 1 + 4 * 6 + 1
    assert shows(frames[-2][0], scenes[-1])


def test_frames_are_dropped_to_stay_within_the_size_limit(scenes, monkeypatch):
    limit = 480_000
    in_full = frames_of(draw_replay(scenes))
    monkeypatch.setattr(replay, "MAX_BYTES", limit)
    gif = draw_replay(scenes)
    frames = frames_of(gif)
    assert len(gif) <= limit
    assert 2 < len(frames) < len(in_full)
    assert shows(frames[-1][0], scenes[-1])


@pytest.mark.slow
def test_three_thousand_turns_of_six_players_fit():
    assert len(draw_replay(long_game())) <= replay.MAX_BYTES < 8_000_000


def test_one_scene_is_enough_and_none_is_refused(scenes):
    assert shows(frames_of(draw_replay(scenes[:1]))[-1][0], scenes[0])
    with pytest.raises(ValueError, match="at least one scene"):
        draw_replay([])
