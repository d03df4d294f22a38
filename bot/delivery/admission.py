"""Letting a backlog of tables in no faster than they can be served."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.delivery.limiter import Limiter
from bot.delivery.messages import MessageBuilder


class Admission:
    def __init__(self, limiter: Limiter, builder: MessageBuilder) -> None:
        self._limiter = limiter
        self._builder = builder
        self._line = asyncio.Lock()

    @asynccontextmanager
    async def turn_to_read(self) -> AsyncIterator[None]:
        """A table is read only after its wait, so a late board skips to the newest turn."""
        async with self._line:
            await self._limiter.caught_up()
            await self._builder.caught_up()
            yield
