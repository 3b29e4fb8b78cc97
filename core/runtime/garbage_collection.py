"""Keeping Python's cycle collector from going over a large pack again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_LARGE = 1000  # levels


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making a great many objects, none of them in a cycle."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def freeze_if_large(levels: int) -> None:
    """A pack has been opened. If it is large, spare painting the pauses in which the collector would go through it."""
    gc.unfreeze()
    if levels >= _LARGE:
        gc.freeze()
