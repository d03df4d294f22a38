"""`aggravation check --channel`: trying each kind of message on Discord itself, over REST alone."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
import typer

from bot import permissions, runner
from bot.delivery.transport import faults
from bot.delivery.transport.limiter import Limiter
from bot.delivery.transport.messages import MessageBuilder, Outgoing, attachment
from bot.delivery.transport.rest import Rest
from bot.delivery.workers.drawing import draw_replay
from bot.settings import Settings
from bot.tables.core.clock import Clock
from bot.wording.pages import refusals
from bot.wording.samples import Sample, harmless, samples
from bot.wording.text import names
from rendering import REPLAY_FILENAME

T = TypeVar("T")

_CHANNEL = re.compile(
    r"""(?: <?\#? | <?(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/ )
        ([1-9][0-9]{16,18}) (?:/\d+)? /? >?""",
    re.VERBOSE | re.IGNORECASE,
)
_HOW_TO_COPY = "Right-click or hold the channel's name, choose Copy Link, and give that to --channel."
_NOT_TRIED = (
    "Not tried: answers to commands and taps, dialogs, DMs, pings and opening a thread. "
    "To try those, run the bot and play a turn with /aggravation new."
)
_MISSING_PERMISSIONS = 50013
_FORUM = "is a forum, which holds only posts. Give the link of one of its posts."
_UNUSABLE = {
    discord.ChannelType.forum: _FORUM,
    discord.ChannelType.media: _FORUM,
    discord.ChannelType.category: "is a category. Give one of the channels inside it.",
}


class _Unusable(Exception):
    """The reason why no sample message can be sent to the channel."""


def _channel_id(typed: str) -> int:
    if found := _CHANNEL.fullmatch(names.cleaned(typed, 200, "").strip("\"'")):
        return int(found[1])
    raise _Unusable(f"{typed!r} is not a channel's link or its id, of 17 to 19 digits. {_HOW_TO_COPY}")


def _in_full(fault: Exception) -> str:
    """Unlike the log, this may quote Discord: a sample holds no secret, and the detail names the field."""
    if isinstance(fault, discord.HTTPException) and fault.code:
        return f"Discord answered {fault.status} (code {fault.code}: {'; '.join(fault.text.splitlines())})"
    return faults.describe(fault)


async def _look_up(client: discord.Client, channel_id: int) -> discord.abc.GuildChannel | discord.Thread:
    try:
        channel = await asyncio.wait_for(client.fetch_channel(channel_id), 30)
    except discord.NotFound as fault:
        raise _Unusable(
            f"there is no channel {channel_id}. Is that a server's or a message's id? {_HOW_TO_COPY} "
            f"{_in_full(fault)}."
        ) from None
    except discord.Forbidden as fault:
        raise _Unusable(
            f"the bot can't see channel {channel_id}. Add it to that server with the invite link, and give "
            f"it View Channel there. In a private thread, mention it once. {_in_full(fault)}."
        ) from None
    if isinstance(channel, discord.abc.PrivateChannel):
        raise _Unusable(f"{channel_id} is a DM. Give a channel in a server.")
    if problem := _UNUSABLE.get(channel.type):
        raise _Unusable(f"#{channel.name} {problem}")
    return channel


async def _persisting(request: Callable[[], Awaitable[T]]) -> T:
    """For the requests whose failure could leave a message behind. A refusal is final."""
    for pause in (0.5, 2):
        try:
            return await request()
        except faults.FAULTS as fault:
            if faults.is_refusal(fault) or isinstance(fault, discord.RateLimited):
                raise
        await asyncio.sleep(pause)
    return await request()


@dataclass
class _Trial:
    rest: Rest
    builder: MessageBuilder
    channel: discord.abc.GuildChannel | discord.Thread

    async def run(self, listed: list[Sample]) -> bool:
        failed = 0
        for sample in listed:
            attempt = asyncio.create_task(self._report(sample))
            try:
                posted, fine = await asyncio.shield(attempt)
            except asyncio.CancelledError:
                # A request that is cut off may still land, so this sample is seen through to its deletion.
                await attempt
                raise
            if sample is listed[0] and not posted:
                raise _Unusable("even plain text can't be posted there, so nothing else was tried.")
            failed += not fine
        verdict = f"{failed} of {len(listed)} kinds of message failed" if failed else "fine"
        typer.echo(f"Channel: {verdict}.\n{_NOT_TRIED}", err=bool(failed))
        return not failed

    async def _report(self, sample: Sample) -> tuple[bool, bool]:
        """Whether it was posted, and whether all went well."""
        posted, problems = await self._try(sample)
        outcome = " ".join(problems) or "posted, edited and deleted."
        typer.echo(f"  {'FAILED' if problems else 'ok':6} {sample.name}: {outcome}", err=bool(problems))
        return posted, not problems

    async def _try(self, sample: Sample) -> tuple[bool, list[str]]:
        channel_id, nonce = self.channel.id, secrets.token_hex(12)
        animation = await asyncio.to_thread(draw_replay, list(sample.replay)) if sample.replay else None

        async def built() -> Outgoing:
            message = await self.builder.build(harmless(sample.draft))
            if animation is None:
                return message
            return replace(message, files=[attachment(animation, REPLAY_FILENAME, sample.draft.alt_text)])

        async def post() -> tuple[int, str]:
            # If an answer is lost, the same nonce brings back the same message.
            return await self.rest.send(channel_id, await built(), nonce, silent=True)

        try:
            message_id, _ = await _persisting(post)
        except faults.FAULTS as fault:
            doubt = "" if faults.is_refusal(fault) else " If it arrived all the same, delete it by hand."
            return False, [self._problem("post", fault) + doubt]
        problems = []
        try:
            message = await built()
            if sample.draft.scene and not message.files:
                problems.append("Its picture could not be drawn, so it went as text.")
            await self.rest.edit(channel_id, message_id, message)
        except faults.FAULTS as fault:
            problems.append(self._problem("edit", fault))
        finally:
            try:
                await _persisting(lambda: self.rest.delete(channel_id, message_id))
            except faults.FAULTS as fault:
                link = f"{self.channel.jump_url}/{message_id}"
                problems.append(f"{self._problem('delete', fault)} Delete it by hand: {link}")
        return True, problems

    def _problem(self, action: str, fault: Exception) -> str:
        problem = f"Couldn't {action} it: {_in_full(fault)}."
        if faults.code(fault) != _MISSING_PERMISSIONS:
            return problem
        in_thread = isinstance(self.channel, discord.Thread)
        needed = permissions.missing(discord.Permissions.none(), in_thread=in_thread)
        return f"{problem} The bot needs {names.listed(refusals.PERMISSIONS[each] for each in needed)} there."


async def _check(settings: Settings, channel_id: int) -> bool:
    runner.point_at_api(settings)
    async with discord.Client(intents=discord.Intents(guilds=True), max_ratelimit_timeout=30) as client:
        try:
            await asyncio.wait_for(client.login(settings.token), 30)
            channel = await _look_up(client, channel_id)
        except (*faults.FAULTS, discord.LoginFailure, discord.InvalidData) as fault:
            raise _Unusable(f"couldn't look it up, because {_in_full(fault)}.") from None
        listed = samples(Clock(time.time))
        typer.echo(f"Trying {len(listed)} kinds of message in #{channel.name}. Each is deleted at once.")
        with closing(MessageBuilder("samples")) as builder:
            rest = Rest(client, Limiter(settings.requests_per_second))
            return await _Trial(rest, builder, channel).run(listed)


async def _check_until_stopped(settings: Settings, channel_id: int) -> bool:
    checking: asyncio.Task[Any] = asyncio.create_task(_check(settings, channel_id))
    runner.cancel_on_signals(checking)
    try:
        return bool(await checking)
    except asyncio.CancelledError:
        raise _Unusable("stopped before every kind of message was tried.") from None


def check_channel(settings: Settings, typed: str) -> bool:
    """Print a line for each kind of message. Returns whether all could be posted, edited and deleted."""
    try:
        return asyncio.run(_check_until_stopped(settings, _channel_id(typed)))
    except _Unusable as problem:
        typer.echo(f"Channel: {problem}", err=True)
        return False
