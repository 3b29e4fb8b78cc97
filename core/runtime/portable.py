"""Kernels that also run as plain Python, for a thread that must not wait for numba to load or compile."""

import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T", bound=NamedTuple)

_thread = threading.local()


def portable(function: F) -> F:
    """Mark a function for `kernels.adopt`. Its module must not import numba."""
    vars(function)["portable"] = True
    return function


def never_wait() -> None:
    """From now on this thread runs plain Python wherever no other has loaded the compiled form."""
    _thread.impatient = True


class Twins(Generic[T]):
    """A named tuple of a module's `portable` functions, in its plain and its compiled form."""

    def __init__(self, module: ModuleType, plain: T, warm_up: Callable[[T], None]) -> None:
        """`warm_up` calls each of the functions once, which loads or compiles it."""
        self._module, self.plain, self._warm_up = module, plain, warm_up
        self._compiled: T | None = None
        self._loading = threading.Lock()

    def compiled(self) -> T:
        with self._loading:
            if self._compiled is None:
                from .kernels import adopt, brief_kernel

                adopt(self._module)
                kernels = self.plain._make(map(brief_kernel, self.plain))
                self._warm_up(kernels)
                self._compiled = kernels
            return self._compiled

    def at_hand(self) -> T:
        """The compiled form, unless that means a wait and this thread has called `never_wait`."""
        return self._compiled or (self.plain if getattr(_thread, "impatient", False) else self.compiled())
