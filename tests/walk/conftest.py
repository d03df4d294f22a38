import pytest

from tests.walk.stage import staged


@pytest.fixture
async def stage(tmp_path):
    async with staged(0, tmp_path) as running:
        yield running
