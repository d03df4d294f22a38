"""Compares pictures with the stored ones. `python -m tests.rendering.test_golden` stores them again."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from rendering import draw_as_sent
from tests.rendering.scenes import GOLDEN, rgb

FOLDER = Path(__file__).parent / "golden"


def matches(picture, name):
    """Compared in blocks of 6 px, which forgives another FreeType's edges but not another digit."""
    stored = Image.open(FOLDER / f"{name}.jpg").convert("RGB")
    ours, theirs = (
        np.asarray(image.reduce(6), int) for image in (Image.fromarray(picture.astype(np.uint8)), stored)
    )
    return ours.shape == theirs.shape and np.abs(ours - theirs).max() <= 48


@pytest.mark.parametrize("name", GOLDEN)
def test_picture_is_as_stored(name):
    assert matches(rgb(GOLDEN[name]), name)


@pytest.mark.parametrize("yellow", [(-1, 10, 45, 50), (-1, 45, 9, 50)], ids=["one hole on", "renumbered"])
def test_the_tolerance_notices_a_marble(yellow):
    scene = GOLDEN["cross_hit"]
    position = scene.position._replace(marbles=(*scene.position.marbles[:3], yellow))
    assert not matches(rgb(replace(scene, position=position)), "cross_hit")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, scene in GOLDEN.items():
        (FOLDER / f"{name}.jpg").write_bytes(draw_as_sent(scene))
