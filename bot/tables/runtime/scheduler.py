"""Carrying out what falls due: computer turns, reminders, timeouts and expiry."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor

from bot.tables.core.refusal import Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import substitutions
from bot.tables.people import presence, roster
from bot.tables.play import turns
from bot.tables.runtime import deadlines
from bot.tables.runtime.deadlines import Due
from bot.tables.runtime.service import Tables
from bot.tables.runtime.workers import Workers
from bot.tables.timing import turn_clock
from data import tables
from data.errors import StorageError
from data.records import News, PlayedBy, Seat, Status, Table
from engine import Action, Colour, Give
from engine.players import Level, choose

log = logging.getLogger(__name__)

_LONGEST_HURRY = 1
_RECOUNTS_A_TICK = 100
"""So that plays never wait long behind them."""

IsMember = Callable[[int, int], Awaitable[bool | None]]
"""Whether a person, the second id, is still in a server. None when Discord can't be reached."""


class Scheduler:
    def __init__(self, service: Tables, is_member: IsMember, thinker: Executor, rng: random.Random) -> None:
        """The executor is where computer players choose their plays."""
        self._service = service
        self._is_member = is_member
        self._executor = thinker
        self._rng = rng
        self._downtime: float | None = None
        self._to_recount: list[int] = []
        self.workers = Workers(self._run, service.clock, log)
        service.listeners.append(self._on_change)

    async def tick(self) -> None:
        await self._recount_after_downtime()
        now = self._service.clock.now()
        for table_id in await self._service.store.read(lambda db: tables.ids_due(db, now)):
            self.workers.start(table_id)

    async def _recount_after_downtime(self) -> None:
        """The calendar has moved on meanwhile, and with it quiet hours, holidays and deadlines on screen."""
        if (downtime := self._service.clock.downtime()) != self._downtime:
            self._to_recount, self._downtime = await self._service.read(tables.open_ids), downtime
        if batch := self._to_recount[:_RECOUNTS_A_TICK]:
            # First, since another tick may run meanwhile.
            del self._to_recount[: len(batch)]
            await self._recount(batch)

    async def _recount(self, table_ids: list[int]) -> None:
        """A fault in one table must not stop the tick, on which all the others depend."""
        try:
            await self._service.bring_up_to_date(table_ids)
        except StorageError:
            self._downtime = None  # So that the next tick starts again.
            raise
        except Exception:
            if len(table_ids) == 1:
                log.exception("table %d: couldn't be brought up to date", *table_ids)
                return
            for table_id in table_ids:
                await self._recount([table_id])

    def is_hurrying(self, table: Table) -> bool:
        """Whether computers are about to play, with no pause, for people who needn't see each move."""
        return (
            turn_clock.skips_ahead(table)
            and self._due(table, self._service.clock.now()) is Due.AUTOMATIC_TURN
        )

    async def caught_up(self, table: Table) -> Table:
        """The table once the turns that `is_hurrying` for have been played."""
        if not self.is_hurrying(table):
            return table
        self.workers.start(table.id)
        await self.workers.finished(table.id, _LONGEST_HURRY)
        return await self._service.get(table.id)

    def _due(self, table: Table, now: float) -> Due | None:
        coming = deadlines.next_due(table, self._service.computer_pause)
        if coming is None or coming[0] > now:
            return None
        return None if coming[1] is Due.TIMEOUT and self._service.is_excused(table.id) else coming[1]

    def _on_change(self, table: Table) -> None:
        if self._due(table, self._service.clock.now()):
            self.workers.request(table.id)

    def _plays_due(self, table: Table, now: float) -> dict[Colour, Due]:
        return {
            seat.colour: due
            for when, due, seat in deadlines.plays_due(table, self._service.computer_pause)
            if when <= now and not (due is Due.TIMEOUT and self._service.is_excused(table.id))
        }

    async def _run(self, table_id: int) -> None:
        """Only a play needs working out here. All else that is due follows from any change, even none."""
        try:
            seen = await self._service.get(table_id)
        except Refusal:
            return
        now = self._service.clock.now()
        if self._due(seen, now) is None:
            return
        planned = self._plays_due(seen, now)
        actions: dict[Colour, Action | None] = {}
        for colour, due in planned.items():
            seat = seen.seat(colour)
            is_member = await self._is_still_member(seen, seat) if due is Due.TIMEOUT else True
            if is_member is None:
                # Then their play can't reach us either.
                self._service.excuse(table_id)
                return
            actions[colour] = await self._choose(seen, seat) if is_member else None

        def carry_out(table: Table, txn: Transaction) -> None:
            # Someone may have played, paused or come back while the computer was thinking.
            still_due = self._plays_due(table, txn.now) if table.turns_played == seen.turns_played else {}
            for colour, action in actions.items():
                if still_due.get(colour) is planned[colour] and table.status is Status.PLAYING:
                    _play_for(
                        table, txn, table.seat(colour), action, timed_out=planned[colour] is Due.TIMEOUT
                    )

        await self._service.change(table_id, carry_out)

    async def _is_still_member(self, table: Table, seat: Seat) -> bool | None:
        if seat.user_id is None or not table.venue.has_channel:
            return True
        return await self._is_member(table.venue.server_id, seat.user_id)

    async def _choose(self, table: Table, seat: Seat) -> Action:
        # Someone's own cards are played for them well, whatever level their opponents have.
        level = Level(seat.level) if seat.user_id is None else Level.NORMAL
        return await asyncio.get_running_loop().run_in_executor(
            self._executor, choose, level, table.dealt.view(seat.colour), self._rng
        )


def _play_for(table: Table, txn: Transaction, seat: Seat, action: Action | None, *, timed_out: bool) -> None:
    """There is no action for someone who has left the server."""
    if action is None:
        substitutions.vacate(table, txn, seat, News.LEFT_SERVER)
        return
    by = PlayedBy.COMPUTER if seat.user_id is None or seat.away else PlayedBy.PREFERENCE
    if seat.holiday_ends_at is not None:
        by = PlayedBy.HOLIDAY
        # They asked for this, so the game counts for them. Not so if a rematch seated them unasked.
        if seat.user_id and seat.seen_at is not None:
            roster.note_played(table, seat.user_id)
    if timed_out:
        by = PlayedBy.TIMEOUT
        presence.note_missed_turn(table, seat)
    if isinstance(action, Give):
        turns.give(table, txn, action, by)
    else:
        turns.lay(table, txn, action, by)
