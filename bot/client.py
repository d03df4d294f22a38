"""The discord.py client: it turns Discord's events into calls on the app."""

import asyncio
import logging
import random
from collections.abc import Awaitable

import discord

from bot import internals
from bot.app import App, logged_failures
from bot.delivery.transport import faults
from bot.handlers import buttons, registration
from bot.permissions import invite_link
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.tables.runtime import upkeep
from data.errors import StorageError
from data.store import Store

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
_TICKS_A_HEARTBEAT = 20
_MAY_GIVE_PERMISSIONS = (
    "GUILD_CREATE",
    "GUILD_UPDATE",
    "GUILD_MEMBER_UPDATE",  # With these intents, only ever the bot's own.
    "GUILD_ROLE_DELETE",
    "THREAD_CREATE",
    "THREAD_LIST_SYNC",
    "THREAD_MEMBER_UPDATE",
    "THREAD_MEMBERS_UPDATE",
)
"""Besides the updates of channels, roles and threads, which have handlers below."""


def login_delay(total: int, remaining: int, reset_after: float) -> float:
    """Spread the day's last logins out, since Discord resets the token of a bot that uses them all."""
    return 0 if remaining > total // 2 else reset_after / max(remaining - total // 100, 1)


class AggravationBot(discord.AutoShardedClient):
    def __init__(
        self,
        store: Store,
        settings: Settings,
        *,
        clock: Clock | None = None,
        rng: random.Random | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=faults.LONGEST_SLEEP,
            http_trace=faults.rate_limit_watch(),
        )
        clock = clock or Clock(lambda: discord.utils.utcnow().timestamp())
        self.app = App(self, store, settings, clock, rng or random.SystemRandom())
        self.tree = registration.build_tree(self)
        self._uses_stand_in = settings.api_url is not None
        self._connected: set[int] = set()
        self._heard_on: float | None = None
        self._ready_shards: set[int] = set()
        self._matched_shards: set[int] = set()
        """The shards whose servers have been compared with the stored ones since their session began."""
        self._ticker = internals.SteadyLoop(self._tick_and_beat, TICK_SECONDS)
        internals.drop_servers_left_between_sessions(self)
        internals.on_server_events(self, _MAY_GIVE_PERMISSIONS, self.app.retry)

    async def setup_hook(self) -> None:
        await self.app.start()
        if await registration.register(self.tree):
            log.info("Commands registered.")
        log.info("Invite the bot to a server with: %s", invite_link(self.application_id or 0))
        self._ticker.start()

    async def launch_shards(self) -> None:
        self.shard_count, limit = await internals.find_gateway(self)
        if delay := login_delay(limit["total"], limit["remaining"], limit["reset_after"] / 1000):
            log.warning(
                "Only %d logins are left today, so waiting %.0f s before this one", limit["remaining"], delay
            )
            await asyncio.sleep(delay)
        await super().launch_shards()

    async def close(self) -> None:
        self._ticker.cancel()
        await self.app.stop()
        await super().close()

    async def _tick_and_beat(self) -> None:
        with logged_failures():
            await self._tick()
        if self._ticker.current_loop % _TICKS_A_HEARTBEAT == 0:
            await self.app.beat(self._heard_on)

    async def _tick(self) -> None:
        silences = [internals.gateway_silence(self, shard_id) for shard_id in self._connected]
        # While a shard is down its players can't play, so the clock stands still.
        if len(silences) != self.shard_count or any(is_dead for _, is_dead in silences):
            self.app.stand_still()
            return
        self._heard_on = self.app.clock.wall() - max(seconds for seconds, _ in silences)
        if not self.app.store.failing:
            await self._match_servers()
        await self.app.tick(may_purge=len(self._matched_shards) == self.shard_count)

    async def _match_servers(self) -> None:
        """Catch up with whatever happened while a shard had no session."""
        if shards := self._ready_shards - self._matched_shards:
            await upkeep.match_servers(
                self.app.tables,
                {guild.id for guild in self.guilds},
                lambda server_id: self._shard_of(server_id) in shards,
            )
            await upkeep.match_allowed_channels(self.app.tables, self._channels_of)
            self._matched_shards |= shards & self._ready_shards

    def _shard_of(self, server_id: int) -> int:
        return (server_id >> 22) % (self.shard_count or 1)

    def _channels_of(self, server_id: int) -> set[int] | None:
        guild = self.get_guild(server_id)
        return {channel.id for channel in guild.channels} if guild and not guild.unavailable else None

    async def on_shard_connect(self, shard_id: int) -> None:
        if self._uses_stand_in:
            internals.resume_at_default_gateway(self, shard_id)
        self._ready_shards.discard(shard_id)
        self._matched_shards.discard(shard_id)
        await self.on_shard_resumed(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        await self._tick()
        await self.app.beat(self._heard_on)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        """An event that is being handled as the bot stops finds the database closed, which is no fault."""
        if not self.app.is_stopped:
            await super().on_error(event_method, *args, **kwargs)

    async def on_ready(self) -> None:
        await self._match_servers()
        log.info("Ready (servers: %d). Type /aggravation new in a channel.", len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await buttons.route(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._record(guild, upkeep.server_joined(self.app.tables, guild.id))
        self.app.retry(guild.id)
        await self._record(guild, self.app.one_offs.greet(guild))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._record(guild, upkeep.server_left(self.app.tables, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        guild = channel.guild
        await self._record(guild, upkeep.channel_deleted(self.app.tables, guild.id, channel.id))
        await self._record(guild, self.app.nights.channel_deleted(guild.id, channel.id))

    async def _record(self, guild: discord.Guild, change: Awaitable[None]) -> None:
        """Discord sends these events only once, so one that can't be saved is made up for later."""
        try:
            await change
        except StorageError as error:
            log.error("server %d: %s", guild.id, error)
            self._matched_shards.discard(guild.shard_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.app.retry(thread.guild.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await upkeep.channel_deleted(self.app.tables, event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.app.retry(channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self.app.retry(role.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.app.retry(event.guild_id)
