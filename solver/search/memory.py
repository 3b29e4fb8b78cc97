"""One memory budget for all the searches of the process, on however many threads.

A quarter of it is shared. A thread that needs more waits its turn for the other three quarters, which one thread has at
a time. So whether a search fits never depends on the others, and whoever has the large part never waits.
"""

import threading
from collections import Counter
from collections.abc import Callable

LARGEST_SHARE = 3 / 4

_changed = threading.Condition()
_held = Counter[int]()  # bytes, by thread
_budgets: dict[int, int] = {}  # those of the same threads. Where they differ, the largest is what all share
_large: list[int] = []  # the thread that has the large part, if any


class Claim:
    """Bytes that are this thread's until the claim is dropped."""

    def __init__(self, size: int, budget: int, while_waiting: Callable[[], None]) -> None:
        """Raises MemoryError if the thread would have more than one may."""
        self._thread, self._size = threading.get_ident(), 0
        while not self._take(size, budget):
            while_waiting()

    def _take(self, size: int, budget: int) -> bool:
        with _changed:
            if _held[self._thread] + size > LARGEST_SHARE * budget:
                raise MemoryError
            shared = sum(held for thread, held in _held.copy().items() if thread not in _large)
            if self._thread not in _large and shared + size > (1 - LARGEST_SHARE) * max(budget, *_budgets.values(), 0):
                if _large:
                    _changed.wait(0.02)
                    return False
                _large.append(self._thread)
            _held[self._thread] += size
            self._size, _budgets[self._thread] = size, budget
            return True

    def __del__(self) -> None:
        with _changed:
            _held[self._thread] -= self._size
            if not _held[self._thread]:
                del _held[self._thread]
                _budgets.pop(self._thread, None)
                _large[:] = [thread for thread in _large if thread != self._thread]
            _changed.notify_all()
