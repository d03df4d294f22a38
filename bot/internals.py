"""All use of discord.py's and simcord's private parts. tests/bot/test_internals.py watches them."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import aiohttp
import discord
import yarl
from discord.ext import tasks
from discord.gateway import DiscordWebSocket
from discord.http import Ratelimit, Route, handle_message_parameters

if TYPE_CHECKING:
    from simcord.preview import Preview

_REQUEST_TIMEOUT = aiohttp.ClientTimeout(total=15)
_HEARTBEAT_LATE_AFTER = 5


class SteadyLoop(tasks.Loop[Any]):
    """Rests for its interval after each run, whatever the wall clock does.

    tasks.loop sleeps until a time of day, so it stalls when the clock steps back and spins after a suspend.
    A plain `asyncio.sleep` loop would keep simcord, and so the practice table, from ever settling.
    """

    def __init__(self, job: Callable[[], Any], seconds: float) -> None:
        super().__init__(job, seconds, 0, 0, discord.utils.MISSING, count=None, reconnect=False, name=None)
        self._rest = timedelta(seconds=seconds)

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + self._rest)


def use_api(address: str) -> None:
    Route.BASE = address


async def request(client: discord.Client, method: str, path: str, json: Any = None, **ids: Any) -> Any:
    """The public methods take no time limit, and one from outside would be no use.

    Cancelling a request during a global 429 leaves discord.py's gate shut for good.
    """
    body = {} if json is None else {"json": json}
    return await client.http.request(Route(method, path, **ids), timeout=_REQUEST_TIMEOUT, **body)


async def request_with_message(
    client: discord.Client, method: str, path: str, fields: Mapping[str, Any], **ids: Any
) -> Any:
    """As `request`. The fields are those that `send` and `edit` take."""
    with handle_message_parameters(**fields) as body:
        if not body.files:
            return await request(client, method, path, body.payload, **ids)
        route = Route(method, path, **ids)
        return await client.http.request(
            route, timeout=_REQUEST_TIMEOUT, files=body.files, form=body.multipart
        )


async def find_gateway(client: discord.Client) -> tuple[int, Mapping[str, Any]]:
    """The number of shards, and the day's allowance of logins.

    Every later connection uses the address that comes with them, not just the first as in discord.py.
    """
    shards, address, logins = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(address)
    return shards, logins


def resume_at_default_gateway(client: discord.AutoShardedClient, shard_id: int) -> None:
    client._get_websocket(shard_id=shard_id).gateway = DiscordWebSocket.DEFAULT_GATEWAY


def gateway_silence(client: discord.AutoShardedClient, shard_id: int) -> tuple[float, bool]:
    """Seconds since the shard last heard anything, and whether a heartbeat has gone unanswered.

    discord.py takes up to two minutes to give up on a connection whose packets just vanish.
    """
    heart = getattr(client._get_websocket(shard_id=shard_id), "_keep_alive", None)
    if heart is None:
        return 0, False
    silence = time.perf_counter() - heart._last_recv
    return silence, silence > heart.interval + _HEARTBEAT_LATE_AFTER


def drop_servers_left_between_sessions(client: discord.AutoShardedClient) -> None:
    """A new session lists the shard's servers, but discord.py keeps any others that it knew."""
    state = client._connection
    parse_ready = state.parsers["READY"]

    def parse_and_prune(data: Any) -> None:
        listed = {int(each["id"]) for each in data["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                state._remove_guild(guild)
        parse_ready(data)

    state.parsers["READY"] = parse_and_prune


def on_server_events(client: discord.Client, names: Iterable[str], listener: Callable[[int], None]) -> None:
    """The listener gets the server's id. discord.py's own events leave out whatever it has not cached."""
    parsers = client._connection.parsers

    def parse_and_tell(parse: Callable[[Any], None], data: Any) -> None:
        parse(data)
        if server_id := data.get("guild_id") or data.get("id"):
            listener(int(server_id))

    for name in names:
        parsers[name] = partial(parse_and_tell, parsers[name])


def member_from(guild: discord.Guild, payload: Any) -> discord.Member:
    return discord.Member(data=payload, guild=guild, state=guild._state)


class _Bucket(Ratelimit):
    """discord.py refuses a request whenever its bucket resets far ahead, even if the bucket has room."""

    __slots__ = ()

    async def acquire(self) -> None:
        longest_wait = self._max_ratelimit_timeout
        if self.remaining > 0:
            # With room there is no waiting, so nothing else runs before the limit is put back.
            self._max_ratelimit_timeout = None
        try:
            await super().acquire()
        finally:
            self._max_ratelimit_timeout = longest_wait


def manage_buckets(client: discord.Client) -> Callable[[], None]:
    """Returns discord.py's sweep of idle rate-limit buckets, to be called now and then.

    Left alone, it walks every bucket whenever a channel gets a new one.
    """
    http = client.http

    def bucket(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._buckets[key] = _Bucket(http.max_ratelimit_timeout)
        return http._buckets[key]

    http.get_ratelimit = bucket  # type: ignore[method-assign]
    return http._try_clear_expired_ratelimits


def never_lose_a_click(preview: "Preview") -> asyncio.Lock:
    """Returns a lock to hold while using simcord, which fails a click that overlaps anything else.

    It also voids a click made between a refresh and the page's next poll. The bot checks for
    itself that a button is current, so such a click is let through.
    """
    busy, act = asyncio.Lock(), preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with busy:
            if isinstance(body, Mapping) and "published_revision" in body:
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    return busy


def add_to_page(preview: "Preview", additions: Mapping[str, str]) -> None:
    """Append text to the page's scripts and styles, by their paths. Call it before the preview is entered."""
    serve = preview._server._static

    async def serve_with_additions(request: Any) -> Any:
        response = await serve(request)
        if request.path in additions:
            response.text += additions[request.path]
        return response

    preview._server._static = serve_with_additions  # type: ignore[method-assign]
