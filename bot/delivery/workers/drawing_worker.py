"""A drawing process: how it starts, draws and ends. Every worker imports this, so keep its imports few."""

import itertools
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType

import rendering
from bot import memory

_RELEASE_MEMORY_EVERY = 200
_boards_drawn = itertools.count(1)
_starting = threading.Lock()


class _Process(SpawnProcess):
    def start(self) -> None:
        with _starting:
            # A spawned process would first import the main script, and with it the whole program.
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            if sys.platform != "win32":
                # Inherited, so that Ctrl-C is quiet even before the worker has begun to ignore it.
                blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main
                if sys.platform != "win32":
                    signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def terminate(self) -> None:
        """A worker has nothing to save, and a hung one would not act on a polite request."""
        self.kill()


class Context(SpawnContext):
    Process = _Process


def _end_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)


def prepare() -> None:
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    if sys.platform != "win32":
        # A suspended process runs no thread, but the system hangs up on it when its group is orphaned.
        os.setpgid(0, 0)


def draw_board(scene: rendering.Scene | rendering.Guide | rendering.Chart | rendering.Standings) -> bytes:
    if next(_boards_drawn) % _RELEASE_MEMORY_EVERY == 0:
        memory.release_free_memory()
    return rendering.draw_as_sent(scene)


def draw_replay(scenes: list[rendering.Scene]) -> bytes:
    return rendering.draw_replay(scenes)
