"""The decorators for compiled code. Importing this does not load numba.

Loading numba takes most of a second, and compiling takes many. So a kernel runs as plain Python, with the same results,
until the process has spent long enough on that. Then its compiled form is fetched in the background, and a call that is
under way when that arrives starts again with it.
"""

import atexit
import ctypes
import logging  # noqa: F401  # numba needs its lock, which a fork must therefore take after ours
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

from . import compile_process, kernel_cache, uncompiled

F = TypeVar("F", bound=Callable[..., Any])

# For every thread that may compile. One frame of LLVM's arm64 back end nearly fills the 512 KB that macOS gives.
STACK_SIZE = 16 << 20  # bytes
_ALLOWANCE = 0.25  # seconds of CPU time that all kernels together run uncompiled, before any is fetched
_MOST_BYTES = 4 << 20  # of the arguments of an uncompiled call, which are copied so that it can start again
_POLL = 0.01  # seconds
_RULE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_int64] * 3, ctypes.c_void_p)


class _ProcessState:
    compiled_only = os.environ.get("POURWRIGHT_KERNELS") == "compiled"
    uncompiled_seconds = 0.0


class _ThreadState(threading.local):
    in_kernel = never_waits = False
    check_cancelled: Callable[[], None] = staticmethod(lambda: None)
    uncompiled_seconds = 0.0  # in uncompiled calls that ran to their end
    waiting_seconds = 0.0  # in loading, compiling, and uncompiled calls that were given up


_process, this_thread = _ProcessState(), _ThreadState()
_starting, _loading = threading.Lock(), threading.RLock()
_fetches: list[threading.Thread] = []
atexit.register(_loading.acquire)  # LLVM can't be torn down under a thread that is using it


class _Superseded(Exception):
    """The compiled form is at hand, or about to be."""


class Kernel:
    """A function that Python calls, and that other kernels may call too."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function, updated=())
        self.function, self.numba_options = function, options
        self.compiled: Callable[..., Any] | None = None
        self._fetch: threading.Thread | None = None
        self._is_loading = self.has_fixed_types = False

    def __call__(self, *arguments: Any) -> Any:
        if this_thread.in_kernel:
            return self.function(*arguments)
        if self.compiled:
            return self.compiled(*arguments)
        began = time.perf_counter()
        if _may_fetch() and self._may_run_uncompiled(arguments):
            with suppress(_Superseded):
                result = self._run_uncompiled(arguments)
                this_thread.uncompiled_seconds += time.perf_counter() - began
                return result
        compiled = self._wait_for_compiled(arguments)
        this_thread.waiting_seconds += time.perf_counter() - began
        return compiled(*arguments)

    def _may_run_uncompiled(self, arguments: tuple[Any, ...]) -> bool:
        if "fastmath" in self.numba_options:  # the results would differ
            return False
        return this_thread.never_waits or sum(array.nbytes for array in uncompiled.arrays_in(arguments)) <= _MOST_BYTES

    def _run_uncompiled(self, arguments: tuple[Any, ...]) -> Any:
        counted = time.thread_time()

        def checkpoint() -> None:
            nonlocal counted
            before, counted = counted, time.thread_time()
            _process.uncompiled_seconds += counted - before
            if _process.uncompiled_seconds > _ALLOWANCE:
                self._start_fetch(arguments)
            if not this_thread.never_waits:
                this_thread.check_cancelled()
                if self._is_loading:  # to go on would only take Python's lock from the thread that loads it
                    raise _Superseded

        this_thread.in_kernel = True
        try:
            return uncompiled.run(self.function, arguments, checkpoint)
        finally:
            this_thread.in_kernel = False

    def _wait_for_compiled(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        if _may_fetch():
            fetch = self._start_fetch(arguments)
            while fetch.is_alive():
                this_thread.check_cancelled()
                fetch.join(_POLL)
        return self.compiled or self._load(arguments)

    def _start_fetch(self, arguments: tuple[Any, ...]) -> threading.Thread:
        with large_stacks():
            if self._fetch is None:
                self._fetch = threading.Thread(target=self._run_fetch, args=[uncompiled.tiny(arguments)], daemon=True)
                self._fetch.start()
                _fetches.append(self._fetch)
            return self._fetch

    def _run_fetch(self, samples: tuple[Any, ...]) -> None:
        if not kernel_cache.holds(self):
            compile_process.compile_into_cache(self, samples)
        self._is_loading = True
        with _loading:
            if threading.main_thread().is_alive():
                self._load(samples)

    def _load(self, samples: tuple[Any, ...]) -> Callable[..., Any]:
        from .compiler import load

        compiled = load(self, samples)
        self.compiled = compiled = compiled.get_overload(compiled.signatures[0]) if self.has_fixed_types else compiled
        return compiled


def _may_fetch() -> bool:
    """Not once the main thread has ended, as in a handler that runs at exit."""
    return not _process.compiled_only and threading.main_thread().is_alive()


def kernel(function: F) -> F:
    """Compile a function that Python calls. Other threads run while it does."""
    return cast(F, Kernel(function, nogil=True))


def loose_kernel(function: F) -> F:
    """The same for pictures, where the compiler may reorder floating-point arithmetic. It never runs uncompiled."""
    return cast(F, Kernel(function, nogil=True, fastmath=True))


def brief_kernel(function: F) -> F:
    """The same for microseconds of work, where winning back Python's lock would cost more than the work."""
    return cast(F, Kernel(function, nogil=False))


def fixed_types(kernel: F) -> F:
    """Promise that a kernel's arguments always have the same types, and that its arrays are contiguous.

    numba then does not look at their types on each call, which takes microseconds where there are many arrays.
    """
    cast(Kernel, kernel).has_fixed_types = True
    return kernel


def helper(function: F) -> F:
    """Let kernels call a function, or a named tuple's method, and inline it. For Python it stays as it is."""
    vars(function)["numba_options"] = {"no_cpython_wrapper": True, "forceinline": True}
    return function


def subroutine(function: F) -> F:
    """The same for a large one with several callers, which compiles once instead of once for each."""
    vars(function)["numba_options"] = {"no_cpython_wrapper": True}
    return function


def _intrinsic(function: F) -> F:
    """Kernels get the machine code that `compiler.py` has under the same name."""
    vars(function)["numba_intrinsic"] = True
    return function


@_intrinsic
def wide(number: Any) -> int:
    """As a signed number of 64 bits. numba takes the sum of two unsigned numbers and a signed one for a float."""
    return int(number)


@_intrinsic
def lowest_bit(bits: int) -> int:
    """The place of the lowest bit of a number that is not 0."""
    return int(bits & -bits).bit_length() - 1


@_intrinsic
def call_rule(address: int, sheet: Any, source: int, target: int, quantity: int, tally: Any) -> int:
    """Call the C function at an address. All its numbers have 64 bits, and the two arrays go as pointers."""
    sheet, tally = (np.asarray(array).ctypes.data for array in (sheet, tally))
    return _RULE(address)(sheet, source, target, quantity, tally)


def compiled_only() -> None:
    """For a process with much to do: from now on a kernel's first call loads or compiles it, on the calling thread."""
    _process.compiled_only = True


def never_wait() -> None:
    """From now on this thread runs a kernel uncompiled for as long as its compiled form is not at hand."""
    this_thread.never_waits = True


def is_fetching() -> bool:
    """Whether some kernel is being compiled or loaded in the background."""
    return any(fetch.is_alive() for fetch in _fetches)


@contextmanager
def large_stacks() -> Iterator[None]:
    """For starting threads. Their size is a setting of the whole process, and a program that imports us keeps its."""
    with _starting:
        usual = threading.stack_size(STACK_SIZE)
        try:
            yield
        finally:
            threading.stack_size(usual)


if hasattr(os, "register_at_fork"):  # a fork has none of the threads that fetch, so they must hold no lock
    for _lock in (_starting, _loading):
        os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)
    os.register_at_fork(after_in_child=compiled_only)
