"""Letting a backlog of tables in gradually, so that answers to interactions stay quick."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.limiter import Limiter
from bot.delivery.painter import Painter
from bot.delivery.pending import PendingAnswers

_STARTING_AT_ONCE = 7
_STARTING_LASTS = 0.2
"""A backlog is let in a few tables at a time. One that is waiting on Discord soon stops counting."""
_FEW_ANSWERS = 4
_WAIT_PER_ANSWER = 0.004
_LONGEST_WAIT = 0.08
"""Still admits tables as fast as Discord's own limit could serve them."""


class Admission:
    def __init__(self, limiter: Limiter, painter: Painter, answers: PendingAnswers) -> None:
        self._limiter = limiter
        self._painter = painter
        self._answers = answers
        self._starting = asyncio.Semaphore(_STARTING_AT_ONCE)

    @asynccontextmanager
    async def enter(self) -> AsyncIterator[None]:
        """Wait for room. When the processor is the limit, boards wait and skip."""
        async with self._limiter.admission():
            await self._painter.caught_up()
            if (answering := len(self._answers)) > _FEW_ANSWERS:
                await asyncio.sleep(min(answering * _WAIT_PER_ANSWER, _LONGEST_WAIT))
            await self._starting.acquire()
        loop = asyncio.get_running_loop()
        released = loop.create_future()
        released.add_done_callback(lambda _: self._starting.release())
        timer = loop.call_later(_STARTING_LASTS, released.cancel)
        try:
            yield
        finally:
            timer.cancel()
            released.cancel()
