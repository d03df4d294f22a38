"""Whether messages are getting through, for `aggravation health`."""

from bot.tables.core.clock import MINUTE, Clock

STALLED_AFTER = 3 * MINUTE


class Progress:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failing_since: float | None = None
        self.fault = ""

    @property
    def stalled(self) -> bool:
        """Whether there has long been something to deliver, and nothing has got through."""
        return self._failing_since is not None and self._clock.now() - self._failing_since > STALLED_AFTER

    def failed(self, fault: str) -> None:
        self.fault = fault
        if self._failing_since is None:
            self._failing_since = self._clock.now()

    def clear(self) -> None:
        self._failing_since, self.fault = None, ""
