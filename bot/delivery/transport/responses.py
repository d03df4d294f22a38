"""Answering an interaction.

Discord allows three seconds for the first response, upload included. So that response never carries a
file: it is a short message, a dialog, or a deferral that the answer then fills.
"""

import asyncio
from dataclasses import dataclass, replace
from enum import Enum, auto

import discord

from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder, Outgoing, modal
from bot.wording.screens import replies
from bot.wording.text.draft import Draft, Form

PATIENCE = 5


class Kind(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    UPDATE = auto()
    """A change to the message that was tapped."""


@dataclass(frozen=True, repr=False)
class Response:
    """A message that an interaction's token can reach."""

    interaction: discord.Interaction
    message_id: int | None
    is_followup: bool = False

    def for_keeping(self) -> "Response":
        """Lets go of the tapped message, which is most of an interaction's weight."""
        self.interaction.message = self.interaction.data = None
        return self

    async def edit(self, message: Outgoing) -> None:
        if self.is_followup and self.message_id:
            await self.interaction.followup.edit_message(self.message_id, **message.for_edit())
        else:
            await self.interaction.edit_original_response(**message.for_edit())

    async def delete(self) -> bool:
        try:
            async with asyncio.timeout(PATIENCE):
                if self.is_followup and self.message_id:
                    await self.interaction.followup.delete_message(self.message_id)
                else:
                    await self.interaction.delete_original_response()
        except faults.FAULTS:
            return False
        return True


class Responder:
    def __init__(self, interaction: discord.Interaction, builder: MessageBuilder) -> None:
        self._interaction = interaction
        self._builder = builder
        self._responding = asyncio.Lock()
        self._expected = Kind.UPDATE if interaction.message else Kind.PRIVATE
        """What to defer as, if the answer is slow to come."""
        self._thinking: Kind | None = None
        """Who can see a "thinking" message that no answer has yet filled."""

    async def defer(self, *, thinking: bool = False) -> None:
        """A command always shows "thinking". A tap shows it only if asked to."""
        await self._defer(Kind.PRIVATE if thinking else self._expected)

    async def private(self, draft: Draft | str, *files: discord.File) -> Response:
        return await self._answer(Kind.PRIVATE, draft, *files)

    async def public(self, draft: Draft | str) -> Response:
        return await self._answer(Kind.PUBLIC, draft)

    async def update(self, draft: Draft | str) -> Response:
        """Change the message whose button was tapped."""
        return await self._answer(Kind.UPDATE, draft)

    async def ask(self, form: Form) -> None:
        async with self._responding:
            if not self._interaction.response.is_done():
                await self._interaction.response.send_modal(modal(form))
                return
        # Discord opens a dialog only as the first response.
        await self.private(replies.tap_again())

    async def finish(self) -> None:
        """Take away a "thinking" message that no answer has filled."""
        async with self._responding:
            if self._thinking:
                await Response(self._interaction, None).delete()

    async def _defer(self, kind: Kind) -> None:
        async with self._responding:
            if not self._interaction.response.is_done():
                thinking = kind is not Kind.UPDATE
                await self._interaction.response.defer(ephemeral=kind is Kind.PRIVATE, thinking=thinking)
                self._thinking = kind if thinking else None

    async def _answer(self, kind: Kind, draft: Draft | str, *files: discord.File) -> Response:
        draft = Draft(draft) if isinstance(draft, str) else draft
        if draft.scene or files:
            _, message = await asyncio.gather(self._defer(kind), self._builder.build(draft))
        else:
            message = await self._builder.build(draft)
        message = replace(message, files=[*message.files, *files])
        async with self._responding:
            if not self._interaction.response.is_done():
                return await self._respond(kind, message, silent=draft.silent)
            if kind in (Kind.UPDATE, self._thinking):
                return await self._fill(message)
            return await self._follow_up(kind, message, silent=draft.silent)

    async def _respond(self, kind: Kind, message: Outgoing, *, silent: bool) -> Response:
        interaction = self._interaction
        if kind is Kind.UPDATE:
            await interaction.response.edit_message(**message.for_edit())
            return Response(interaction, interaction.message.id if interaction.message else None)
        sent = await interaction.response.send_message(
            **message.for_send(), ephemeral=kind is Kind.PRIVATE, silent=silent
        )
        return Response(interaction, sent.message_id)

    async def _fill(self, message: Outgoing) -> Response:
        filled = await self._interaction.edit_original_response(**message.for_edit())
        self._thinking = None
        return Response(self._interaction, filled.id)

    async def _follow_up(self, kind: Kind, message: Outgoing, *, silent: bool) -> Response:
        # A follow-up would fill a "thinking" message, and so be seen by that message's audience.
        in_the_way = await self._fill(await self._builder.build(Draft("…"))) if self._thinking else None
        try:
            sent = await self._interaction.followup.send(
                **message.for_send(), ephemeral=kind is Kind.PRIVATE, silent=silent, wait=True
            )
        finally:
            if in_the_way:
                await in_the_way.delete()
        return Response(self._interaction, sent.id, is_followup=True)
