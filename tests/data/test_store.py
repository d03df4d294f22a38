"""Transactions, migrations, backups and damaged rows, on real SQLite."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from data import maintenance, people, servers, tables
from data.errors import StorageError
from data.records import Preferences
from data.schema import MIGRATIONS, stored_version
from data.store import Store


@pytest.fixture
async def store(tmp_path):
    opened = await Store.open(tmp_path / "odd name #1?" / "bot.db")
    yield opened
    await opened.close()


async def test_one_writes_rollback_never_touches_anothers_rows(store):
    def write(db, user_id):
        people.save_preferences(db, user_id, Preferences(dms=False))
        if user_id % 2:
            raise ValueError

    await asyncio.gather(
        *(store.write(lambda db, n=n: write(db, n)) for n in range(40)), return_exceptions=True
    )
    saved = await store.read(lambda db: [n for n in range(40) if not people.preferences(db, n).dms])
    assert saved == list(range(0, 40, 2))
    assert await store.read(lambda db: db.execute("PRAGMA journal_mode").fetchone()) == ("wal",)


async def test_a_scrub_waits_for_a_read_under_way(store, tmp_path):
    await store.write(lambda db: db.execute("INSERT INTO people (id, preferences) VALUES (1, 'a secret')"))
    (log,) = tmp_path.glob("*/bot.db-wal")
    with closing(sqlite3.connect(log.with_name("bot.db"), isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        await store.write(lambda db: people.delete(db, 1))
        asyncio.get_running_loop().call_later(0.05, reader.rollback)
        await store.scrub()
    assert not [path for path in log.parent.iterdir() if b"a secret" in path.read_bytes()]


async def test_a_full_database_names_the_cause_and_recovers(store):
    def fill(db):
        for user_id in range(10_000):
            people.save_preferences(db, user_id, Preferences())

    await store.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(StorageError, match="the disk is full"):
        await store.write(fill)
    assert await store.read(lambda db: db.execute("SELECT count(*) FROM people").fetchone()) == (0,)
    await store.write(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    await store.write(fill)


async def test_migrations_apply_all_or_none_and_keep_the_data(tmp_path):
    path = tmp_path / "bot.db"
    first = await Store.open(path)
    await first.write(lambda db: servers.mark_present(db, 7))
    await first.close()
    later = [*MIGRATIONS, "ALTER TABLE servers ADD COLUMN motto TEXT;"]
    with pytest.raises(StorageError):
        await Store.open(path, [*later, "NOT SQL;"])
    assert stored_version(path) == len(MIGRATIONS)

    upgraded = await Store.open(path, later)
    assert await upgraded.read(lambda db: db.execute("SELECT id, motto FROM servers").fetchall()) == [
        (7, None)
    ]
    await upgraded.close()
    with pytest.raises(StorageError, match="newer release"):
        await Store.open(path)


async def test_a_damaged_row_is_set_aside_and_named_without_quoting_it(store, caplog):
    def damage(db):
        servers.mark_present(db, 1)
        db.execute("""INSERT INTO tables (id, server_id, channel_id, revision, state)
            VALUES (1, 1, 1, 1, '{"id": "secret"}')""")

    await store.write(damage)
    assert await store.read(lambda db: tables.get(db, 1)) is None
    assert await store.read(lambda db: tables.is_set_aside(db, 1))
    assert "table 1: a stored Table is damaged at 'id'" in caplog.text
    assert "secret" not in caplog.text


@pytest.mark.parametrize(
    "query", [tables.ids_due, tables.ids_to_deliver, tables.open_in_channel, tables.seating]
)
async def test_frequent_queries_never_scan(store, query):
    def plan(db):
        statements = []
        db.set_trace_callback(statements.append)
        query(db, 1)
        db.set_trace_callback(None)
        return [row[-1] for row in db.execute(f"EXPLAIN QUERY PLAN {statements[0]}")]

    assert all(step.startswith("SEARCH") for step in await store.read(plan))


async def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    path, copy, letter = tmp_path / "bot.db", tmp_path / "copy.db", tmp_path / "letter.txt"
    with pytest.raises(StorageError, match="no database there"):
        maintenance.back_up(path, copy)
    running = await Store.open(path)
    try:
        maintenance.back_up(path, copy)
        await running.write(lambda db: servers.mark_present(db, 7))
        maintenance.back_up(path, copy)
        letter.write_text("Dear Ann")
        for target, cause in (
            (path, "database itself"),
            (letter, "not an earlier backup"),
            (tmp_path / "no" / "x", "No such"),
        ):
            with pytest.raises(StorageError, match=cause):
                maintenance.back_up(path, target)
    finally:
        await running.close()
    assert letter.read_text() == "Dear Ann"
    with closing(sqlite3.connect(copy)) as db:
        assert servers.presence(db) == {7: True}
