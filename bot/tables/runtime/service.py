"""The one way to change a table: a function run inside one transaction, then word to the listeners."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec, TypeVar

from bot.tables.core.clock import MINUTE, Clock
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, Transaction
from bot.tables.hosting import hosts, last_rules
from bot.tables.people import presence
from bot.tables.runtime import deadlines, listeners
from bot.tables.timing import wait_summary
from data import heartbeat, servers, tables
from data.errors import StorageError
from data.records import Status, Table
from data.store import Db, Store
from engine import Shuffle

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[[Table, Transaction], object]

GRACE = MINUTE


class Tables:
    def __init__(self, store: Store, clock: Clock, shuffle: Shuffle, computer_pause: float | None) -> None:
        self.store = store
        self.clock = clock
        self.computer_pause = computer_pause
        self.listeners: list[Callable[[Table], None]] = []
        """Told of each change once it is committed."""
        self._shuffle = shuffle
        self._excused_until: dict[int | None, float] = {}

    def excuse(self, table_id: int | None = None, seconds: float = GRACE) -> None:
        """Time nobody out for a while, at one table or all: a fault may have kept them from playing."""
        now = self.clock.now()
        self._excused_until = {key: until for key, until in self._excused_until.items() if until > now}
        self._excused_until[table_id] = now + seconds

    def is_excused(self, table_id: int) -> bool:
        return any(self._excused_until.get(key, 0) > self.clock.now() for key in (None, table_id))

    async def read(self, query: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.store.read(lambda db: query(db, *args, **kwargs))

    async def get(self, table_id: int) -> Table:
        return await self.read(_existing, table_id)

    async def in_channel(self, channel_id: int) -> Table | None:
        return await self.read(tables.open_in_channel, channel_id)

    async def seating(self, user_id: int) -> list[Table]:
        return await self.read(tables.seating, user_id)

    async def transact(self, work: Callable[[Transaction], T], *, durable: bool = True) -> T:
        now, wall = self.clock.now(), self.clock.wall()
        try:
            return await self.store.write(
                lambda db: work(Transaction(db, now, wall, self._shuffle)), durable=durable
            )
        except StorageError:
            self.excuse()
            raise

    async def create(self, build: Callable[[Transaction], Table]) -> Table:
        table = await self.transact(lambda txn: self.add(txn, build(txn)))
        return self._tell([table])[0]

    async def change(self, table_id: int, change: Change) -> Table:
        """Apply a change to the stored table. A Refusal raised by it leaves everything as it was."""
        return (await self.change_for(table_id, change))[0]

    async def change_for(self, table_id: int, change: Callable[[Table, Transaction], T]) -> tuple[Table, T]:
        """As `change`, with what the change returned."""
        table, result = await self.transact(lambda txn: self.apply(txn, table_id, change))
        self._tell([table])
        return table, result

    async def act(
        self, table_id: int, person: Person, change: Callable[[Table, Transaction], T]
    ) -> tuple[Table, T]:
        """As `change_for`, for something that a person does."""

        def seen_and_done(table: Table, txn: Transaction) -> T:
            presence.note_seen(table, txn, person)
            result = change(table, txn)
            presence.note_back(table, txn, person)
            return result

        try:
            return await self.change_for(table_id, seen_and_done)
        except hosts.HostNeeded:
            await self.note(table_id, lambda table, txn: hosts.summon(table, txn, person))
            raise

    async def note(self, table_id: int, change: Change) -> None:
        """As `change`, for a fact that no message need show."""
        await self._quietly([table_id], change)

    async def bring_up_to_date(self, table_ids: Iterable[int]) -> None:
        await self._quietly(table_ids, lambda table, txn: None, durable=False)

    async def _quietly(self, table_ids: Iterable[int], change: Change, *, durable: bool = True) -> None:
        def work(txn: Transaction) -> list[Table]:
            stored = (table for each in table_ids if (table := tables.get(txn.db, each)))
            pairs = [(each, self.apply(txn, each.id, change, deliver=False)[0]) for each in stored]
            return [after for before, after in pairs if after.revision != before.revision]

        self._tell(await self.transact(work, durable=durable))

    async def change_all(self, select: Callable[[Transaction], Iterable[int]], change: Change) -> list[Table]:
        """Apply one change to several tables, in one transaction with whatever `select` writes."""
        changed = await self.transact(lambda txn: [self.apply(txn, each, change)[0] for each in select(txn)])
        return self._tell(changed)

    def add(self, moment: Transaction, table: Table) -> Table:
        """Store a new table, in an open transaction. A rematch leaves the channel's rules as they are."""
        servers.mark_present(moment.db, table.venue.server_id)
        self._save(table, moment, members_before={})
        if table.rematch_of is None and table.night is None:
            last_rules.remember(moment.db, table)
        return table

    def apply(
        self,
        moment: Transaction,
        table_id: int,
        change: Callable[[Table, Transaction], T],
        *,
        deliver: bool = True,
    ) -> tuple[Table, T]:
        """Load, change and save, inside a transaction that is already open.

        Whatever the passing of time has brought about is delivered, even without `deliver`.
        """
        table = _existing(moment.db, table_id)
        members, options, timely = table.members(), table.options, _changed_by_time(table)
        _settle(table, moment, listeners.BEFORE_ANY_CHANGE)
        result = change(table, moment)
        _settle(table, moment, listeners.AFTER_ANY_CHANGE)
        self._save(table, moment, members, deliver=deliver or _changed_by_time(table) != timely)
        if table.status is Status.LOBBY and table.options != options:
            last_rules.remember(moment.db, table, options)
        return table, result

    def _save(
        self,
        table: Table,
        txn: Transaction,
        members_before: dict[int, bool],
        *,
        deliver: bool = True,
    ) -> None:
        wait_summary.refresh(table, txn)
        due = deadlines.next_due(table, self.computer_pause)
        tables.save(txn.db, table, due[0] if due else None, deliver=deliver)
        if table.members() != members_before:
            tables.save_members(txn.db, table)
        # So that after a crash the clock never reads earlier than a time stored in a table.
        heartbeat.save_clock(txn.db, txn.now)

    def _tell(self, changed: list[Table]) -> list[Table]:
        for table in changed:
            for listener in self.listeners:
                listener(table)
        return changed


def _settle(table: Table, txn: Transaction, steps: Iterable[Change]) -> None:
    for step in steps:
        if table.status is not Status.ENDED:
            step(table, txn)


def _changed_by_time(table: Table) -> object:
    on_holiday = [seat.holiday_ends_at is not None for seat in table.seats]
    return table.post_number, table.deadlines_moved, len(table.end_votes), on_holiday


def _existing(db: Db, table_id: int) -> Table:
    table = tables.get(db, table_id)
    if table is None:
        raise Refusal(Reason.TABLE_DAMAGED if tables.is_set_aside(db, table_id) else Reason.TABLE_FORGOTTEN)
    return table
