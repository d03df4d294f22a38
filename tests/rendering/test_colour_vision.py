"""`python -m tests.rendering.test_colour_vision` prints the figures that these tests bound."""

import io
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from engine import Board, Colour, Position, Rules
from rendering import Scene, draw_as_sent
from rendering.marbles import pattern, silhouette
from rendering.palette import DARK, LIVERIES, MAPLE, PAPER, RED, WHITE, mixed
from rendering.picture import view_of
from tests.rendering.scenes import around

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(ink, vision):
    """As linear RGB."""
    value = np.asarray(ink) / 255
    linear = np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)
    return np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)


def lab(ink, vision):
    xyz = TO_XYZ @ seen(ink, vision) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(first, second, vision):
    low, high = sorted(TO_XYZ[1] @ seen(ink, vision) for ink in (first, second))
    return (high + 0.05) / (low + 0.05)


@cache
def marbles_as_sent(bold):
    """Each colour's median ink in the JPEG of the star, whose marbles are the smaller."""
    position = Position(Rules(Board.STAR), tuple((14 * colour + 2,) for colour in Colour))
    scene = Scene(position, bold=bold)
    picture = np.asarray(Image.open(io.BytesIO(draw_as_sent(scene))))
    return {
        marble.colour: np.median(around(picture, point, 13), axis=(0, 1))
        for marble, point in view_of(scene).marble_points(position)
    }


def closest_marbles(vision, bold=False):
    inks = marbles_as_sent(bold)
    return min(
        (np.linalg.norm(lab(inks[a], vision) - lab(inks[b], vision)), a.label, b.label)
        for a, b in combinations(Colour, 2)
    )


def faintest_number(vision):
    return min(contrast(livery.body, livery.number, vision) for livery in LIVERIES.values())


def faintest_outline(vision):
    return min(contrast(mixed(livery.body, DARK, 0.8), MAPLE, vision) for livery in LIVERIES.values())


@pytest.mark.parametrize("vision", VISIONS)
def test_marbles_numbers_and_marks_stand_out(vision):
    assert min(closest_marbles(vision, bold)[0] for bold in (False, True)) >= 20
    assert faintest_number(vision) >= 4
    assert faintest_outline(vision) >= 7
    assert min(contrast(WHITE, RED, vision), contrast(PAPER, DARK, vision)) >= 4


@pytest.mark.parametrize(("drawn", "least"), [(silhouette, 0.05), (pattern, 0.5)], ids=["bold", "glass"])
def test_each_colour_has_its_own_shape_and_pattern(drawn, least):
    def covered(colour):
        picture = Image.new("RGB", (80, 80))
        drawn(colour, 23).paint(picture, WHITE, (40, 40))
        return np.asarray(picture)[..., 0] > 127

    for a, b in combinations(map(covered, Colour), 2):
        assert (a ^ b).sum() > least * (a | b).sum()


if __name__ == "__main__":
    for vision in VISIONS:
        distance, first, second = closest_marbles(vision)
        print(
            f"{vision}: {first} and {second} {distance:.0f} apart, "
            f"numbers {faintest_number(vision):.1f}:1, outlines {faintest_outline(vision):.1f}:1"
        )
