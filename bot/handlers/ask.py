"""One interaction: who asked, how to answer, and the guard that makes sure there is an answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot import permissions
from bot.app import App
from bot.delivery import faults
from bot.delivery.painter import Finished
from bot.delivery.panels import Answered
from bot.tables.moment import Moment, Person, Refusal
from bot.wording import names, refusals, replies
from bot.wording.draft import Draft
from data import tables
from data.errors import StorageError
from data.records import Status, Table, Venue

log = logging.getLogger(__name__)

T = TypeVar("T")

DEFER_AFTER = 1.5
"""Half of the 3 s that Discord allows, leaving the rest for the network."""


class Ask:
    def __init__(self, app: App, interaction: discord.Interaction) -> None:
        self.app = app
        self.interaction = interaction
        self.person = Person(
            interaction.user.id,
            names.cleaned(interaction.user.display_name),
            moderator=interaction.permissions.manage_messages or interaction.permissions.administrator,
            in_dm=interaction.guild_id is None,
            username=names.cleaned(interaction.user.name),
        )
        self.table: Table | None = None
        """The table concerned, once known, for the log and for a refusal's button."""
        self.afterwards: list[Callable[[], Awaitable[object]]] = []
        """Tidying up that neither the answer nor delivery should wait for."""
        self._answering = asyncio.Lock()
        self._thinking = False

    @property
    def in_thread(self) -> bool:
        return isinstance(self.interaction.channel, discord.Thread)

    @property
    def venue(self) -> Venue:
        guild, channel = self.interaction.guild, self.interaction.channel
        if guild is None or channel is None:
            raise Refusal(refusals.SERVER_ONLY)
        if self.interaction.client.get_guild(guild.id) is None:
            link = permissions.invite_link(self.interaction.application_id)
            raise Refusal(refusals.bot_not_in_server(link))
        return Venue(
            guild.id,
            channel.id,
            channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
            names.cleaned(guild.name or "", fallback="a server"),
            names.cleaned(getattr(channel, "name", None) or "", fallback="game"),
        )

    def missing_permissions(self, *, opening_thread: bool = False) -> list[str]:
        if self.person.in_dm:
            return []
        return permissions.missing(
            self.interaction.app_permissions,
            in_thread=self.in_thread,
            opening_thread=opening_thread,
            in_voice=isinstance(self.interaction.channel, discord.VoiceChannel | discord.StageChannel),
        )

    def _about(self, table: Table) -> Table:
        self.table = table
        if not self.person.in_dm and not self.missing_permissions():
            self.app.courier.retry(table_id=table.id)
        return table

    async def table_by_id(self, table_id: int) -> Table:
        table = await self.app.tables.get(table_id)
        if self.interaction.guild_id not in (None, table.venue.server_id):
            raise Refusal(refusals.OLD_BUTTON)
        return self._about(table)

    async def table_here(self) -> Table:
        venue = self.venue
        if table := await self.app.tables.in_channel(venue.channel_id):
            return self._about(table)
        in_threads = await self.app.store.read(
            lambda db: tables.open_under_channel(db, venue.server_id, venue.channel_id)
        )
        seated = await self.app.tables.seating(self.person.id)
        nearby = [each for each in seated if each.venue.server_id == venue.server_id]
        if in_threads:
            raise Refusal(
                refusals.tables_in_threads(
                    [each for each in in_threads if each.seat_of(self.person.id)] or in_threads
                )
            )
        raise Refusal(refusals.playing_elsewhere(nearby) if nearby else refusals.NO_TABLE)

    async def games(self, *, lobbies_too: bool = False) -> list[Table]:
        """The tables that a turn's command could mean: the channel's, or in a DM all of the person's."""
        if not self.person.in_dm:
            return [await self.table_here()]
        games = [
            each
            for each in await self.app.tables.seating(self.person.id)
            if lobbies_too or each.status is Status.PLAYING
        ]
        if not games:
            raise Refusal(refusals.NO_GAMES)
        self.table = games[0] if len(games) == 1 else None
        return games

    async def act(self, table: Table, change: Callable[[Table, Moment], T]) -> tuple[Table, T]:
        self.table, result = await self.app.tables.act(table.id, self.person, change)
        return self.table, result

    async def defer(self) -> None:
        async with self._answering:
            if not self.interaction.response.is_done():
                self._thinking = self.interaction.message is None
                await self.interaction.response.defer(ephemeral=self._thinking, thinking=self._thinking)

    async def think(self) -> None:
        """Show a private "thinking", for an answer known to be slow."""
        async with self._answering:
            if not self.interaction.response.is_done():
                self._thinking = True
                await self.interaction.response.defer(ephemeral=True, thinking=True)

    async def private(self, draft: Draft | str, *files: discord.File) -> Answered:
        message = await self._finish(draft)
        return await self._send(replace(message, files=[*message.files, *files]), ephemeral=True)

    async def public(self, draft: Draft | str) -> Answered:
        return await self._send(await self._finish(draft), ephemeral=False)

    async def update(self, draft: Draft | str) -> Answered:
        """Change the message whose button was tapped."""
        message, tapped = await self._finish(draft), self.interaction.message
        answered = Answered(self.interaction, tapped.id if tapped else None)
        async with self._answering:
            if self.interaction.response.is_done():
                await answered.edit(message)
            else:
                await self.interaction.response.edit_message(
                    content=message.content,
                    view=message.view,
                    attachments=message.files,
                    allowed_mentions=message.mentions,
                )
        return answered

    async def _finish(self, draft: Draft | str) -> Finished:
        return await self.app.painter.finish(Draft(draft) if isinstance(draft, str) else draft)

    async def _send(self, message: Finished, *, ephemeral: bool) -> Answered:
        interaction = self.interaction
        async with self._answering:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    message.content,
                    view=message.view,
                    files=message.files,
                    allowed_mentions=message.mentions,
                    ephemeral=ephemeral,
                )
                return Answered(interaction, sent.message_id)
            if self._thinking:
                # The "thinking" message is private for good, so a public answer has to follow it.
                self._thinking, original = False, Answered(interaction, None)
                await original.edit(message if ephemeral else await self._finish(replies.DONE))
                if ephemeral:
                    return original
            followup = await interaction.followup.send(
                message.content,
                view=message.view,
                files=message.files,
                allowed_mentions=message.mentions,
                ephemeral=ephemeral,
                wait=True,
            )
            return Answered(interaction, followup.id, is_followup=True)


def person_of(member: discord.Member) -> Person:
    return Person(member.id, names.cleaned(member.display_name), username=names.cleaned(member.name))


async def guarded(
    app: App, interaction: discord.Interaction, handler: Callable[[Ask], Awaitable[object]]
) -> None:
    """Run a handler so that, however slow it is or however it fails, the person gets an answer in time."""
    ask = Ask(app, interaction)
    deferrals: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER, lambda: deferrals.append(asyncio.create_task(ask.defer()))
    )
    try:
        if failure := await _failure_of(ask, handler):
            await ask.private(failure)
        for job in ask.afterwards:
            await job()
    except faults.FAULTS as fault:
        log.warning("%s: couldn't answer an interaction: %s", _subject(ask), faults.describe(fault))
    finally:
        timer.cancel()
        await asyncio.gather(*deferrals, return_exceptions=True)


def _subject(ask: Ask) -> str:
    return f"table {ask.table.id}" if ask.table else f"channel {ask.interaction.channel_id}"


async def _failure_of(ask: Ask, handler: Callable[[Ask], Awaitable[object]]) -> Draft | None:
    try:
        await handler(ask)
    except Refusal as refusal:
        table = ask.table
        is_player = table and table.status is Status.PLAYING and table.seat_of(ask.person.id)
        return replies.refusal(str(refusal), table.id if table and is_player else None)
    except StorageError as error:
        log.error("%s: %s", _subject(ask), error)
        return Draft(refusals.not_saved(error))
    except faults.FAULTS:
        raise
    except Exception:
        log.exception("%s: a handler failed", _subject(ask))
        return Draft(refusals.FAILED)
    return None
