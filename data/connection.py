"""The only use of aiosqlite's private parts. tests/data/test_connection.py fails if they change.

Its public API queues one statement at a time, and has no way to run a function on its thread.
"""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

from data.errors import storage_error

T = TypeVar("T")


class Connection(aiosqlite.Connection):
    """Runs a whole transaction as one job on aiosqlite's thread.

    So no coroutine can roll back another's rows, a cancelled caller leaves no transaction open,
    and a busy event loop adds nothing to the time for which the write lock is held.
    """

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            raise storage_error(error) from error
        return result
