"""Stopping plug-in code that does not return.

It runs on its caller's thread, under a trace function that counts its lines. The count makes the outcome the same on
every run. A clock is there only for a loop that mostly waits.
"""

import dis
import sys
from functools import lru_cache
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary


class Limits(NamedTuple):
    lines: int
    seconds: float


CALL = Limits(5_000_000, 5)  # for a rule or a hook
LOADING = Limits(20_000_000, 20)  # for a plug-in's top level

_AGAIN = Limits(20_000, 0.1)  # in place of a limit that the same code has passed before, so that each failure is quick
_LONGEST_LINE = 1.0  # seconds. No more of one line counts, since it may compile kernels, or the computer may sleep
_MOST_CALLS = 10  # each call that a line leads to counts as a line, up to this many
# The lines of these packages are not counted, so they are never stopped halfway.
_LIBRARIES = sys.stdlib_module_names | {"pourwright", "numpy", "numba", "llvmlite"}
_JUMP_TO_ITSELF = bytes((dis.opmap["JUMP_BACKWARD"], 1))  # `while True: pass`, for which Python 3.11 reports no line

_lowered: WeakKeyDictionary[Any, Limits] = WeakKeyDictionary()


class DidNotReturn(Exception):
    def __init__(self) -> None:
        super().__init__("it did not return; look for a loop that never ends")


@lru_cache(maxsize=256)
def may_loop(function: Any) -> bool:
    """False if it has no loop, and can call only its arguments' methods and plain built-ins. It needs no watchdog."""
    code = function.__code__
    if code.co_freevars or function.__defaults__ or function.__kwdefaults__:
        return True
    for step in dis.get_instructions(code):
        if "BACKWARD" in step.opname or "IMPORT" in step.opname or isinstance(step.argval, CodeType):
            return True
        if step.opname == "LOAD_GLOBAL":
            plain_builtin = step.argval in ("abs", "len", "max", "min") and step.argval not in function.__globals__
            if not (plain_builtin or isinstance(function.__globals__.get(step.argval), int | float)):
                return True
    return False


class Watchdog:
    """A block that raises DidNotReturn if the plug-in code that it calls passes the limits."""

    __slots__ = ("_calls", "_last", "_limits", "_lines", "_outer", "_owner", "_seconds", "stopped")

    def __init__(self, owner: Any) -> None:
        """`owner` is the function or class that is about to run; None for a plug-in's top level."""
        self._owner, self._limits = owner, LOADING if owner is None else _lowered.get(owner, CALL)
        self._lines, self._seconds = self._limits
        self._calls, self.stopped = 0, False

    def __enter__(self) -> None:
        self._outer, self._last = sys.gettrace(), perf_counter()
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._outer)
        if self.stopped:
            self.stopped, (lines, seconds) = False, self._limits
            lowered = Limits(_AGAIN.lines, seconds) if self._lines < 0 else Limits(lines, _AGAIN.seconds)
            if self._owner is not None:
                _lowered[self._owner] = lowered
            raise DidNotReturn from None

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        self._calls += 1
        module = frame.f_globals.get("__name__")
        if isinstance(module, str) and module.partition(".")[0] in _LIBRARIES:
            return None
        if _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self._on_line

    def _on_line(self, _frame: FrameType, _event: str, _argument: object) -> Any:
        now = perf_counter()
        took, self._last = now - self._last, now
        self._seconds -= took if took < _LONGEST_LINE else _LONGEST_LINE
        self._lines -= 1 + min(self._calls, _MOST_CALLS)
        self._calls = 0
        if self._lines < 0 or self._seconds < 0:
            self.stopped = True
            raise _Stop(self)
        return self._on_line

    def resume(self, frame: FrameType) -> None:
        sys.settrace(self._on_call)
        frame.f_trace = self._on_call(frame, "call", None)


class _Stop(BaseException):
    """Python turns tracing off when a trace function raises. If a bare `except` drops this, it is turned on again."""

    def __del__(self) -> None:
        if self.args[0].stopped:
            self.args[0].resume(sys._getframe(1))
