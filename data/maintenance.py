"""Checking and copying a database from outside the bot, which may be running."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from data import damage, heartbeat, posts
from data.errors import StorageError, storage_error
from data.schema import MIGRATIONS, migrate, read_only, stored_version
from data.store import lenient_text, lock_file

_SIDES = ("-wal", "-shm", ".lock")
_WRITE_VERSION_AT, _WAL_VERSION = 18, 2
"""In SQLite's file header."""


class Summary(NamedTuple):
    version: int
    open_tables: int
    damaged: tuple[str, ...] = ()
    servers: int = 0
    """Servers with stored data that have not removed the bot."""
    failing_deliveries: int = 0
    """Tables and game nights with a post that has failed and will be tried again."""


@contextmanager
def _existing(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not stored_version(path):
            raise StorageError("there is no database there yet")
        with closing(read_only(path)) as db:
            yield db
    except sqlite3.Error as error:
        raise storage_error(error) from error
    except OSError as error:
        raise StorageError(error.strerror or str(error)) from error


@contextmanager
def _up_to_date(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """The database as this release would see it. An older one is migrated in a temporary copy."""
    db.text_factory = lenient_text
    if db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),):
        yield db
        return
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        copy.text_factory = lenient_text
        db.backup(copy)
        migrate(copy)
        yield copy


def _check_intact(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise StorageError("the database is damaged")


def _count_servers(db: sqlite3.Connection) -> int:
    # Server 0 is no server: it holds the tables that have no channel.
    return int(db.execute("SELECT count(*) FROM servers WHERE id != 0 AND removed_on IS NULL").fetchone()[0])


def _count_failing_deliveries(db: sqlite3.Connection) -> int:
    (failing_nights,) = db.execute(
        """SELECT count(*) FROM nights JOIN servers ON servers.id = server_id
            WHERE deliver_at > 0 AND removed_on IS NULL"""
    ).fetchone()
    return int(failing_nights) + sum(
        any(post.failures and post.retry_at is not None for post in posts.of_table(db, table_id).values())
        for (table_id,) in db.execute("SELECT id FROM tables WHERE deliver_at IS NOT NULL")
    )


def is_database(path: Path) -> bool:
    """Whether this file is one that the bot could open, and has written before."""
    try:
        return path.is_file() and stored_version(path) > 0
    except (StorageError, sqlite3.Error):
        return False


def is_backup(path: Path) -> bool:
    """A bot's own file, running or not, is always in WAL mode, and a backup never is."""
    if not is_database(path):
        return False
    with path.open("rb") as file:
        return file.read(_WRITE_VERSION_AT + 1)[-1] != _WAL_VERSION


def _check_replaceable(copy: Path) -> None:
    copy = copy.resolve()
    if any(copy.name.endswith(side) and is_database(Path(str(copy).removesuffix(side))) for side in _SIDES):
        raise StorageError("the destination is part of a bot's database")
    if not copy.exists() or (copy.is_file() and not copy.stat().st_size) or is_backup(copy):
        return
    if is_database(copy):
        raise StorageError(
            "the destination is a bot's own database, not an earlier backup. Are the two paths swapped?"
            " Name a new file"
        )
    raise StorageError("the destination exists and is not an earlier backup")


def inspect(path: Path) -> Summary | None:
    """Check that the bot could use this path. None means that it would create a new database."""
    try:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        raise StorageError(f"its folder can't be written ({error.strerror})") from error
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise StorageError("the file can't be written")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    with _existing(path) as db:
        _check_intact(db)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        with _up_to_date(db) as current:
            (open_tables,) = current.execute("SELECT count(*) FROM tables WHERE ended_on IS NULL").fetchone()
            return Summary(
                version,
                open_tables,
                tuple(damage.find(current)),
                _count_servers(current),
                _count_failing_deliveries(current),
            )


def last_heartbeat(path: Path) -> heartbeat.Heartbeat:
    with _existing(path) as db, _up_to_date(db) as current:
        return heartbeat.read(current)


def last_sign_of_life(path: Path) -> float:
    """When a bot with this database open last said so, in Unix time."""
    try:
        return lock_file(path).stat().st_mtime
    except OSError:
        return 0


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent, self-contained copy. It appears whole or not at all."""
    with _existing(path) as db:
        source = path.resolve()
        if copy.resolve() in (source, *(Path(f"{source}{side}") for side in _SIDES)):
            raise StorageError("the copy would overwrite the database itself")
        _check_replaceable(copy)
        with tempfile.TemporaryDirectory(dir=copy.absolute().parent) as folder:
            partial = Path(folder, "partial.db")
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as target:
                db.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                _check_intact(target)
            # A journal left by whoever last opened the old copy would be replayed into the new one.
            for side in ("-wal", "-shm"):
                Path(f"{copy}{side}").unlink(missing_ok=True)
            partial.replace(copy)
