"""The open database: one writer, one reader, and whole transactions."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TypeAlias, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from data.errors import StorageError, primary_code, storage_error
from data.schema import MIGRATIONS, migrate, stored_version

Db: TypeAlias = sqlite3.Connection
"""What the query functions take. It is valid only inside `Store.read` or `Store.write`."""

BUSY_SECONDS = 1.0
_SCRUB_WAITS_MS = 500

T = TypeVar("T")


class _Connection(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    So no coroutine can roll back another's rows, a cancelled caller leaves no transaction open,
    and a busy event loop adds nothing to the time for which the write lock is held.
    """

    async def run(self, work: Callable[[Db], T]) -> T:
        try:
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            raise storage_error(error) from error
        return result


def _begin(db: Db, give_up_at: float) -> None:
    # Not SQLite's busy timeout, which starts afresh for each of the writes queued behind a lock.
    while True:
        try:
            db.execute("BEGIN IMMEDIATE")
            return
        except sqlite3.OperationalError as error:
            if primary_code(error) != sqlite3.SQLITE_BUSY or time.perf_counter() > give_up_at:
                raise
            time.sleep(0.02)


class Store:
    def __init__(self, writer: _Connection, reader: _Connection, resources: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._resources = resources
        self._durable = True

    @classmethod
    async def open(cls, path: Path, migrations: Sequence[str] = MIGRATIONS) -> "Store":
        """Open or create the database, as the only bot using it."""

        def prepare(db: Db) -> None:
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                db.execute(f"PRAGMA {pragma}")
            migrate(db, migrations)
            # A read-only file opens without complaint; better to find out now than at the first play.
            db.execute("UPDATE heartbeat SET connected_on = NULL")
            for pragma in ("foreign_keys = ON", "busy_timeout = 0"):
                db.execute(f"PRAGMA {pragma}")

        def connect() -> Db:
            return sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)

        async with AsyncExitStack() as resources:
            resources.callback(_claim(path, migrations).release)
            try:
                writer, reader = _Connection(connect, 64), _Connection(connect, 64)
                await resources.enter_async_context(writer)
                await writer.run(prepare)
                await resources.enter_async_context(reader)
            except sqlite3.Error as error:
                raise storage_error(error) from error
            return cls(writer, reader, resources.pop_all())

    async def close(self) -> None:
        await self._resources.aclose()

    async def read(self, work: Callable[[Db], T]) -> T:
        return await self._reader.run(work)

    async def write(self, work: Callable[[Db], T], *, durable: bool = True) -> T:
        """Run `work` as one transaction; any exception undoes all of it.

        Every commit survives a crash of the bot. A durable one survives a power cut too.
        """
        give_up_at = time.perf_counter() + BUSY_SECONDS

        def transaction(db: Db) -> T:
            if durable != self._durable:
                db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            _begin(db, give_up_at)
            try:
                result = work(db)
                db.commit()
                return result
            finally:
                db.rollback()

        return await self._writer.run(transaction)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of deleted rows.

        It waits for reads under way, but not for as long as a backup may take: plays are queued behind it.
        """

        def empty_log(db: Db) -> None:
            db.execute(f"PRAGMA busy_timeout = {_SCRUB_WAITS_MS}")
            try:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                db.execute("PRAGMA busy_timeout = 0")

        await self._writer.run(empty_log)


def _claim(path: Path, migrations: Sequence[str]) -> FileLock:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stored_version(path, migrations)
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(timeout=0)
        if not path.exists():
            path.touch(mode=0o600)  # It will hold everybody's cards.
    except Timeout:
        raise StorageError("another bot process is already using it. Stop that one first") from None
    except OSError as error:
        raise StorageError(f"its folder can't be written ({error.strerror})") from error
    except sqlite3.Error as error:
        raise storage_error(error) from error
    return lock
