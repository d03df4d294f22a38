import logging

import pytest

from tests.bot.rig import Rig


@pytest.fixture
def no_logged_errors(caplog):
    """The bot answers politely when a handler fails, so a failure shows only in the log."""
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])


@pytest.fixture
async def rig(tmp_path, no_logged_errors):
    async with Rig(tmp_path / "bot.db") as running:
        yield running
