"""Pacing requests under Discord's global limit, which discord.py only meets by being refused."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

BURST = 3


class _Pacer:
    """Hands out evenly spaced slots, allowing a small burst after a quiet spell."""

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._busy_until = -1.0

    def backlog(self) -> float:
        return self._busy_until - asyncio.get_running_loop().time() - (BURST - 1) * self._interval

    def reserve(self) -> float:
        """Take the next slot; returns how long to wait for it."""
        wait = self.backlog()
        self._busy_until = max(self._busy_until, asyncio.get_running_loop().time()) + self._interval
        return wait


class Limiter:
    def __init__(self, per_second: float) -> None:
        self._requests = _Pacer(per_second)
        self._admissions = _Pacer(per_second)
        self._line = asyncio.Lock()

    @asynccontextmanager
    async def admission(self) -> AsyncIterator[None]:
        """Wait in line, first come first served, until there is room to deliver to one more table.

        A table waits here before it is read, so after a long wait it sends its newest state.
        """
        async with self._line:
            while (wait := self._requests.backlog()) > 0.001:  # noqa: ASYNC110 (a known time, not an event)
                await asyncio.sleep(wait)
            await _pause(self._admissions.reserve())
            yield

    async def slot(self) -> None:
        """Wait for leave to make one request."""
        await _pause(self._requests.reserve())


async def _pause(seconds: float) -> None:
    if seconds > 0.001:
        await asyncio.sleep(seconds)
