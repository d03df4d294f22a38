"""Running game nights: taking each step as it falls due, and bringing Discord up to what is stored."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.delivery.transport import faults
from bot.delivery.transport.messages import MessageBuilder
from bot.delivery.transport.rest import Rest
from bot.tables.core.clock import DAY, MINUTE
from bot.tables.core.transaction import Transaction
from bot.tables.nights import planning, record, rounds, scoring
from bot.tables.runtime.service import Tables
from bot.tables.runtime.workers import Workers, backoff
from bot.wording.screens import night as wording
from bot.wording.text.language import speaking
from data import languages, nights, people, servers
from data.night_records import Letter, Night, Phase, Topic
from data.records import Status, Table

log = logging.getLogger(__name__)

_GIVE_UP_ON_ENDED_AFTER = DAY
_LONGEST_BACKOFF = 10 * MINUTE
_SOONEST_EVENT = MINUTE
"""Discord refuses an event whose start has passed."""


class Nights:
    """Steps and messages have workers of their own, so that a slow edit never delays a round."""

    def __init__(self, tables: Tables, rest: Rest, builder: MessageBuilder) -> None:
        self._tables, self._clock = tables, tables.clock
        self._rest = rest
        self._builder = builder
        self._steps = Workers(self._advance, tables.clock, log, "night")
        self._posts = Workers(self._deliver, tables.clock, log, "night")
        self._failing: dict[int, tuple[int, int]] = {}
        """For each night that is waiting to retry: its server, and how often it has failed."""
        self._downtime: float | None = None
        tables.listeners.append(self._on_change)

    async def tick(self) -> None:
        now, wall = self._clock.now(), self._clock.wall()
        for night_id in await self._tables.read(nights.ids_due, now, wall):
            self._steps.start(night_id)
        waiting = await self._tables.read(nights.ids_to_deliver, now)
        if (downtime := self._clock.downtime()) != self._downtime:
            # A round now ends later than its post says.
            self._downtime = downtime
            waiting += await self._tables.read(nights.ids_under_way)
        for night_id in waiting:
            self._posts.start(night_id)

    @property
    def is_working(self) -> bool:
        return bool(self._steps or self._posts)

    def changed(self, night_id: int) -> None:
        self._steps.request(night_id)

    def retry(self, server_id: int) -> None:
        for night_id, (its_server, _) in self._failing.items():
            if its_server == server_id:
                self._posts.request(night_id)

    async def check_post(self, night: Night) -> None:
        """Discord doesn't tell the bot of a deleted message, so only an edit finds that out."""

        def doubt(stored: Night) -> None:
            stored.post_digest = ""

        await self._note(night, doubt)
        self._posts.request(night.id)

    async def channel_deleted(self, server_id: int, channel_id: int) -> None:
        for night in await self._tables.read(nights.coming, server_id):
            if night.venue.channel_id == channel_id:
                await self._tables.transact(partial(_lose_channel, night_id=night.id))

    async def stop(self) -> None:
        await self._steps.stop()
        await self._posts.stop(grace=2)

    def _on_change(self, table: Table) -> None:
        if table.night and table.status is Status.ENDED:
            self.changed(table.night.night_id)

    async def _language(self, night: Night) -> str:
        company: list[int | None] = [*night.guests] or [night.organiser_id]
        return await self._tables.read(languages.of_company, night.venue.server_id, company)

    async def _note(self, night: Night, receipt: Callable[[Night], object]) -> None:
        def write(txn: Transaction) -> None:
            if stored := nights.get(txn.db, night.id):
                receipt(stored)
                nights.save_receipts(txn.db, stored)

        await self._tables.transact(write, durable=False)

    async def _advance(self, night_id: int) -> None:
        night = await self._tables.read(nights.get, night_id)
        threads = rounds.Threads.UNCHECKED
        if night and rounds.is_time_to_seat(night, self._clock.now(), self._clock.wall()):
            await self._check_threads(night)
            threads = rounds.Threads.OPEN if await self._open_threads(night) else rounds.Threads.REFUSED

        def step(txn: Transaction) -> list[int]:
            seated = rounds.advance(txn, night_id, threads)
            return [self._tables.add(txn, table).id for table in seated]

        await self._tables.change_all(step, rounds.deal)
        self._posts.request(night_id)

    async def _check_threads(self, night: Night) -> None:
        """A game that is dealt in a deleted thread ends at once, so Discord is asked about each."""

        async def check(thread_id: int) -> None:
            with suppress(*faults.FAULTS):
                if await self._rest.is_thread_lost(thread_id):
                    night.lost_thread_ids.append(thread_id)
                    await self._note(night, lambda stored: stored.lost_thread_ids.append(thread_id))

        await asyncio.gather(*map(check, await self._tables.read(rounds.free_threads, night)))

    async def _open_threads(self, night: Night) -> bool:
        """Those that the round still lacks. False if Discord wouldn't open them all."""
        lacking = await self._tables.read(rounds.threads_lacking, night)
        if not lacking:
            return True
        known, channel_id = {*night.thread_ids, *night.lost_thread_ids}, night.venue.channel_id
        first = len(known) + 1
        with speaking(await self._language(night)):
            names = [wording.thread_name(night, number) for number in range(first, first + lacking)]

        def find(name: str) -> int | None:
            """Opening a thread takes no nonce, so after a crash or a lost answer it is known by its name."""
            return min(self._rest.own_threads(channel_id, name) - known, default=None)

        async def find_or_open(name: str) -> int | None:
            try:
                return find(name) or await self._rest.open_thread(channel_id, name)
            except faults.FAULTS as fault:
                log.warning("night %d: couldn't open a thread: %s", night.id, faults.describe(fault))
                return find(name)

        # discord.py fails requests that queue behind the first, until that has told it the route's limit.
        tried = [await find_or_open(names[0]), *await asyncio.gather(*map(find_or_open, names[1:]))]
        opened = [each for each in tried if each]
        await self._note(night, lambda stored: stored.thread_ids.extend(opened))
        return len(opened) == lacking

    async def _deliver(self, night_id: int) -> None:
        night = await self._tables.read(nights.get, night_id)
        if night is None:
            self._failing.pop(night_id, None)
            await self._tables.transact(lambda txn: nights.set_aside(txn.db, night_id, txn.wall))
            return
        wait = await self._reconcile(night)
        is_stale = self._clock.wall() - (night.ended_on or float("inf")) > _GIVE_UP_ON_ENDED_AFTER
        _, failures = self._failing.pop(night_id, (0, 0))
        retry_at = None
        if wait is not None and not is_stale:
            self._failing[night_id] = night.venue.server_id, failures + 1
            retry_at = self._clock.now() + max(backoff(failures + 1, 2, _LONGEST_BACKOFF), wait)
        await self._tables.transact(lambda txn: nights.mark_delivered(txn.db, night, retry_at), durable=False)

    async def _reconcile(self, night: Night) -> float | None:
        """The least time to wait before trying again, if anything is left. One failure stops nothing else."""
        if night.phase is Phase.UNDATED:
            return None
        if await self._tables.read(servers.is_removed, night.venue.server_id):
            return _LONGEST_BACKOFF  # The bot may be invited back.
        seats = [partial(self._send, each) for each in night.letters if each.topic is Topic.SEATS]
        with speaking(await self._language(night)):
            failed = await asyncio.gather(*(self._attempt(night, send) for send in seats))
            for update in (self._update_post, self._send_in_order, self._update_event):
                failed.append(await self._attempt(night, update))
        # A long limit on one route must not hold up the others. `Rest` keeps that one closed.
        return min((faults.retry_after(each) for each in failed if each), default=None)

    async def _attempt(self, night: Night, update: Callable[[Night], Awaitable[None]]) -> Exception | None:
        try:
            await update(night)
        except faults.FAULTS as fault:
            log.warning("night %d: couldn't update Discord: %s", night.id, faults.describe(fault))
            if faults.code(fault) != faults.UNKNOWN_CHANNEL:
                return fault
            await self._tables.transact(lambda txn: _lose_channel(txn, night.id))
        return None

    async def _update_post(self, night: Night) -> None:
        draft, channel_id = wording.post(night, self._clock), night.venue.channel_id
        if draft.digest == night.post_digest:
            return
        message, post_id = await self._builder.build(draft), night.post_id
        if post_id:
            try:
                await self._rest.edit(channel_id, post_id, message)
            except faults.FAULTS as fault:
                # A rate limit is waited out, or each Join would leave one more post behind.
                if faults.code(fault) != faults.UNKNOWN_MESSAGE:
                    raise
                post_id = None
        if post_id is None and night.ended_on is None:
            # Made from what is stored, so that it is the same after a crash.
            nonce = hashlib.blake2s(f"{night.id} {night.post_id}".encode(), digest_size=12).hexdigest()
            post_id, content = await self._rest.send(channel_id, message, nonce, silent=False)
            if content.strip() != message.content.strip():
                await self._rest.edit(channel_id, post_id, message)

        def note(stored: Night) -> None:
            if stored.event_id and stored.post_id != post_id:
                stored.event_starts_on = 0  # It links to the old post.
            stored.post_id, stored.post_digest = post_id, draft.digest

        note(night)
        await self._note(night, note)

    async def _send_in_order(self, night: Night) -> None:
        for letter in night.letters:
            if letter.topic is not Topic.SEATS:
                await self._send(letter, night)

    async def _usernames(self, night: Night, page: int) -> dict[str, str]:
        """For the names on that page which the font may not be able to draw."""
        shown = {guest.name for _, guest in scoring.standings(night)[planning.places_on(page)]}
        found = {}
        with suppress(*faults.FAULTS):
            for user_id, guest in night.guests.items():
                is_doubtful = guest.name in shown and not guest.name.isascii()
                if is_doubtful and (member := await self._rest.member(night.venue.server_id, user_id)):
                    found[guest.name] = member["user"]["username"]
        return found

    async def _send(self, letter: Letter, night: Night) -> None:
        usernames = await self._usernames(night, letter.page) if letter.topic is Topic.OUTCOME else {}
        draft = wording.letter(night, letter, self._clock, usernames)
        if letter.topic is Topic.SEATS:
            wishes = {each: await self._tables.read(people.preferences, each) for each in draft.ping}
            draft = replace(draft, ping=tuple(each for each in draft.ping if wishes[each].mentions))
        # Without Attach Files, the words alone can still get through.
        for each in (draft, replace(draft, scene=None)):
            try:
                message = await self._builder.build(each)
                await self._rest.send(letter.channel_id, message, letter.nonce, silent=letter.silent)
                break
            except faults.FAULTS as fault:
                if faults.is_refusal(fault) and letter.topic is Topic.SEATS:
                    break  # The table's own delivery deals with its thread.
                if not (faults.is_refusal(fault) and each.scene):
                    raise

        def note(stored: Night) -> None:
            stored.letters = [each for each in stored.letters if each.nonce != letter.nonce]

        await self._note(night, note)

    async def _update_event(self, night: Night) -> None:
        server_id, event_id = night.venue.server_id, night.event_id
        wall = self._clock.wall()
        is_ahead = night.wants_event and night.phase is Phase.PLANNED and night.starts_on > wall
        try:
            if event_id and night.ended_on is not None:
                await self._rest.delete_event(server_id, event_id)
                event_id = None
            elif night.post_id and (event_id or is_ahead) and night.event_starts_on != night.starts_on:
                start = max(night.starts_on, wall + _SOONEST_EVENT)
                event_id = await self._rest.put_event(server_id, event_id, *wording.event(night, start))
            else:
                return
        except faults.FAULTS as fault:
            if not faults.is_refusal(fault):
                raise
            log.warning("night %d: going on without its event: %s", night.id, faults.describe(fault))
            event_id = None

        def note(stored: Night) -> None:
            stored.event_id, stored.event_starts_on = event_id, night.starts_on

        await self._note(night, note)


def _lose_channel(txn: Transaction, night_id: int) -> None:
    night = nights.get(txn.db, night_id)
    if night and night.ended_on is None:
        night.weekly = False
        planning.end(night, txn, Phase.FINISHED if night.round_number else Phase.CANCELLED)
        night.letters = []
        record.save(txn, night)
