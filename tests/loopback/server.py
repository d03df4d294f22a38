"""Discord's REST API, as much as the bot uses, with faults on demand."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from tests.loopback import application
from tests.loopback.gateway import Gateway
from tests.loopback.latency import random_legs, take, travel
from tests.loopback.limits import Limits, answer, thread_bucket, too_many
from tests.loopback.world import EPHEMERAL, EVERYDAY_PERMISSIONS, FORUM, World, limit_broken

TOKEN = "loopback.test.token-0123456789"
ENTRY_POINT = 4


@dataclass
class Fault:
    method: str
    path: str
    status: int | str
    """An HTTP status, or "drop" the request, "lose" its answer, or "hang"."""
    code: int = 0
    times: float = 1
    retry_after: float = 0.2
    errors: dict | None = None
    """What Discord says of each field of a body that it refuses."""
    reply: Callable[[], web.Response] | None = None
    """Makes the whole response, in place of the usual one for that status."""


@dataclass
class Interaction:
    channel_id: int
    tapped: dict | None
    sent_at: float = field(default_factory=time.monotonic)
    latency: float | None = None
    message: dict | None = None
    choices: list | None = None
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    user_id: int | None = None
    dialog: dict | None = None
    original: dict | None = None
    is_thinking: bool = False

    @property
    def text(self):
        return self.message["content"]


def _error(status, code, errors=None):
    return answer({"message": "refused by the stand-in", "code": code, "errors": errors}, status)


async def _body(request):
    raw = await request.read()
    if request.content_type == "multipart/form-data":
        boundary = b"\r\n" + raw[: raw.index(b"\r\n")]
        start = raw.index(b"\r\n\r\n", raw.index(b'name="payload_json"')) + 4
        raw = raw[start : raw.index(boundary, start)]
    return json.loads(raw) if raw else None


class Discord(World):
    def __init__(self, *, shards=1, rate_limits=False, keep_requests=True, latency=None, seed=0):
        super().__init__()
        self.latency = latency
        """The least and most seconds that a request takes, there and back. It can be set at any time."""
        self.uplink = None
        self.app_permissions = EVERYDAY_PERMISSIONS
        self.delays = []
        self.in_flight = 0
        self.application = application.plain()
        self.commands = []
        self.gateway = Gateway(self, shards)
        self.limits = Limits() if rate_limits else None
        self.faults = []
        self.requests = [] if keep_requests else None
        self.counts = Counter()
        self.violations = []
        self.interactions = {}
        self.on_post = lambda channel_id, message: None
        self.logins_left = 1000
        self._nonces = {}
        self._latency_rng = random.Random(seed)
        self._closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway_url = f"http://{address}/api/v10", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *error):
        self._closing.set()
        await self._runner.cleanup()

    async def remove_bot(self, guild_id, *, told=True):
        """A server removes the bot. Untold, the bot misses the event, as it does between two sessions."""
        self.former_guilds[guild_id] = self.guilds.pop(guild_id)
        if told:
            await self.gateway.dispatch(
                self.gateway.shard_of(guild_id), "GUILD_DELETE", {"id": str(guild_id)}
            )

    async def invite_bot(self, guild_id, *, told=True):
        self.guilds[guild_id] = self.former_guilds.pop(guild_id)
        if told:
            # discord.py tells a join from the end of an outage by this key's absence.
            joined = {key: value for key, value in self.guild(guild_id).items() if key != "unavailable"}
            await self.gateway.dispatch(self.gateway.shard_of(guild_id), "GUILD_CREATE", joined)

    def add_entry_point(self):
        """The command that Discord makes for an application with Activities switched on."""
        launch = {"name": "launch", "description": "Launch an activity", "type": ENTRY_POINT, "handler": 2}
        self.commands.append(self._registered(launch))

    async def interact(self, user_id, channel_id, kind, data, tapped=None, **claims):
        """Send an interaction, without waiting for its answer. `claims` replace parts of its payload."""
        interaction_id, guild_id = self.new_id(), self.channel_guild.get(channel_id)
        interaction = self.interactions[f"token{interaction_id}"] = Interaction(
            channel_id, tapped, user_id=user_id
        )
        payload = {
            "id": str(interaction_id),
            "application_id": str(self.bot_id),
            "type": kind,
            "token": f"token{interaction_id}",
            "version": 1,
            "data": data,
            "channel": self.channel(channel_id),
            "app_permissions": self.app_permissions,
            "attachment_size_limit": 10 * 2**20,
        }
        payload |= (
            {"guild_id": str(guild_id), "member": self.member(user_id)}
            if guild_id
            else {"user": self.user(user_id)}
        )
        payload |= {"message": tapped} if tapped else {}
        await self.gateway.dispatch(self.gateway.shard_of(guild_id), "INTERACTION_CREATE", payload | claims)
        return interaction

    async def _handle(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        try:
            body = await _body(request)
        except ConnectionError:
            return web.Response(status=400)
        if path.endswith("/callback") and request.content_type == "multipart/form-data":
            self.counts["uploads in a first response"] += 1
        there, back = self._legs(method, path)
        self.in_flight += 1
        try:
            if self.uplink:
                headers = sum(len(name) + len(value) + 4 for name, value in request.raw_headers)
                await self.uplink.carry(len(request.raw_path) + headers + len(await request.read()))
            await travel(there)
            response = await self._respond(request, method, path, body)
            await travel(back)
            return response
        finally:
            self.in_flight -= 1

    def _legs(self, method, path):
        if delay := take(self.delays, method, path):
            return delay.there, delay.back
        return random_legs(self.latency, self._latency_rng) if self.latency else (0, 0)

    async def _respond(self, request, method, path, body):
        if self.requests is not None:
            self.requests.append((method, path, body))
        headers, exempt = {}, path.startswith(("/interactions", "/webhooks"))
        if not exempt:
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _error(401, 0)
            self.counts["limited"] += 1
            if self.limits:
                wait, is_global, headers = self.limits.check(
                    method, path.split("/")[2] if "/messages" in path else None
                )
                if wait is not None:
                    self.counts["429"] += 1
                    return too_many(wait, is_global)
        if fault := take(self.faults, method, path):
            return await self._fail(request, fault, lambda: self._route(method, path, body))
        response = self._route(method, path, body)
        response.headers.update(headers)
        return response

    async def _fail(self, request, fault, carry_out):
        if fault.reply:
            return fault.reply()
        if isinstance(fault.status, int):
            return (
                too_many(fault.retry_after, code=fault.code)
                if fault.status == 429
                else _error(fault.status, fault.code, fault.errors)
            )
        if fault.status == "lose":
            carry_out()
        if fault.status == "hang":
            await self._closing.wait()
        if request.transport:
            request.transport.close()
        return web.Response(status=500)

    def _route(self, method, path, body):
        if isinstance(body, dict) and (broken := limit_broken(body.get("data") or body)):
            self.violations.append(broken)
            return _error(400, 50035)
        match method, *path.strip("/").split("/"):
            case _, "guilds", guild_id, *_ if int(guild_id) in self.former_guilds:
                return _error(404, 10004)
            case _, "channels", channel_id, *_ if self.is_hidden(int(channel_id)):
                return _error(403, 50001)
            case "POST", "channels", channel_id, _ if self.dm_owner.get(int(channel_id)) in self.closed_dms:
                return _error(403, 50007)
            case "POST", "channels", channel_id, "messages" if (
                self.channel_kind.get(int(channel_id)) == FORUM
            ):
                return _error(400, 50008)
            case "GET", "users", "@me":
                return answer(self.user(self.bot_id))
            case ("GET", "oauth2", "applications", "@me") | ("GET", "applications", "@me"):
                return answer({"id": str(self.bot_id), "owner": self.user(self.bot_id), **self.application})
            case "PATCH", "applications", "@me":
                if not application.edit(self.application, body):
                    return _error(400, 50035)
                return self._route("GET", path, None)
            case "GET", "gateway", "bot":
                limit = {
                    "total": 1000,
                    "remaining": self.logins_left,
                    "reset_after": 3_600_000,
                    "max_concurrency": 1,
                }
                return answer(
                    {"url": self.gateway_url, "shards": self.gateway.shards, "session_start_limit": limit}
                )
            case "GET", "applications", _, "commands":
                return answer(self.commands)
            case "PUT", "applications", _, "commands":
                return self._overwrite_commands(body)
            case "GET", "channels", channel_id:
                known = int(channel_id) in self.channel_guild or int(channel_id) in self.dm_owner
                return answer(self.channel(int(channel_id))) if known else _error(404, 10003)
            case "POST", "channels", channel_id, "threads":
                return self._open_thread(int(channel_id), body)
            case _, "guilds", _, "scheduled-events", *event_id:
                return self._event(method, *event_id, body=body)
            case "POST", "users", "@me", "channels":
                return answer(self.channel(self.dm_channels[int(body["recipient_id"])]))
            case "GET", "guilds", guild_id, "members", user_id:
                return (
                    answer(self.member(int(user_id)))
                    if int(user_id) in self.guilds[int(guild_id)]
                    else _error(404, 10007)
                )
            case "GET", "channels", channel_id, "messages":
                return answer(self.visible(int(channel_id))[::-1][:50])
            case "POST", "channels", channel_id, "messages":
                return answer(self._post(int(channel_id), body))
            case _, "channels", channel_id, "messages", message_id:
                return self._change(method, int(channel_id), int(message_id), body)
            case "POST", "interactions", interaction_id, token, "callback":
                return self._callback(interaction_id, self.interactions.get(token), body)
            case _, "webhooks", _, token, *rest:
                return self._webhook(method, self.interactions.get(token), rest, body)
        self.violations.append(f"no such route: {method} {path}")
        return _error(404, 0)

    def _registered(self, command):
        return {**command, "id": str(self.new_id()), "application_id": str(self.bot_id), "version": "1"}

    def _overwrite_commands(self, commands):
        def entry_points(listed):
            return {each["name"] for each in listed if each.get("type") == ENTRY_POINT}

        if entry_points(self.commands) - entry_points(commands):
            return _error(400, 50240)
        self.commands = [self._registered(each) for each in commands]
        return answer(self.commands)

    def _open_thread(self, channel_id, body):
        response = answer(self.channel(self.add_thread(channel_id, body["name"])), 201)
        response.headers.update(thread_bucket(opened=len(self.threads)))
        return response

    def _event(self, method, event_id=None, *, body):
        if method == "GET":
            return answer(list(self.events.values()))
        if event_id and self.events.pop(event_id, None) is None:
            return _error(404, 10070)
        if method == "DELETE":
            return web.Response(status=204)
        event_id = event_id or str(self.new_id())
        self.events[event_id] = body | {"id": event_id}
        return answer(self.events[event_id])

    def _post(self, channel_id, body):
        if body.get("enforce_nonce") and (first := self._nonces.get(channel_id, {}).get(body["nonce"])):
            return first
        message = self.create_message(channel_id, body)
        recent = list(self._nonces.get(channel_id, {}).items())[-3:]
        self._nonces[channel_id] = dict([*recent, (body.get("nonce"), message)])
        self.on_post(channel_id, message)
        return message

    def _change(self, method, channel_id, message_id, body):
        if message_id not in self.messages[channel_id]:
            return _error(404, 10008)
        if method == "DELETE":
            del self.messages[channel_id][message_id]
            return web.Response(status=204)
        return answer(self.edit_message(self.messages[channel_id][message_id], body))

    def _callback(self, interaction_id, interaction, body):
        if interaction is None or time.monotonic() - interaction.sent_at > 3:
            return _error(404, 10062)
        if interaction.latency is not None:
            self.violations.append("an interaction was answered twice")
            return _error(400, 40060)
        interaction.latency = time.monotonic() - interaction.sent_at
        kind, data = body["type"], body.get("data") or {}
        if kind in (4, 5):
            interaction.message = self.create_message(interaction.channel_id, data)
        elif kind in (6, 7):
            current = self.messages[interaction.channel_id].get(
                int(interaction.tapped["id"]), dict(interaction.tapped)
            )
            interaction.message = self.edit_message(current, data)
        elif kind == 9:
            interaction.dialog = data
        else:
            interaction.choices = data["choices"]
        interaction.original, interaction.is_thinking = interaction.message, kind == 5
        if kind not in (5, 6):
            interaction.finished.set()
        about = {"id": interaction_id, "type": 2}
        if message := interaction.message:
            about |= {
                "response_message_id": message["id"],
                "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
            }
        resource = {"resource": {"type": kind, "message": message}} if kind in (4, 7) else {}
        return answer({"interaction": about, **resource})

    def _webhook(self, method, interaction, rest, body):
        if interaction is None or interaction.latency is None:
            return _error(404, 10015)
        # Until "thinking" is filled, a follow-up only fills it.
        rest = rest or (["messages", "@original"] if interaction.is_thinking else [])
        if not rest:
            interaction.message = self.create_message(interaction.channel_id, body)
            interaction.finished.set()
            return answer(interaction.message)
        if method != "DELETE" and body.get("content") != "…":
            interaction.finished.set()
        interaction.is_thinking = False
        message_id = interaction.original["id"] if rest[1] == "@original" else rest[1]
        return self._change(method, interaction.channel_id, int(message_id), body)
