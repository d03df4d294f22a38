"""Drawing in worker processes, which are replaced if they hang or die.

A picture is hundreds of small numpy calls. On a thread each would queue for the interpreter behind the
event loop, which made drawing several times slower just when the bot was busiest.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any, TypeVar, cast

from pebble import ProcessPool

from bot.delivery.workers import drawing_worker
from engine.review import Request, Review, bounded_review
from rendering import Chart, Guide, Scene, Standings

log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

BOARD_SECONDS = 10
REPLAY_SECONDS = 120
REVIEW_SECONDS = 60
_ATTEMPTS = 2


class DrawingFailed(Exception):
    pass


class _Drawer:
    """One worker, started on first use. Callers take turns, so a time limit covers one picture."""

    def __init__(self, *, keep_worker: bool) -> None:
        self._keep_worker = keep_worker
        self._turn = threading.Lock()
        self._pool: ProcessPool | None = None
        self._picture: Future[Any] | None = None
        self._failures = 0
        """In a row."""

    def draw(self, function: Callable[[T], R], argument: T, seconds: float) -> R:
        with self._turn:
            try:
                for _ in range(_ATTEMPTS):
                    try:
                        return self._attempt(function, argument, seconds)
                    except CancelledError:
                        raise DrawingFailed("the bot is stopping") from None
                    except Exception as error:
                        failure, hung = error, isinstance(error, TimeoutError)
                    cause = f"gave no answer in {seconds:g} s" if hung else f"failed ({failure!r})"
                    self._failures += 1
                    level = logging.WARNING if self._failures <= _ATTEMPTS else logging.DEBUG
                    log.log(level, "The drawing process %s, so it is being replaced", cause)
                    self._end_worker()
                    if hung and not self._keep_worker:
                        break  # The worker was new, so another would be as slow.
                raise DrawingFailed(f"the drawing process {cause}") from failure
            finally:
                if not self._keep_worker:
                    self._end_worker()

    def _attempt(self, function: Callable[[T], R], argument: T, seconds: float) -> R:
        if self._pool is None:
            self._pool = ProcessPool(1, initializer=drawing_worker.prepare, context=drawing_worker.Context())
        self._picture = self._pool.schedule(function, [argument])
        # Pebble's own limit starts when a worker takes the task, which one that hung while idle never does.
        result = cast(R, self._picture.result(seconds))
        self._failures = 0
        return result

    def _end_worker(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    def stop(self) -> None:
        while not self._turn.acquire(timeout=0.05):
            if self._picture:
                self._picture.cancel()
        try:
            self._end_worker()
        finally:
            self._turn.release()


_boards = _Drawer(keep_worker=True)
# Replays are rare and large: their worker delays no board, and its memory is given back after each.
_replays = _Drawer(keep_worker=False)
_reviews = _Drawer(keep_worker=False)


def draw_board(scene: Scene | Guide | Chart | Standings) -> bytes:
    return _boards.draw(drawing_worker.draw_board, scene, BOARD_SECONDS)


def draw_replay(scenes: list[Scene]) -> bytes:
    return _replays.draw(drawing_worker.draw_replay, scenes, REPLAY_SECONDS)


def analyse(request: Request) -> Review | None:
    """No picture, but as much work for the interpreter as a replay."""
    return _reviews.draw(bounded_review, request, REVIEW_SECONDS)


def stop() -> None:
    """End the workers. Whoever is waiting for a picture gets DrawingFailed, and so can't hold up the exit."""
    _boards.stop()
    _replays.stop()
    _reviews.stop()
