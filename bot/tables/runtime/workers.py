"""One task at a time for each table, so that no table waits for another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.tables.core.clock import Clock
from data.errors import StorageError


def backoff(failures: int, first: float, longest: float) -> float:
    return float(min(first * 2 ** min(failures - 1, 20), longest))


class Workers:
    def __init__(
        self, job: Callable[[int], Awaitable[None]], clock: Clock, log: logging.Logger, subject: str = "table"
    ) -> None:
        """`subject` is what the log calls the things that the ids stand for."""
        self._job = job
        self._clock = clock
        self._log = log
        self._subject = subject
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._wanted: set[int] = set()
        self._resting: dict[int, tuple[int, float]] = {}
        self._stopped = False

    def __len__(self) -> int:
        return len(self._tasks)

    def start(self, table_id: int) -> None:
        """Run the job unless it is running, or resting after a failure."""
        _, rest_until = self._resting.get(table_id, (0, 0))
        if table_id not in self._tasks and rest_until <= self._clock.now():
            self.request(table_id)

    def request(self, table_id: int) -> None:
        """Run the job now, or once more when its present run ends. Requests merge, so nothing piles up."""
        if self._stopped:
            return
        self._wanted.add(table_id)
        if table_id not in self._tasks:
            self._tasks[table_id] = asyncio.create_task(self._work(table_id))

    def take_request(self, table_id: int) -> None:
        """Called by a job about to read its table, which will cover every request made so far."""
        self._wanted.discard(table_id)

    async def finished(self, table_id: int, seconds: float) -> None:
        """Wait, for at most that long, until the job has no more to do for this table."""
        if task := self._tasks.get(table_id):
            await asyncio.wait([task], timeout=seconds)

    async def stop(self, grace: float = 0) -> None:
        self._stopped = True
        if self._tasks and grace:
            await asyncio.wait(self._tasks.values(), timeout=grace)
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, table_id: int) -> None:
        try:
            while table_id in self._wanted:
                self._wanted.discard(table_id)
                await self._job(table_id)
                self._resting.pop(table_id, None)
        except Exception as error:
            failures = self._resting.get(table_id, (0, 0))[0] + 1
            rest = backoff(failures, 1, 60)
            self._resting[table_id] = (failures, self._clock.now() + rest)
            expected = isinstance(error, StorageError)
            cause = error if expected else type(error).__name__
            self._log.error(
                "%s %d: %s; trying again in %g s", self._subject, table_id, cause, rest, exc_info=not expected
            )
        finally:
            del self._tasks[table_id]
