"""Recognising a database of ours, and bringing it up to this release's schema."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from data import upgrades
from data.errors import StorageError

APPLICATION_ID = int.from_bytes(b"AGGR")
_SMALLEST_PAGE = 512

_SCRIPTS = {
    int(file.name.split("_")[0]): file
    for file in (files("data") / "migrations").iterdir()
    if file.name.endswith(".sql")
}
MIGRATIONS = tuple(_SCRIPTS[number].read_text("utf-8") for number in range(1, len(_SCRIPTS) + 1))
"""Script N takes a database from version N-1 to version N."""


def read_only(path: Path, *, at_rest: bool = False) -> sqlite3.Connection:
    """`at_rest` opens a file that nobody is writing without leaving side files beside it."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?{'immutable=1' if at_rest else 'mode=ro'}", uri=True)


def has_journal(path: Path) -> bool:
    return any(Path(f"{path.resolve()}-{kind}").exists() for kind in ("wal", "journal"))


def stored_version(path: Path, migrations: Sequence[str] = MIGRATIONS) -> int:
    """The file's schema version, 0 for a new one. Refuses, without writing, a file that isn't ours."""
    if not path.exists():
        return 0
    # SQLite takes a one-byte file for an empty database, and would overwrite it.
    if path.is_dir() or 0 < path.stat().st_size < _SMALLEST_PAGE:
        raise StorageError("the file is not a database")
    with closing(read_only(path, at_rest=not has_journal(path))) as db:
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StorageError("the file is another program's database")
    if version > len(migrations):
        raise StorageError(
            f"it comes from a newer release (schema {version}; this release knows up to {len(migrations)}). "
            "Upgrade the bot, or restore a backup made by this release"
        )
    return int(version)


def migrate(db: sqlite3.Connection, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Apply the missing migrations, all or none."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version < len(migrations):
        for name, function in upgrades.FUNCTIONS.items():
            db.create_function(name, -1, function, deterministic=True)
        scripts = "\n".join(migrations[version:])
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(migrations)};"
        try:
            db.executescript(f"BEGIN IMMEDIATE; {scripts}\n{stamp} COMMIT;")
        finally:
            db.rollback()
