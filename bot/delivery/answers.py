"""Answers that show a table. Each is one of delivery's updates, so delivery waits for that message alone."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Unpack

import discord

from bot.delivery.courier import Courier
from bot.delivery.messages import MessageBuilder
from bot.delivery.pending import Target
from bot.delivery.places import missing_permissions, place_of
from bot.delivery.receipts import Receipt
from bot.delivery.reconcile import stage_of
from bot.delivery.responses import Responder, Response
from bot.tables import alerts
from bot.tables.moment import PlaceKind
from bot.wording import board, hand, refusals
from bot.wording.draft import Draft, lines
from bot.wording.language import _
from data.errors import StorageError
from data.posts import CHANNEL, Shown
from data.records import Inbox, Table


class Answer(Responder):
    def __init__(self, interaction: discord.Interaction, builder: MessageBuilder, courier: Courier) -> None:
        super().__init__(interaction, builder)
        self._workers = courier.workers
        self._tables = courier.dependencies.tables
        self._pending = courier.dependencies.pending
        self._panels = courier.dependencies.panels
        self._user_id = interaction.user.id
        self._tapped = interaction.message
        self._place = place_of(interaction)

    async def new_post(self, table: Table) -> None:
        """With the table's post in its channel."""
        draft = board.channel_post(table, self._tables.clock)
        receipt = self._receipt(table, CHANNEL, Shown(draft.digest, table.call), is_new=True)
        await self._deliver(table, receipt._replace(pinged=draft.ping), lambda: self.public(draft))

    async def updated_post(self, table: Table, draft: Draft | None = None) -> None:
        """By changing the channel's post, which was tapped."""
        draft = replace(draft or board.channel_post(table, self._tables.clock), ping=())
        receipt = self._receipt(table, CHANNEL, Shown(draft.digest, table.call), is_new=False)
        await self._deliver(table, receipt, lambda: self.update(draft))

    async def panel(self, table: Table, *, note: str | None = None, **showing: Unpack[hand.Showing]) -> None:
        """With the person's hand: in place of a private message that they tapped, or else in a new one."""
        seat, missing = table.seat_of(self._user_id), missing_permissions(self._interaction)
        is_noted = bool(note)
        tell_of_dms = seat is not None and seat.inbox is Inbox.CLOSED_UNTOLD
        note = lines(
            note,
            _(hand.DMS_CLOSED) if tell_of_dms else None,
            refusals.cannot_post(missing) if missing else None,
        )
        panel = partial(
            hand.panel,
            user_id=self._user_id,
            clock=self._tables.clock,
            in_dm=self._place is not PlaceKind.SERVER,
        )
        # The plain hand is what gets recorded, so that delivery leaves a note or an opened card where it is.
        draft = plain = panel(table)
        if note or any(showing.values()):
            # Where the missing permissions are known by name, the general advice would only repeat them.
            shown = replace(table, channel_refuses=False) if missing else table
            draft = panel(shown, note=note, **showing)
        if self._tapped:
            may_stay = not self._tapped.flags.ephemeral
        else:
            may_stay = seat is not None and alerts.takes_dms(seat) and not is_noted
        if may_stay and self._place is PlaceKind.BOT_DM:
            await self._hand_in_dm(table, draft, plain.digest)
        else:
            await self._private_panel(table, draft, plain.digest)
        if tell_of_dms:
            # Their play is already saved and answered. At worst they are told again.
            with suppress(StorageError):
                await self._tables.change(
                    table.id, lambda table, moment: alerts.note_told_of_closed_dms(table, self._user_id)
                )

    async def _hand_in_dm(self, table: Table, draft: Draft, digest: str) -> None:
        async def send() -> Response:
            response = await (self.update if self._tapped else self.public)(draft)
            self._panels.track_dm(response)
            return response

        shown = Shown(digest, stage=stage_of(table, self._user_id))
        await self._deliver(table, self._receipt(table, self._user_id, shown, is_new=not self._tapped), send)

    async def _private_panel(self, table: Table, draft: Draft, digest: str) -> None:
        send = self.update if self._tapped and self._tapped.flags.ephemeral else self.private
        with self._pending.writing(Target(table.id, self._user_id, is_panel=True)) as write:
            redundant = self._panels.track(
                table, self._user_id, await send(draft), None if write.crossed else digest
            )
        if write.crossed or self._panels.is_outdated(table):
            self._workers.request(table.id)
        if redundant:
            await redundant.delete()

    def _receipt(self, table: Table, audience: int, shown: Shown, *, is_new: bool) -> Receipt:
        channel_id = table.venue.channel_id if audience == CHANNEL else self._interaction.channel_id or 0
        return Receipt(
            audience, channel_id, self._tapped.id if self._tapped else 0, shown, is_new, table.revision
        )

    async def _deliver(self, table: Table, receipt: Receipt, send: Callable[[], Awaitable[Response]]) -> None:
        """Send an answer that is, or changes, an audience's message, and leave a receipt for delivery."""
        try:
            with self._pending.writing(Target(table.id, receipt.audience)) as write:
                try:
                    response = await send()
                except BaseException:
                    if not receipt.is_new:
                        self._pending.add_receipt(table.id, receipt.with_unknown_text())
                    raise
                if response.message_id is None:
                    return
                receipt = receipt._replace(message_id=response.message_id)
                self._pending.add_receipt(table.id, receipt.with_unknown_text() if write.crossed else receipt)
                if receipt.is_new:
                    # At once, or a crash during a backlog would orphan it.
                    with suppress(StorageError):
                        await self._tables.store.write(lambda db: receipt.store(db, table.id), durable=False)
        finally:
            # A pass that is under way takes the receipt itself, or asks for another.
            self._workers.start(table.id)
