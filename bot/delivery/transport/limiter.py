"""Pacing requests under Discord's global limit, and uploads under what the link can carry."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiolimiter import AsyncLimiter

_FEWEST_UPLOADS = 4
_SLOW_UPLOAD = 3


class Limiter:
    """discord.py only meets the global limit by being refused."""

    def __init__(self, per_second: float) -> None:
        # A small burst, so that no one second holds much more than its share.
        burst = max(per_second / 15, 1)
        self._allowance = AsyncLimiter(burst, burst / per_second)
        self._line = asyncio.Lock()

    async def slot(self) -> None:
        """Wait until one more request is allowed. Callers are served in order."""
        async with self._line:
            await self._allowance.acquire()

    async def caught_up(self) -> None:
        """Wait until every request now in line has gone."""
        async with self._line:
            pass


class Uploads:
    """How many go at once. Too many on a slow link would all time out, and crowd out acknowledgements.

    The number grows while it is the limit and uploads are quick, and halves at a slow one.
    """

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._room, self._under_way = _FEWEST_UPLOADS, 0
        self._line = asyncio.Lock()
        self._one_ended = asyncio.Event()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._line:
            while self._under_way >= self._room:
                self._one_ended.clear()
                await self._one_ended.wait()
            self._under_way += 1
        began = self._now()
        try:
            yield
        finally:
            if self._now() - began > _SLOW_UPLOAD:
                self._room = max(self._room // 2, _FEWEST_UPLOADS)
            elif self._line.locked():
                self._room += 1
            self._under_way -= 1
            self._one_ended.set()
