"""Kernels that also run as plain Python, for a thread that must not wait for numba to load or compile."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_thread = threading.local()


def portable(function: F) -> F:
    """Mark a function for `kernels.adopt`. Its module must not import numba."""
    vars(function)["portable"] = True
    return function


def never_wait() -> None:
    """From now on this thread runs plain Python wherever no other has loaded the compiled form."""
    _thread.impatient = True


class Twins(Generic[T]):
    """The plain and the compiled form of one source."""

    def __init__(self, plain: T, load: Callable[[], T]) -> None:
        self.plain, self._load = plain, load
        self._compiled: T | None = None
        self._loading = threading.Lock()

    def compiled(self) -> T:
        with self._loading:
            if self._compiled is None:
                self._compiled = self._load()
            return self._compiled

    def at_hand(self) -> T:
        return self._compiled or (self.plain if getattr(_thread, "impatient", False) else self.compiled())
