import io
import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

from benchmarks.drawing import random_game
from engine import Board, Rules
from rendering import REPLAY_FILENAME, draw_replay, replay
from tests.rendering.scenes import rgb


@pytest.fixture(scope="module", params=Board)
def scenes(request):
    board = request.param
    rules = Rules(board, teams=True)
    return [scene for scene, _ in islice(random_game(rules, board.colours, random.Random(2)), 60)]


def frames_of(gif):
    image = Image.open(io.BytesIO(gif))
    assert REPLAY_FILENAME.endswith(image.format.lower())
    assert image.info["loop"] == 0
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]


def shows(frame, scene):
    expected = np.asarray(Image.fromarray(rgb(replace(scene, turn=None))).reduce(2), int)
    return np.abs(np.asarray(frame, int) - expected).max() <= 60


def test_each_move_is_a_frame_and_the_last_is_held(scenes):
    moves = [scenes[0], *(scene for scene in scenes[1:-1] if scene.last_move.play), scenes[-1]]
    frames = frames_of(draw_replay(scenes))
    assert len(frames) == len(moves) < len(scenes)
    for index in range(0, len(moves), 10):
        assert shows(frames[index][0], moves[index])
        assert not shows(frames[index][0], moves[index - 1])
    assert shows(frames[-1][0], scenes[-1])
    assert frames[-1][1] > 4 * max(duration for _, duration in frames[:-1])


def test_a_long_game_is_thinned(scenes, monkeypatch):
    monkeypatch.setattr(replay, "MAX_FRAMES", 12)
    frames = frames_of(draw_replay(scenes * 50))
    assert len(frames) == 12
    assert shows(frames[-1][0], scenes[-1])


def test_frames_are_dropped_to_stay_within_the_size_limit(scenes, monkeypatch):
    limit = 650_000
    assert replay.MAX_BYTES < 8_000_000
    jumpy = random.Random(1).choices(scenes, k=30)
    in_full = frames_of(draw_replay(jumpy))
    monkeypatch.setattr(replay, "MAX_BYTES", limit)
    gif = draw_replay(jumpy)
    frames = frames_of(gif)
    assert len(gif) <= limit
    assert 2 < len(frames) < len(in_full)
    assert shows(frames[-1][0], jumpy[-1])


def test_one_scene_is_enough_and_none_is_refused(scenes):
    assert shows(frames_of(draw_replay(scenes[:1]))[-1][0], scenes[0])
    with pytest.raises(ValueError, match="at least one scene"):
        draw_replay([])
