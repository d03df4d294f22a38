"""Waiting for a picture, but never for so long that its message is held up."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

log = logging.getLogger(__name__)

PATIENCE = 4.0
"""Enough for the drawing process to start on a busy machine."""
_PATIENCE_WHILE_FAILING = 0.5


class PictureQueue:
    """While drawing fails, one picture at a time tries it again, and the others are given up at once."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._thread = ThreadPoolExecutor(1, name)
        self._last: asyncio.Future[bytes] | None = None
        self._awaited: set[asyncio.Task[object]] = set()
        self._is_failing = False

    def __len__(self) -> int:
        return len(self._awaited)

    async def draw(self, picture: Callable[[], bytes]) -> bytes | None:
        if self._is_failing and self._last and not self._last.done():
            return None
        patience = _PATIENCE_WHILE_FAILING if self._is_failing else PATIENCE
        drawing = self._last = asyncio.get_running_loop().run_in_executor(self._thread, picture)
        drawing.add_done_callback(self._note_outcome)
        waiting = asyncio.create_task(asyncio.wait([drawing], timeout=patience))
        self._awaited.add(waiting)
        waiting.add_done_callback(self._awaited.discard)
        await waiting
        if not drawing.done():
            self._note_failure(f"none was drawn in {patience:g} s")
            return None
        return None if drawing.exception() else drawing.result()

    def _note_outcome(self, drawing: asyncio.Future[bytes]) -> None:
        if drawing.cancelled():
            return
        if error := drawing.exception():
            self._note_failure(repr(error))
        elif self._is_failing:
            self._is_failing = False
            log.info("Pictures are back in %s", self._name)

    def _note_failure(self, cause: str) -> None:
        if not self._is_failing:
            self._is_failing = True
            log.warning("Sending %s as text, without pictures: %s", self._name, cause)

    async def caught_up(self) -> None:
        """Wait until everything asked for so far has been drawn or given up."""
        if self._awaited:
            await asyncio.wait(self._awaited)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
