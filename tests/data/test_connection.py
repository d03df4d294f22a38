"""What data/connection.py needs from aiosqlite's private parts."""

import asyncio
import sqlite3
import threading

import pytest

from data.connection import Connection
from data.errors import StorageError


@pytest.fixture
async def connection():
    async with Connection(lambda: sqlite3.connect(":memory:", isolation_level=None)) as opened:
        await opened.execute("CREATE TABLE numbers (number)")
        yield opened


async def test_work_gets_the_real_connection_off_the_event_loop(connection):
    kind, thread = await connection.run(lambda db: (type(db), threading.current_thread()))
    assert kind is sqlite3.Connection
    assert thread is not threading.current_thread()
    with pytest.raises(StorageError, match="no such table"):
        await connection.run(lambda db: db.execute("SELECT * FROM letters"))


async def test_a_cancelled_callers_transaction_ends_whole_before_the_next_job_begins(connection):
    begun, go_on = threading.Event(), threading.Event()

    def transaction(db):
        db.execute("BEGIN")
        db.execute("INSERT INTO numbers VALUES (1)")
        begun.set()
        go_on.wait(10)
        db.execute("INSERT INTO numbers VALUES (2)")
        db.commit()

    def look(db):
        return db.in_transaction, db.execute("SELECT * FROM numbers").fetchall()

    caller = asyncio.create_task(connection.run(transaction))
    assert await asyncio.to_thread(begun.wait, 10)
    caller.cancel()
    following = asyncio.create_task(connection.run(look))
    await asyncio.sleep(0)
    go_on.set()
    assert await following == (False, [(1,), (2,)])
    assert caller.cancelled()
