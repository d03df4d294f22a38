"""Answers that are on their way to a message which delivery also keeps up to date.

Two writes to one message can land in either order, whichever returns first. So delivery waits for an
answer, and where two overlap all the same, neither is believed and the message is edited once more.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bot.delivery.sync.receipts import Receipt
from bot.tables.core.clock import Clock

LONGEST_WAIT = 4
"""An answer that takes longer has probably hung, or is one of a stream of taps."""


class Target(NamedTuple):
    table_id: int
    audience: int
    is_panel: bool = False


@dataclass(eq=False)
class Write:
    crossed: bool = False


class PendingAnswers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._writes: dict[Target, list[Write]] = {}
        self._waiting_since: dict[Target, float] = {}
        self._receipts: dict[int, list[Receipt]] = {}

    @contextmanager
    def writing(self, target: Target) -> Iterator[Write]:
        """Around every request that changes the target, whether an answer or delivery's own edit."""
        others = self._writes.setdefault(target, [])
        write = Write(crossed=bool(others))
        for other in others:
            other.crossed = True
        others.append(write)
        # This write will land after the ones that these receipts are for, and may say something older.
        if not target.is_panel and (waiting := self._receipts.get(target.table_id)):
            waiting[:] = [
                each.with_unknown_text() if each.audience == target.audience else each for each in waiting
            ]
        try:
            yield write
        finally:
            others.remove(write)
            if not others:
                del self._writes[target]
                self._waiting_since.pop(target, None)

    def is_busy(self, target: Target) -> bool:
        """Whether delivery should leave this message alone for now."""
        if target not in self._writes:
            return False
        now = self._clock.now()
        return now - self._waiting_since.setdefault(target, now) < LONGEST_WAIT

    def add_receipt(self, table_id: int, receipt: Receipt) -> None:
        self._receipts.setdefault(table_id, []).append(receipt)

    def has_receipts(self, table_id: int, audience: int | None = None) -> bool:
        return any(audience in (None, each.audience) for each in self._receipts.get(table_id, ()))

    def take_receipts(self, table_id: int, revision: float) -> list[Receipt]:
        """Those that are no newer than the table with which they will be compared."""
        waiting = self._receipts.pop(table_id, [])
        newer = {each.audience for each in waiting if each.revision > revision}
        if newer:
            self._receipts[table_id] = [each for each in waiting if each.audience in newer]
        return [each for each in waiting if each.audience not in newer]
