"""Finding out whether someone is still in a server, without spending a request where that can be avoided."""

import asyncio
from collections import defaultdict, deque

import discord

from bot.delivery import faults
from bot.delivery.rest import Rest
from bot.tables.clock import HOUR, MINUTE, Clock

ASKS_A_MINUTE = 90
"""For each shard. Discord cuts off a gateway connection that sends more than 120 events a minute."""
_PATIENCE = 0.5


class Members:
    """Asks the gateway first: it has an allowance of its own, and needs no intent to look up one id."""

    def __init__(self, client: discord.Client, rest: Rest, clock: Clock) -> None:
        self._client = client
        self._rest = rest
        self._clock = clock
        self._asked_at: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=ASKS_A_MINUTE))
        self._left_alone_until: dict[int, float] = {}

    async def is_member(self, server_id: int, user_id: int) -> bool:
        # discord.py also reports nobody when a shard reconnects, so only REST's "no" costs a seat.
        return await self._gateway_finds(server_id, user_id) or await self._rest.is_member(server_id, user_id)

    async def _gateway_finds(self, server_id: int, user_id: int) -> bool:
        guild = self._client.get_guild(server_id)
        if guild is None or guild.unavailable or not self._take_allowance(guild.shard_id):
            return False
        try:
            async with asyncio.timeout(_PATIENCE):
                return bool(await guild.query_members(user_ids=[user_id], cache=False))
        except (*faults.FAULTS, discord.ConnectionClosed):
            # A player waited for nothing, and discord.py keeps every unanswered query.
            self._left_alone_until[guild.shard_id] = self._clock.now() + HOUR
            return False

    def _take_allowance(self, shard_id: int) -> bool:
        now, asked_at = self._clock.now(), self._asked_at[shard_id]
        is_spent = len(asked_at) == ASKS_A_MINUTE and now - asked_at[0] < MINUTE
        if is_spent or now < self._left_alone_until.get(shard_id, 0):
            return False
        asked_at.append(now)
        return True
