"""The drawing processes: hanging, dying, and ending with the bot."""

import asyncio
import os
import signal
import subprocess
import sys
import time
import weakref
from contextlib import suppress

import psutil
import pytest

import rendering
from bot.delivery.transport.messages import attachment
from bot.delivery.workers import drawing
from engine.notation import read_position
from tests.bot.cli.test_referee_cli import GOOD
from tests.loopback.process import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

SCENE = rendering.Scene(*read_position(GOOD))
LONG_REPLAY = [SCENE] * 5000


def workers(pid=None):
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            if "spawn_main" in " ".join(child.cmdline()):
                found.append(child)
    return found


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def fresh():
    drawing.stop()
    yield
    drawing.stop()
    assert not workers()


@pytest.mark.parametrize(("harm", "cause"), [("suspend", "gave no answer in 3 s"), ("kill", "failed")])
@pytest.mark.slow
def test_an_idle_worker_that_hangs_or_dies_is_replaced(fresh, monkeypatch, caplog, harm, cause):
    drawing.draw_board(SCENE)
    (worker,) = workers()
    drawing.draw_board(SCENE)
    assert workers() == [worker]
    monkeypatch.setattr(drawing, "BOARD_SECONDS", 3)
    getattr(worker, harm)()
    assert drawing.draw_board(SCENE) == rendering.draw_as_sent(SCENE)
    assert cause in caplog.text
    assert is_gone(worker)


def test_a_task_that_hangs_every_worker_fails_and_the_next_is_drawn(fresh, caplog):
    with pytest.raises(drawing.DrawingFailed, match="gave no answer"):
        drawing._boards.draw(time.sleep, 600, seconds=1)
    assert caplog.text.count("being replaced") == 2
    assert drawing.draw_board(SCENE) == rendering.draw_as_sent(SCENE)


def test_a_replay_leaves_no_worker(fresh):
    assert drawing.draw_replay([SCENE]) == rendering.draw_replay([SCENE])
    assert not workers()


async def test_a_hung_replay_delays_neither_a_board_nor_stopping(fresh):
    replay = asyncio.create_task(asyncio.to_thread(drawing.draw_replay, LONG_REPLAY))
    (worker,) = await until(workers)
    worker.suspend()
    assert drawing.draw_board(SCENE) == rendering.draw_as_sent(SCENE)
    assert not replay.done()
    drawing.stop()
    with pytest.raises(drawing.DrawingFailed, match="stopping"):
        await replay


@pytest.mark.slow
def test_a_worker_does_not_run_the_main_script_again(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from tests.bot.delivery.test_drawing import SCENE, drawing\nprint('ran')\ndrawing.draw_board(SCENE)"
    )
    path = {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, env=os.environ | path, timeout=60
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "ran\n", "")


@pytest.mark.parametrize("suspended", [False, True])
async def test_boards_go_on_after_a_death_and_no_process_outlives_the_bot(bot, party, suspended):
    workers(bot.process.pid)[0].kill()
    await party.play(2)
    await until(lambda: party.caught_up(2))
    assert "being replaced" in bot.log
    children = psutil.Process(bot.process.pid).children()
    (worker,) = workers(bot.process.pid)
    try:
        if suspended:
            worker.suspend()
            await until(lambda: worker.status() == psutil.STATUS_STOPPED)
        await bot.kill()
        await until(lambda: all(map(is_gone, children)))
    finally:
        with suppress(psutil.NoSuchProcess):
            worker.kill()


async def test_sigterm_does_not_wait_out_a_hung_worker(bot, party):
    (worker,) = workers(bot.process.pid)
    worker.suspend()
    user_id, hand = party.offer()
    await party.send_tap(user_id, hand, party.choose(hand))
    await until(lambda: bot.table(party.table_id).turns_played)
    assert await bot.stop() == 0
    assert "gave no answer" not in bot.log
    assert is_gone(worker)


async def test_ctrl_c_is_quiet_even_for_a_worker_that_is_starting(fresh, caplog, capfd):
    board = asyncio.create_task(asyncio.to_thread(drawing.draw_board, SCENE))
    (worker,) = await until(workers)
    while not board.done():
        worker.send_signal(signal.SIGINT)
        await asyncio.sleep(0.005)
    assert await board == rendering.draw_as_sent(SCENE)
    assert (caplog.text, capfd.readouterr().err) == ("", "")


def test_a_sent_picture_is_freed_without_the_garbage_collector():
    file = attachment(b"picture", "board.jpg", "")
    buffer = weakref.ref(file.fp)
    file.close()
    del file
    assert buffer() is None
