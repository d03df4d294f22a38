"""Pacing requests under Discord's global limit, which discord.py only meets by being refused."""

import asyncio

from aiolimiter import AsyncLimiter


class Limiter:
    def __init__(self, per_second: float) -> None:
        # A small burst, so that no one second holds much more than its share.
        burst = max(per_second / 15, 1)
        self._allowance = AsyncLimiter(burst, burst / per_second)
        self._line = asyncio.Lock()

    async def slot(self) -> None:
        """Wait for leave to make one request, first come first served."""
        async with self._line:
            await self._allowance.acquire()

    async def caught_up(self) -> None:
        """Wait until every request now in line has gone."""
        async with self._line:
            pass
