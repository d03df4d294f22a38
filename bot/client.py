"""The discord.py client: it turns Discord's events into calls on the app."""

import asyncio
import logging
import random

import discord
import yarl
from discord.ext import tasks
from discord.gateway import DiscordWebSocket

from bot.app import App
from bot.handlers import buttons, commands
from bot.permissions import invite_link
from bot.settings import Settings
from bot.tables import upkeep
from bot.tables.clock import Clock
from data.store import Store

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25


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
            max_ratelimit_timeout=30,
        )
        clock = clock or Clock(lambda: discord.utils.utcnow().timestamp())
        self.app = App(self, store, settings, clock, rng or random.SystemRandom())
        self.tree = commands.build_tree(self, self.app)
        self._uses_stand_in = settings.api_url is not None
        self._connected: set[int] = set()
        self._ticker = tasks.loop(seconds=TICK_SECONDS)(self._tick)

    async def setup_hook(self) -> None:
        await self.app.start()
        await self.tree.sync()
        log.info(
            "Commands registered. Invite the bot to a server with: %s", invite_link(self.application_id or 0)
        )
        self._ticker.start()

    async def launch_shards(self) -> None:
        shards, address, limit = await self.http.get_bot_gateway()
        # discord.py would use this address for the first connection only.
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address)
        self.shard_count = shards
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

    async def _tick(self) -> None:
        # While a shard is down its players can't play, so the clock stands still.
        if len(self._connected) == self.shard_count:
            await self.app.tick()

    async def on_shard_connect(self, shard_id: int) -> None:
        if self._uses_stand_in:
            self._get_websocket(shard_id=shard_id).gateway = DiscordWebSocket.DEFAULT_GATEWAY
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        await self._tick()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    async def on_ready(self) -> None:
        await upkeep.match_servers(self.app.tables, {guild.id for guild in self.guilds})
        log.info("Ready (servers: %d). Type /aggravation new in a channel.", len(self.guilds))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await buttons.route(self.app, interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await upkeep.server_joined(self.app.tables, guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await upkeep.server_left(self.app.tables, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await upkeep.channel_deleted(self.app.tables, channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await upkeep.channel_deleted(self.app.tables, event.guild_id, event.thread_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.app.courier.retry(server_id=channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self.app.courier.retry(server_id=role.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.app.courier.retry(server_id=event.guild_id)
