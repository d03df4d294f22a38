"""A failure shows the broken promise, the last steps, and the command that replays them."""

import pytest

from tests.walk.walk import walk


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 6))])
async def test_whatever_people_do_the_promises_are_kept(seed, tmp_path):
    await walk(seed, tmp_path)
