"""Storage faults, named by their cause."""

import sqlite3


class StorageError(Exception):
    """The database could not do what was asked, and has changed nothing."""


class DamagedRecord(StorageError):
    """A row whose text is not the record that it should be."""


class DamagedTable(DamagedRecord):
    def __init__(self, table_id: int, cause: str) -> None:
        super().__init__(cause)
        self.table_id = table_id


_CAUSES = {
    sqlite3.SQLITE_BUSY: "the database is locked by another program",
    sqlite3.SQLITE_LOCKED: "the database is locked by another program",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the database or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the database file can't be opened or created",
    sqlite3.SQLITE_NOTADB: "the file is not a database",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
}


def primary_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def storage_error(error: sqlite3.Error) -> StorageError:
    return StorageError(_CAUSES.get(primary_code(error), f"the database failed ({error})"))
