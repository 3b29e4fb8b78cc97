"""A stopwatch."""

import time
from collections.abc import Callable


class Clock:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self._banked = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self.now() - self._since)

    def run(self) -> None:
        self._banked, self._since = self.seconds, self.now()

    def stop(self) -> None:
        self._banked, self._since = self.seconds, None

    def __str__(self) -> str:
        return "{}:{:02}".format(*divmod(int(self.seconds), 60))
