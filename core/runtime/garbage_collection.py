"""Keeping Python's cycle collector from going over a large pack again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_LARGE = 1000  # levels


@contextmanager
def collector_paused() -> Iterator[None]:
    """Turn the cycle collector off, while making many objects that form no cycles."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def freeze_if_large(levels: int) -> None:
    """After a large pack is opened, exempt it from collection, whose pauses would stall painting."""
    gc.unfreeze()
    if levels >= _LARGE:
        gc.freeze()
