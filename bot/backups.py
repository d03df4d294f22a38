"""A copy of the database for each day that the bot runs, of which the last few are kept."""

import asyncio
import logging
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NoReturn

from data import maintenance
from data.errors import StorageError

log = logging.getLogger(__name__)

KEPT = 7
_LOOK_EVERY = 600
_ROOM_FOR_GAMES = 20_000_000
FAULTS = (StorageError, OSError)


def describe(fault: StorageError | OSError) -> str:
    return getattr(fault, "strerror", None) or str(fault)


@dataclass(frozen=True)
class DailyBackups:
    """The folder is the only record of what has been done, so a restart or a restore loses nothing."""

    database: Path
    folder: Path

    @property
    def _prefix(self) -> str:
        return f"{self.database.stem}-daily-"

    def file_for(self, day: date) -> Path:
        return self.folder / f"{self._prefix}{day}.db"

    def days(self) -> list[date]:
        """The days that have a backup, oldest first. A file merely named like one doesn't count."""
        days = []
        for file in self.folder.iterdir() if self.folder.exists() else ():
            with suppress(ValueError):
                day = date.fromisoformat(file.stem.removeprefix(self._prefix))
                if file == self.file_for(day) and not file.is_symlink() and maintenance.is_backup(file):
                    days.append(day)
        return sorted(days)

    def check_folder(self) -> None:
        """Raise one of FAULTS if a backup could not be written now."""
        nearest = next(each for each in (self.folder, *self.folder.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest):
            pass
        # The games may be on the same disk, and a copy that filled it would stop them.
        files = (self.database, Path(f"{self.database}-wal"))
        needed = sum(file.stat().st_size for file in files if file.exists()) + _ROOM_FOR_GAMES
        if shutil.disk_usage(nearest).free < needed:
            raise StorageError(f"its disk has less than the {needed / 1e6:,.0f} MB free that a backup needs")

    def catch_up(self, today: date) -> None:
        """Make today's backup unless it is there, and only then delete the old ones. This blocks."""
        if today not in self.days():
            self._write(self.file_for(today))
        # Days still to come are from a clock that was wrong, and must not push out the real ones.
        for day in sorted(self.days(), key=lambda day: day <= today)[:-KEPT]:
            self.file_for(day).unlink()

    def _write(self, file: Path) -> None:
        # Under a fixed name, so that what a killed bot left half written is cleared by the next try.
        unfinished = self.folder / f".{self._prefix}unfinished"
        shutil.rmtree(unfinished, ignore_errors=True)
        if os.path.lexists(file):
            raise StorageError(f"{file.name} is in the way, and is not a backup")
        self.check_folder()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.mkdir(mode=0o700)
        try:
            maintenance.back_up(self.database, unfinished / file.name)
            (unfinished / file.name).replace(file)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
        log.info("Backed up to %s", file)

    async def run(self, every: float = _LOOK_EVERY) -> NoReturn:
        """Checks often rather than sleeping for a day, since the machine may sleep or its clock step."""
        while True:
            try:
                await asyncio.to_thread(self.catch_up, datetime.now(UTC).date())
            except FAULTS as fault:
                cause = describe(fault)
                log.error(
                    "The daily backup in %s failed: %s. Trying again in %g s", self.folder, cause, every
                )
            except Exception:
                log.exception("The daily backup in %s failed. Trying again in %g s", self.folder, every)
            await asyncio.sleep(every)
