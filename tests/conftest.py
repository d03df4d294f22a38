import logging
import signal

import pytest

from tests.bot.rig import Rig, faces
from tests.loopback.people import Party
from tests.loopback.process import BotProcess, until
from tests.loopback.server import TOKEN, Discord


def pytest_collection_modifyitems(items):
    """The longest tests go first, so that one of them is not left running alone at the end."""
    items.sort(key=lambda each: each.path.name not in ("test_upgrade.py", "test_walk.py"))


@pytest.fixture(autouse=True, scope="session")
def children_hear_ctrl_c():
    """A job in the background ignores it, and so would the processes that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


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


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server
    assert not server.violations


@pytest.fixture
async def bot(discord, tmp_path):
    """The real process, not yet started."""
    process = BotProcess(discord, tmp_path)
    yield process
    await process.kill()
    if process.process:
        assert "Traceback" not in process.log
        assert TOKEN not in process.log
        assert not faces(process.log)


@pytest.fixture
async def party(discord, bot):
    """Two people in a dealt game, hosted by the real process."""
    people = Party(discord, discord.add_guild())
    await bot.start()
    await people.open()
    await until(lambda: people.caught_up(0))
    return people
