"""Lets the window stop a long read. The reading code is deep and pure, so the check travels beside it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


@contextmanager
def cancelled_by(check: Callable[[], None]) -> Iterator[None]:
    """Reads on this thread call `check` now and then. It raises to stop them."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def cancellable(items: Iterable[T]) -> Iterator[T]:
    check = _check.get()
    for number, item in enumerate(items):
        if number % 256 == 0:
            check()
        yield item
