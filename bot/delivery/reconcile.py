"""One pass over one table: compare what each audience has seen with what is stored, and close the gap."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.delivery import faults
from bot.delivery.messages import MessageBuilder
from bot.delivery.panels import Panels
from bot.delivery.pending import PendingAnswers, Target
from bot.delivery.progress import Progress
from bot.delivery.rest import Rest
from bot.tables import alerts, seats, upkeep, waiting, waits
from bot.tables.clock import MINUTE
from bot.tables.moment import Moment
from bot.tables.quiet_hours import end_of_quiet
from bot.tables.service import Change, Tables
from bot.tables.workers import backoff
from bot.wording import board, history
from bot.wording.draft import Draft
from bot.wording.hand import panel, request_for, unasked_dm
from bot.wording.language import speaking
from data import people, posts, tables
from data.posts import CHANNEL, MENTION, Pending, Post, Shown, Stage
from data.records import Ending, Inbox, News, Pause, Preferences, Seat, Status, Table

log = logging.getLogger(__name__)

GIVE_UP_ON_ENDED_AFTER = 50
_LOOK_AGAIN_AFTER = 1


class Dependencies(NamedTuple):
    tables: Tables
    rest: Rest
    builder: MessageBuilder
    panels: Panels
    pending: PendingAnswers
    progress: Progress


def _stage_of(table: Table, user_id: int) -> Stage:
    if table.seat_of(user_id) is None:
        return Stage.UNSEATED
    if table.game is None:
        return Stage.LOBBY
    return Stage.RESULT if table.status is Status.ENDED else Stage.HAND


def hand_shown(table: Table, user_id: int, digest: str, call: int = -1) -> Shown:
    seat, request = table.seat_of(user_id), request_for(table, user_id)
    hits_taken, asked_at = seat.hits_taken if seat else 0, request.asked_at + 1 if request else 0
    return Shown(digest, call, stage=_stage_of(table, user_id), hits_taken=hits_taken, asked_at=asked_at)


class Reconciliation:
    def __init__(
        self,
        dependencies: Dependencies,
        table: Table,
        known: dict[int, Post],
        languages: Mapping[int, str],
        preferences: Mapping[int, Preferences],
        *,
        keep_boards: bool,
    ) -> None:
        self._tables, self._rest, self._builder, self._panels, self._pending, self._progress = dependencies
        self._clock = self._tables.clock
        self._table = table
        self._posts = known
        self._languages = languages
        self._preferences = preferences
        self._keep_boards = keep_boards
        self._has_one_board = table.game is not None and (table.options.one_board or waiting.is_solo(table))
        self._hands: dict[int, tuple[Draft, str]] = {}
        self._unsaved: set[int] = set()
        self._done_with: set[int] = set()
        self._put_off: set[int] = set()
        """The audiences to which an answer is on its way."""

    async def run(self, *, retry_now: bool) -> bool:
        """True if anything failed, and is to be tried again."""
        table = self._table
        if retry_now:
            for post in self._posts.values():
                post.retry_at = None
        self._adopt_receipts()
        if by_answers := alerts.calls_due(table).keys() - {seat.user_id for seat in self._unalerted()}:
            await self._note_alerted(by_answers)
        await self._alert_by_dm([seat for seat in self._unalerted() if alerts.prefers_dm(seat)])
        if table.venue.has_channel:
            await self._alert_in_channel()
        elif (stranded := self._unalerted()) and not any(map(alerts.takes_dms, stranded)):
            # Nothing can reach them, and the others must not wait for ever.
            await self._note_alerted([seat.user_id for seat in stranded])
        await self._panels.refresh(table, self._languages)
        for user_id in sorted(
            table.members().keys() | self._posts.keys() - {CHANNEL, MENTION},
            key=lambda each: each != table.awaited_id,
        ):
            await self._attempt(user_id, self._update_dm)
        # Someone who left a lobby has now been told so, and nothing more is kept of them.
        self._done_with = {
            each for each in self._posts.keys() - table.members().keys() - self._put_off if each > CHANNEL
        }
        retries = [post.retry_at for post in self._posts.values() if post.retry_at is not None]
        again = [self._clock.now() + _LOOK_AGAIN_AFTER] if self._put_off else []
        await self._save(
            lambda moment: tables.mark_delivered(moment.db, table, min(retries + again, default=None))
        )
        return bool(retries)

    @property
    def can_go_on(self) -> bool:
        """Whether an answer for which this pass left something undone has landed since."""
        return not all(self._pending.is_busy(Target(self._table.id, each)) for each in self._put_off)

    async def _alert_in_channel(self) -> None:
        """The post, and a DM for whoever it could not alert."""
        await self._attempt(CHANNEL, self._update_channel)
        if CHANNEL not in self._put_off:
            if self._table.options.one_board or MENTION in self._posts:
                await self._attempt(MENTION, self._update_mention)
            await self._alert_by_dm([seat for seat in self._unalerted() if alerts.takes_dms(seat)])

    def _adopt_receipts(self) -> None:
        """Take in the messages that answers to interactions have just sent or changed."""
        for receipt in self._pending.take_receipts(self._table.id, self._table.revision):
            receipt.apply_to(self._posts)
            self._unsaved.update((receipt.audience, *receipt.pinged))

    def _unalerted(self) -> list[Seat]:
        calls = alerts.calls_due(self._table)
        return [
            seat
            for seat in alerts.to_alert(self._table)
            if seat.user_id and self._posts.setdefault(seat.user_id, Post()).alerted < calls[seat.user_id]
        ]

    def _is_quiet_for(self, user_id: int) -> bool:
        wants = self._preferences.get(user_id)
        return wants is not None and end_of_quiet(wants, self._clock.wall()) is not None

    async def _alert_by_dm(self, seats: list[Seat]) -> None:
        async def alert(audience: int, post: Post) -> None:
            await self._send(audience, post, *self._hand(audience), alerting=(audience,))

        for seat in seats:
            if seat.user_id:
                await self._attempt(seat.user_id, alert)

    async def _attempt(self, audience: int, update: Callable[[int, Post], Awaitable[None]]) -> None:
        self._adopt_receipts()
        if self._pending.is_busy(Target(self._table.id, audience)) or self._pending.has_receipts(
            self._table.id, audience
        ):
            self._put_off.add(audience)
            return
        post = self._posts.setdefault(audience, Post())
        if post.retry_at is not None and post.retry_at > self._clock.now():
            return
        try:
            await update(audience, post)
            await self._delete_old(audience, post)
        except faults.FAULTS as fault:
            await self._failed(audience, post, fault)
        else:
            if post.failures:
                post.failures, post.retry_at = 0, None
                self._unsaved.add(audience)
            if audience == CHANNEL:
                await self._note_channel(refuses=False)

    async def _update_channel(self, audience: int, post: Post) -> None:
        table, seen = self._table, post.shown
        if table.pause is Pause.BOT_REMOVED or table.ending is Ending.CHANNEL_DELETED:
            post.to_delete.clear()
            return
        is_new_call = seen.call != table.call
        since = min(seen.turn, history.last_round(table)) if is_new_call else seen.since_turn
        # The post that gets through is the proof that the channel takes posts.
        draft = board.channel_post(replace(table, channel_refuses=False), self._clock, since)
        disposable = table.game is None or not self._keep_boards
        shown = Shown(draft.digest, table.call, table.turns_played, since, disposable)
        post.channel_id = table.venue.channel_id
        # Alone, a reminder is rare, and the fresh board is welcome.
        alerted = () if table.options.one_board and table.game else self._alerted_by(draft)
        may_edit = not ((is_new_call and not self._has_one_board) or post.pending or alerted)
        # A finished game's post is not worth posting again if someone has deleted it.
        if may_edit and (
            await self._edit(audience, post, draft, shown)
            or (table.status is Status.ENDED and not is_new_call)
        ):
            return
        await self._send(audience, post, draft, shown, alerting=alerted, silent=not alerted)

    def _alerted_by(self, draft: Draft) -> tuple[int, ...]:
        """Whoever can be neither mentioned nor sent a DM has asked for that, and the post is their alert."""
        return tuple(
            seat.user_id
            for seat in self._unalerted()
            if seat.user_id
            and not (seat.user_id in self._put_off and alerts.prefers_dm(seat))
            and (seat.user_id in draft.ping or not alerts.takes_dms(seat))
        )

    async def _update_mention(self, audience: int, post: Post) -> None:
        table = self._table
        if post.message_id and post.shown.call != table.call:
            post.to_delete.append(post.message_id)
            post.message_id = None
        if table.game is None or table.pause is Pause.BOT_REMOVED or not self._unalerted():
            return
        draft = board.mention(table, self._clock, board.channel_post(table, self._clock))
        if alerted := self._alerted_by(draft):
            post.channel_id = table.venue.channel_id
            await self._send(audience, post, draft, Shown(draft.digest, table.call), alerting=alerted)

    def _hand(self, user_id: int) -> tuple[Draft, Shown]:
        if user_id not in self._hands:
            with speaking(self._languages[user_id]):
                draft = panel(self._table, user_id, self._clock)
                self._hands[user_id] = unasked_dm(self._table, user_id, draft), draft.digest
        draft, digest = self._hands[user_id]
        return draft, hand_shown(self._table, user_id, digest, self._table.call)

    def _is_news(self, user_id: int, post: Post, shown: Shown) -> bool:
        """Whether the DM needs a new message.

        An edit notifies nobody, and they may never look at the channel.
        """
        stage = shown.stage
        if stage is post.shown.stage:
            return shown.asked_at > post.shown.asked_at
        seat, past = self._table.seat_of(user_id), self._table.participant(user_id)
        if seat is None:
            return past is not None and past.left_because is News.REPLACED and post.message_id is not None
        if not self._table.venue.has_channel:
            return True
        return stage is Stage.HAND or (stage is Stage.RESULT and seat.plays_by_dm)

    async def _update_dm(self, user_id: int, post: Post) -> None:
        table, seat = self._table, self._table.seat_of(user_id)
        if seat and not alerts.takes_dms(seat):
            if seat.inbox is not Inbox.OPEN:
                post.to_delete.clear()
            elif post.message_id:
                post.to_delete.append(post.message_id)
                post.message_id, post.shown = None, Shown()
            return
        if (
            post.message_id is None
            and not post.pending
            and (seat is None or (table.game is None and table.venue.has_channel))
        ):
            return
        draft, shown = self._hand(user_id)
        is_news = self._is_news(user_id, post, shown)
        # An edit would go unnoticed, so a hit gets a new message, without a sound.
        was_hit = (
            bool(seat and alerts.prefers_dm(seat) and not waiting.is_solo(table))
            and shown.hits_taken > post.shown.hits_taken
        )
        may_edit = not (post.pending or is_news or (was_hit and post.shown.digest != shown.digest))
        if may_edit and (await self._edit(user_id, post, draft, shown) or shown.stage is not Stage.HAND):
            return
        # Whoever is awaited has had their turn's one alert.
        await self._send(
            user_id,
            post,
            draft,
            shown,
            silent=not is_news or (table.awaits(user_id) and not shown.asked_at),
        )

    async def _edit(self, audience: int, post: Post, draft: Draft, shown: Shown) -> bool:
        """False if there is no message that can be edited."""
        if post.channel_id is None or post.message_id is None:
            return False
        if post.shown.digest == shown.digest and post.shown.call != shown.call and audience == CHANNEL:
            post.shown = shown
            self._unsaved.add(audience)
        elif post.shown.digest != shown.digest:
            message = await self._builder.build(replace(draft, ping=()))
            try:
                with self._pending.writing(Target(self._table.id, audience)) as write:
                    await self._rest.edit(post.channel_id, post.message_id, message)
            except faults.FAULTS as fault:
                if faults.needs_new_message(fault):
                    return False
                # It may have landed, so nothing is known of what the message says now.
                post.shown = replace(post.shown, digest="")
                raise
            self._progress.clear()
            post.shown = replace(shown, digest="") if write.crossed else shown
            self._unsaved.add(audience)
        return True

    async def _send(
        self,
        audience: int,
        post: Post,
        draft: Draft,
        shown: Shown,
        *,
        alerting: tuple[int, ...] = (),
        silent: bool = False,
    ) -> None:
        channel_id = post.channel_id = post.channel_id or await self._dm_channel(audience)
        awake = [each for each in alerting or (audience,) if not self._is_quiet_for(each)]
        silent |= not awake
        is_repeat = post.pending is not None
        pending = post.pending = post.pending or Pending(secrets.token_hex(12), shown)
        message = await self._builder.build(
            replace(draft, ping=tuple(each for each in draft.ping if each in awake))
        )
        self._unsaved.add(audience)
        await self._save()
        try:
            message_id, content = await self._rest.send(channel_id, message, pending.nonce, silent=silent)
        except faults.FAULTS as fault:
            if faults.is_refusal(fault) and not is_repeat:
                post.pending = None
            raise
        self._progress.clear()
        # Discord answers a repeated nonce with the earlier message, which may show an earlier turn.
        is_earlier = is_repeat and pending.shown != shown and content.strip() != message.content.strip()
        if post.message_id and post.shown.disposable:
            post.to_delete.append(post.message_id)
        post.message_id, post.shown, post.pending = message_id, pending.shown if is_earlier else shown, None
        self._unsaved.add(audience)
        if audience > CHANNEL:
            self._panels.note_seen(self._table, audience, channel_id)
        if is_earlier and pending.shown.call != shown.call:
            await self._send(audience, post, draft, shown, alerting=alerting, silent=silent)
            return
        for user_id in alerting:
            self._posts[user_id].alerted = self._table.call
        self._unsaved.update(alerting)
        await (self._note_alerted(alerting) if alerting else self._save())
        if is_earlier:
            await self._edit(audience, post, draft, shown)

    async def _note_alerted(self, user_ids: Collection[int | None]) -> None:
        call = self._table.call
        await self._report(lambda table, moment: waits.note_alerted(table, moment, user_ids, call))

    async def _dm_channel(self, user_id: int) -> int:
        known = await self._tables.read(people.dm_channel_id, user_id)
        if known is not None:
            return known
        opened = await self._rest.open_dm(user_id)
        await self._save(lambda moment: people.save_dm_channel_id(moment.db, user_id, opened))
        return opened

    async def _delete_old(self, audience: int, post: Post) -> None:
        while post.to_delete and post.channel_id:
            if not await self._panels.delete_dm(post.to_delete[0]):
                try:
                    await self._rest.delete(post.channel_id, post.to_delete[0])
                except faults.FAULTS as fault:
                    if not faults.is_refusal(fault):
                        raise
                    log.warning("table %d: left an old message: %s", self._table.id, faults.describe(fault))
            del post.to_delete[0]
            self._unsaved.add(audience)

    async def _failed(self, audience: int, post: Post, fault: Exception) -> None:
        table, refused = self._table, faults.is_refusal(fault)
        self._unsaved.add(audience)
        post.failures += 1
        # A channel that has been refusing for days says nothing of the bot's health.
        if not faults.is_closed_inbox(fault) and (post.failures == 1 or not refused):
            self._progress.failed(faults.describe(fault))
        if not refused and alerts.calls_due(table):
            self._tables.excuse(table.id, 1.5 * MINUTE)
        wait = max(
            backoff(post.failures, *((2, 10 * MINUTE) if refused else (1, MINUTE))),
            getattr(fault, "retry_after", 0),
        )
        post.retry_at, outcome = self._clock.now() + wait, f"trying again in {wait:g} s"
        if audience > CHANNEL and faults.is_closed_inbox(fault):
            post.retry_at, post.pending, outcome = None, None, "no more DMs to them in this game"
            await self._close_inbox(audience)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL and audience <= CHANNEL:
            post.retry_at, outcome = None, "ending the game"
            await upkeep.channel_deleted(self._tables, table.venue.server_id, table.venue.channel_id)
        elif faults.code(fault) == faults.UNKNOWN_CHANNEL:
            self._posts[audience] = Post(failures=post.failures, retry_at=post.retry_at)
            await self._save(lambda moment: people.save_dm_channel_id(moment.db, audience, None))
        elif table.status is Status.ENDED and post.failures >= GIVE_UP_ON_ENDED_AFTER:
            post.retry_at, outcome = None, "giving up"
        elif audience == CHANNEL and refused and table.status is not Status.ENDED:
            await self._note_channel(refuses=True)
        where = "the channel" if audience <= CHANNEL else "a DM"
        log.warning("table %d: couldn't update %s: %s; %s", table.id, where, faults.describe(fault), outcome)

    async def _note_channel(self, *, refuses: bool) -> None:
        if self._table.channel_refuses != refuses:
            alerts.note_channel(self._table, refuses=refuses)
            self._hands.clear()
            await self._save()
            await self._tables.change(
                self._table.id, lambda table, _: alerts.note_channel(table, refuses=refuses)
            )

    async def _close_inbox(self, user_id: int) -> None:
        if self._table.seat_of(user_id) is None:
            self._posts[user_id] = Post()
        await self._report(lambda table, _: alerts.note_dms_closed(table, user_id))
        if not self._table.venue.has_channel:
            await self._tables.change(
                self._table.id, lambda table, moment: seats.note_unreachable(table, moment, user_id)
            )

    async def _report(self, fact: Change) -> None:
        """Tell the stored table, and this pass's copy, in one transaction with the posts."""

        def write(moment: Moment) -> None:
            self._tables.apply(moment, self._table.id, fact, deliver=False)
            fact(self._table, moment)

        await self._save(write)

    async def _save(self, also: Callable[[Moment], object] | None = None) -> None:
        def write(moment: Moment) -> None:
            for audience in self._unsaved:
                posts.save(moment.db, self._table.id, audience, self._posts[audience])
            for audience in self._done_with:
                posts.delete(moment.db, self._table.id, audience)
            if also:
                also(moment)

        await self._tables.transact(write, durable=False)
        self._unsaved.clear()
