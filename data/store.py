"""The open database: one writer, one reader, and whole transactions."""

import contextlib
import logging
import os
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

from filelock import FileLock, Timeout

from data.connection import Connection
from data.errors import DamagedRecord, DamagedTable, StorageError, primary_code, storage_error
from data.schema import MIGRATIONS, migrate, stored_version

log = logging.getLogger(__name__)

Db: TypeAlias = sqlite3.Connection
"""What the query functions take. It is valid only inside `Store.read` or `Store.write`."""

BUSY_SECONDS = 1.0
_SCRUB_WAITS_MS = 500

T = TypeVar("T")


def lenient_text(raw: bytes) -> str:
    return raw.decode(errors="replace")


def lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


def _pragma(db: Db, pragma: str) -> object:
    return next(iter(db.execute(f"PRAGMA {pragma}").fetchall()), [None])[0]


def _set_aside(table_id: int, db: Db) -> None:
    """Free its channel and its people. Its state and log stay, for as long as a finished game's would."""
    db.execute(
        """UPDATE tables SET set_aside = 1, due_at = NULL, deliver_at = NULL,
            ended_on = coalesce(ended_on, CAST(strftime('%s') AS REAL)) WHERE id = ?""",
        (table_id,),
    )
    for named_in in ("members", "posts"):
        db.execute(f"DELETE FROM {named_in} WHERE table_id = ?", (table_id,))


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
    def __init__(self, writer: Connection, reader: Connection, resources: AsyncExitStack) -> None:
        self._writer = writer
        self._reader = reader
        self._resources = resources
        self._durable = True
        self._lock_file: Path | None = None
        self.failing = False
        """Whether the last write failed, as on a full disk."""

    @classmethod
    async def open(cls, path: Path, migrations: Sequence[str] = MIGRATIONS) -> "Store":
        """Open or create the database, as the only bot using it."""

        def prepare(db: Db) -> None:
            # The bot's own file is always in WAL mode, and a backup never is.
            is_backup = bool(_pragma(db, "user_version")) and _pragma(db, "journal_mode") != "wal"
            if not is_backup:
                _pragma(db, "journal_mode = WAL")
            for pragma in ("synchronous = FULL", "secure_delete = ON"):
                _pragma(db, pragma)
            migrate(db, migrations)
            if is_backup:
                db.execute("UPDATE heartbeat SET restored = 1")
                _pragma(db, "journal_mode = WAL")
            # A read-only file opens without complaint; better to find out now than at the first play.
            db.execute("UPDATE heartbeat SET connected_on = NULL")
            for pragma in ("foreign_keys = ON", "busy_timeout = 0"):
                _pragma(db, pragma)

        def connect() -> Db:
            db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
            # So that broken text is one damaged record rather than a failed query.
            db.text_factory = lenient_text
            return db

        async with AsyncExitStack() as resources:
            resources.callback(_claim(path, migrations).release)
            try:
                writer, reader = Connection(connect), Connection(connect)
                await resources.enter_async_context(writer)
                await writer.run(prepare)
                await resources.enter_async_context(reader)
            except sqlite3.Error as error:
                raise storage_error(error) from error
            store = cls(writer, reader, resources.pop_all())
        store._lock_file = lock_file(path)
        return store

    def show_life(self, when: float) -> None:
        """Date the lock file, which works even on a full disk, so that `health` can tell that from a dead
        bot.
        """
        if self._lock_file:
            with contextlib.suppress(OSError):
                os.utime(self._lock_file, (when, when))

    async def close(self) -> None:
        self.show_life(0)
        # A heartbeat that is still under way must not date it again.
        self._lock_file = None
        await self._resources.aclose()

    async def read(self, work: Callable[[Db], T]) -> T:
        return await self._despite_damage(lambda: self._reader.run(work))

    async def write(self, work: Callable[[Db], T], *, durable: bool = True) -> T:
        """Run `work` as one transaction; any exception undoes all of it.

        Every commit survives a crash of the bot. A durable one survives a power cut too.
        `work` is run again if it meets a damaged table.
        """
        return await self._despite_damage(lambda: self._write(work, durable))

    async def _despite_damage(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await attempt()
            except DamagedTable as damage:
                await self._write(partial(_set_aside, damage.table_id), durable=True)
                log.error("table %d: %s. It has been set aside", damage.table_id, damage)

    async def _write(self, work: Callable[[Db], T], durable: bool) -> T:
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

        try:
            result = await self._writer.run(transaction)
        except StorageError as error:
            self.failing |= not isinstance(error, DamagedRecord)
            raise
        self.failing = False
        return result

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
        lock = FileLock(lock_file(path), thread_local=False)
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
