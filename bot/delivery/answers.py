"""Answers that show a table. Each is one of delivery's updates, so delivery waits for that message alone."""

from collections.abc import Awaitable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Unpack

import discord

from bot.delivery.sync.courier import Courier
from bot.delivery.sync.pending import Target, Write
from bot.delivery.sync.receipts import Receipt
from bot.delivery.sync.reconcile import hand_shown
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.places import is_at_home, missing_permissions, place_of
from bot.delivery.transport.responses import Kind, Responder, Response
from bot.tables.core.transaction import PlaceKind
from bot.tables.timing import alerts
from bot.tables.timing.quiet_hours import end_of_quiet
from bot.wording.pages import refusals
from bot.wording.screens import board, hand
from bot.wording.text.draft import Draft, lines
from bot.wording.text.language import speaking
from data import people
from data.errors import StorageError
from data.posts import CHANNEL, Shown
from data.records import Inbox, Table


class Answer(Responder):
    def __init__(self, interaction: discord.Interaction, builder: MessageBuilder, courier: Courier) -> None:
        super().__init__(interaction, builder)
        self._workers = courier.workers
        self._scheduler = courier.scheduler
        self._tables = courier.dependencies.tables
        self._pending = courier.dependencies.pending
        self._panels = courier.dependencies.panels
        self._user_id = interaction.user.id
        self._tapped = interaction.message
        self._place = place_of(interaction)
        self.public_language = str(interaction.guild_locale or interaction.locale)

    def in_public(self) -> AbstractContextManager[None]:
        """Around the wording of whatever everyone here will see."""
        return speaking(self.public_language)

    def leave_tapped_message(self) -> None:
        """The message is not about the table that the answer will be, so the answer is a new one."""
        self._tapped = None

    async def public(self, draft: Draft | str) -> Response:
        """It pings nobody who is in their quiet hours."""
        if isinstance(draft, Draft) and draft.ping:
            wall = self._tables.clock.wall()
            wishes = {each: await self._tables.read(people.preferences, each) for each in draft.ping}
            awake = tuple(each for each in draft.ping if not end_of_quiet(wishes[each], wall))
            draft = replace(draft, ping=awake, silent=not awake)
        return await super().public(draft)

    async def new_post(self, table: Table) -> None:
        """With the table's post in its channel."""
        with self.in_public():
            draft = board.channel_post(table, self._tables.clock)
        receipt = self._receipt(table, CHANNEL, Shown(draft.digest, table.post_number), is_new=True)
        with self._writing(Target(table.id, CHANNEL)) as write:
            await self._deliver(table, write, receipt._replace(pinged=draft.ping), self.public(draft))

    async def updated_post(self, table: Table, draft: Draft | None = None) -> None:
        """By changing the post that was tapped: the channel's or, with no channel, the person's own."""
        if not table.venue.has_channel:
            await self.panel(table)
            return
        with self.in_public():
            draft = replace(draft or board.channel_post(table, self._tables.clock), ping=())
        receipt = self._receipt(table, CHANNEL, Shown(draft.digest, table.post_number), is_new=False)
        with self._writing(Target(table.id, CHANNEL)) as write:
            await self._deliver(table, write, receipt, self.update(draft))

    def is_tap_in_channel(self, table: Table) -> bool:
        """Whether they tapped a message that everyone at the table sees."""
        is_public = self._tapped is not None and not self._tapped.flags.ephemeral
        return is_public and self._interaction.channel_id == table.venue.channel_id

    async def updated_board(self, table: Table) -> None:
        """By changing the board that was tapped, once the rolls that nobody needs to watch are made."""
        with self._writing(Target(table.id, CHANNEL)) as write:
            table = await self._scheduler.caught_up(table)
            with self.in_public():
                draft = replace(board.channel_post(table, self._tables.clock), ping=())
            receipt = self._receipt(table, CHANNEL, Shown(draft.digest, table.post_number), is_new=False)
            await self._deliver(table, write, receipt, self.update(draft))

    async def panel(self, table: Table, *, note: str | None = None, **showing: Unpack[hand.Showing]) -> None:
        """With the person's hand: in place of a private message that they tapped, or else in a new one.

        Someone who is alone with computers gets it as it is after their moves.
        """
        seat = table.seat_of(self._user_id)
        if self._tapped:
            may_stay = not self._tapped.flags.ephemeral
        else:
            may_stay = seat is not None and alerts.takes_dms(seat) and not note
        is_dm = may_stay and self._place is PlaceKind.BOT_DM
        if is_dm and not self._tapped:
            self._expected = Kind.PUBLIC
        tell_of_dms = seat is not None and seat.inbox is Inbox.CLOSED_UNTOLD
        with self._writing(Target(table.id, self._user_id, is_panel=not is_dm)) as write:
            table = await self._scheduler.caught_up(table)
            draft, digest = self._hand(
                table, lines(note, hand.dms_closed(table) if tell_of_dms else None), showing
            )
            redundant = await (self._send_dm if is_dm else self._send_panel)(table, write, draft, digest)
        self._panels.note_seen(table, self._user_id, self._interaction.channel_id or 0)
        if redundant:
            await redundant.delete()
        if tell_of_dms:
            # Their play is already saved and answered. At worst they are told again.
            with suppress(StorageError):
                await self._tables.change(
                    table.id, lambda table, txn: alerts.note_told_of_closed_dms(table, self._user_id)
                )

    def _hand(self, table: Table, note: str, showing: hand.Showing) -> tuple[Draft, str]:
        """What to show, and the plain hand's digest. Recording that keeps delivery from undoing the rest."""
        is_home = is_at_home(self._interaction, table)
        panel = partial(
            hand.panel,
            user_id=self._user_id,
            clock=self._tables.clock,
            in_dm=not is_home,
        )
        plain = panel(table)
        if is_home and (missing := missing_permissions(self._interaction)):
            # With their names known, the general advice would only repeat them.
            table, note = replace(table, channel_refuses=False), lines(note, refusals.cannot_post(missing))
        return panel(table, note=note, **showing) if note or any(showing.values()) else plain, plain.digest

    async def _send_dm(self, table: Table, write: Write, draft: Draft, digest: str) -> None:
        receipt = self._receipt(
            table, self._user_id, hand_shown(table, self._user_id, digest), is_new=not self._tapped
        )
        self._panels.track_dm(
            await self._deliver(table, write, receipt, (self.update if self._tapped else self.public)(draft))
        )

    async def _send_panel(self, table: Table, write: Write, draft: Draft, digest: str) -> Response | None:
        """Returns the panel that this one makes redundant."""
        response = await (self.update if self._tapped and self._tapped.flags.ephemeral else self.private)(
            draft
        )
        if write.crossed or self._panels.is_outdated(table):
            self._workers.request(table.id)
        return self._panels.track(table, self._user_id, response, None if write.crossed else digest)

    def _receipt(self, table: Table, audience: int, shown: Shown, *, is_new: bool) -> Receipt:
        channel_id = table.venue.channel_id if audience == CHANNEL else self._interaction.channel_id or 0
        return Receipt(
            audience, channel_id, self._tapped.id if self._tapped else 0, shown, is_new, table.revision
        )

    @contextmanager
    def _writing(self, target: Target) -> Iterator[Write]:
        try:
            with self._pending.writing(target) as write:
                yield write
        finally:
            if not target.is_panel:
                # A pass that is under way takes the receipt itself, or asks for another.
                self._workers.start(target.table_id)

    async def _deliver(
        self, table: Table, write: Write, receipt: Receipt, sending: Awaitable[Response]
    ) -> Response:
        """Send an answer that is, or changes, an audience's message, and leave a receipt for delivery."""
        try:
            response = await sending
        except BaseException:
            if not receipt.is_new:
                self._pending.add_receipt(table.id, receipt.with_unknown_text())
            raise
        if response.message_id:
            receipt = receipt._replace(message_id=response.message_id)
            self._pending.add_receipt(table.id, receipt.with_unknown_text() if write.crossed else receipt)
            if receipt.is_new:
                # At once, or a crash during a backlog would orphan it.
                with suppress(StorageError):
                    await self._tables.store.write(lambda db: receipt.store(db, table.id), durable=False)
        return response
