"""Pacing a backlog of tables, so that answers to commands and taps always go first."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.messages import MessageBuilder

_BACKLOG = 4
_BUSY_LOOP = 0.001
_LONGEST_WAIT = 0.25
"""So that boards slow down, but never stop."""


class Admission:
    def __init__(self, limiter: Limiter, boards: MessageBuilder, answers: MessageBuilder) -> None:
        self._limiter = limiter
        self._boards = boards
        self._answers = answers
        self._line = asyncio.Lock()
        self._waiting = 0

    @asynccontextmanager
    async def turn_to_read(self) -> AsyncIterator[None]:
        """A table is read only after its wait, so a late board skips to the newest turn."""
        self._waiting += 1
        try:
            async with self._line:
                await self._limiter.caught_up()
                await self._boards.caught_up()
                if self._waiting > _BACKLOG:
                    await self._wait_for_a_lull()
                yield
        finally:
            self._waiting -= 1

    async def _wait_for_a_lull(self) -> None:
        """Until no answer is being drawn, and the event loop has little else to do."""
        give_up_at = time.perf_counter() + _LONGEST_WAIT
        while (began := time.perf_counter()) < give_up_at:
            await asyncio.sleep(0)
            if time.perf_counter() - began < _BUSY_LOOP and not self._answers.queued:
                return
            await asyncio.sleep(5 * _BUSY_LOOP)
