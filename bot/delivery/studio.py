"""Drawing in a process of its own.

A picture is hundreds of small numpy calls. On a thread each would queue for the interpreter behind the
event loop, which made drawing several times slower just when the bot was busiest.
"""

import atexit
import contextlib
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading

import rendering
from bot import memory

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from bot.delivery.studio import serve; serve()"
_GIVE_BACK_EVERY = 200


class DrawingFailed(Exception):
    pass


class Studio:
    """Starts on first use and again after a crash. It ends with its input, so it never outlives the bot."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def draw(self, function: str, argument: object) -> bytes:
        """Call one of `rendering`'s functions, and wait."""
        with self._lock:
            for _ in range(2):
                if picture := self._attempt(function, argument):
                    return picture
                self.close()
        raise DrawingFailed(f"the drawing process died twice in {function}")

    def _attempt(self, function: str, argument: object) -> bytes | None:
        try:
            if self._process is None:
                command = [sys.executable, "-c", _PROGRAM, *sys.path]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            requests, answers = self._process.stdin, self._process.stdout
            assert requests and answers
            requests.write(pickle.dumps((function, argument)))
            requests.flush()
            return bytes(pickle.load(answers))
        except (OSError, EOFError, pickle.UnpicklingError):
            return None

    def close(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()


BOARDS = Studio()
atexit.register(BOARDS.close)


def draw_board(scene: rendering.Scene) -> bytes:
    return BOARDS.draw("draw_board", scene)


def draw_replay(scenes: list[rendering.Scene]) -> bytes:
    """In a second process, so that no board waits, and its memory is given back afterwards."""
    with contextlib.closing(Studio()) as studio:
        return studio.draw("draw_replay", scenes)


def serve() -> None:
    # Ctrl-C reaches the whole process group, and the bot may still have boards to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        for drawn in itertools.count(1):
            function, argument = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(pickle.dumps(getattr(rendering, function)(argument)))
            sys.stdout.buffer.flush()
            if drawn % _GIVE_BACK_EVERY == 0:
                memory.give_back()
    # Without the usual last flush, which would complain of the pipe that has just closed.
    os._exit(0)
