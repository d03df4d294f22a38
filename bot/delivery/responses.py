"""Responding to an interaction, whether or not it has been deferred meanwhile."""

import asyncio
import logging
from dataclasses import dataclass, replace

import discord

from bot.delivery import faults
from bot.delivery.drawing import DrawingFailed
from bot.delivery.messages import MessageBuilder, Outgoing, modal
from bot.wording import replies
from bot.wording.draft import Draft, Form

log = logging.getLogger(__name__)

PATIENCE = 5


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
        self._is_thinking = False

    async def defer(self, *, thinking: bool = False) -> None:
        """A command always shows a private "thinking". A tap shows one only if asked to."""
        async with self._responding:
            if not self._interaction.response.is_done():
                self._is_thinking = thinking or self._interaction.message is None
                await self._interaction.response.defer(
                    ephemeral=self._is_thinking, thinking=self._is_thinking
                )

    async def private(self, draft: Draft | str, *files: discord.File) -> Response:
        message = await self._build(draft)
        return await self._send(replace(message, files=[*message.files, *files]), ephemeral=True)

    async def public(self, draft: Draft | str) -> Response:
        return await self._send(await self._build(draft), ephemeral=False)

    async def update(self, draft: Draft | str) -> Response:
        """Change the message whose button was tapped."""
        message, tapped = await self._build(draft), self._interaction.message
        response = Response(self._interaction, tapped.id if tapped else None)
        async with self._responding:
            if self._interaction.response.is_done():
                await response.edit(message)
            else:
                await self._interaction.response.edit_message(**message.for_edit())
        return response

    async def ask(self, form: Form) -> None:
        async with self._responding:
            if not self._interaction.response.is_done():
                await self._interaction.response.send_modal(modal(form))
                return
        # Discord opens a dialog only as the first response.
        await self.private(replies.tap_again())

    async def _build(self, draft: Draft | str) -> Outgoing:
        draft = Draft(draft) if isinstance(draft, str) else draft
        try:
            return await self._builder.build(draft)
        except DrawingFailed as failure:
            # What they did is saved by now, and the text is enough to go on with.
            log.warning("An answer goes without its picture: %s", failure)
            return await self._builder.build(replace(draft, scene=None))

    async def _send(self, message: Outgoing, *, ephemeral: bool) -> Response:
        interaction = self._interaction
        async with self._responding:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(**message.for_send(), ephemeral=ephemeral)
                return Response(interaction, sent.message_id)
            if self._is_thinking:
                # The "thinking" message is private for good, so a public answer has to follow it.
                self._is_thinking, original = False, Response(interaction, None)
                await original.edit(message if ephemeral else await self._build(replies.done()))
                if ephemeral:
                    return original
            followup = await interaction.followup.send(**message.for_send(), ephemeral=ephemeral, wait=True)
            return Response(interaction, followup.id, is_followup=True)
