"""Finding out whether someone is still in a server, without spending a request where that can be avoided."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot import internals
from bot.delivery.transport import faults
from bot.delivery.transport.rest import Rest
from bot.tables.core.clock import HOUR, MINUTE, Clock

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100
ASKS_A_MINUTE = 90
"""For each shard. Discord cuts off a gateway connection that sends more than 120 events a minute."""
_PATIENCE = 0.5


@dataclass
class Found:
    """Someone in neither collection is someone about whom Discord said nothing."""

    members: dict[int, discord.Member] = field(default_factory=dict)
    departed: set[int] = field(default_factory=set)
    unreachable: bool = False


class Members:
    """Asks the gateway first: it has an allowance of its own, and needs no intent to look up by id."""

    def __init__(self, client: discord.Client, rest: Rest, clock: Clock) -> None:
        self._client = client
        self._rest = rest
        self._clock = clock
        self._asked_at: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=ASKS_A_MINUTE))
        self._left_alone_until: dict[int, float] = {}

    async def is_member(self, server_id: int, user_id: int) -> bool | None:
        """False only on Discord's word, and None if it can't be reached."""
        found = await self.find(server_id, [user_id])
        return None if found.unreachable else user_id not in found.departed

    async def find(self, server_id: int, user_ids: Sequence[int], *, most_requests: int = 6) -> Found:
        guild = self._client.get_guild(server_id)
        found = Found({each.id: each for each in await self._ask_gateway(guild, user_ids)})
        missing = [each for each in user_ids if each not in found.members]
        if found.members:
            found.departed.update(missing)
            return found
        # discord.py also reports nobody when a shard reconnects, so an empty answer proves nothing.
        for user_id in missing[:most_requests]:
            try:
                payload = await self._rest.member(server_id, user_id)
            except faults.FAULTS as fault:
                log.warning("server %d: couldn't check a member: %s", server_id, faults.describe(fault))
                found.unreachable = not faults.is_refusal(fault)
                break
            if payload is None:
                found.departed.add(user_id)
            elif guild:
                found.members[user_id] = internals.member_from(guild, payload)
        return found

    async def _ask_gateway(
        self, guild: discord.Guild | None, user_ids: Sequence[int]
    ) -> list[discord.Member]:
        if guild is None or guild.unavailable or not user_ids or not self._take_allowance(guild.shard_id):
            return []
        try:
            async with asyncio.timeout(_PATIENCE):
                return await guild.query_members(user_ids=list(user_ids), limit=MOST_AT_ONCE, cache=False)
        except (*faults.FAULTS, discord.ConnectionClosed):
            # A player waited for nothing, and discord.py keeps every unanswered query.
            self._left_alone_until[guild.shard_id] = self._clock.now() + HOUR
            return []

    def _take_allowance(self, shard_id: int) -> bool:
        now, asked_at = self._clock.now(), self._asked_at[shard_id]
        is_spent = len(asked_at) == ASKS_A_MINUTE and now - asked_at[0] < MINUTE
        if is_spent or now < self._left_alone_until.get(shard_id, 0):
            return False
        asked_at.append(now)
        return True
