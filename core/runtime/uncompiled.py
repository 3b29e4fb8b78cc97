"""Running a kernel as plain Python.

The kernel sees its arrays through memory views, whose items are Python's own numbers. numpy's would wrap at 32 bits and
add booleans as `or`, where compiled code widens both to 64 bits. So a kernel may index an array and take its length and
shape, but not do arithmetic on the whole of it.
"""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WRITES = 256  # to tables between checkpoints: a few milliseconds. Every long loop of a kernel writes to one.


class _Table:
    """An array of several dimensions. A memory view alone can't give a row."""

    __slots__ = "_array", "_checkpoint", "_countdown", "_view", "shape"

    def __init__(self, array: NDArray[Any], checkpoint: Callable[[], None], countdown: Iterator[int]) -> None:
        self._array, self._view, self.shape = array, array.data, array.shape
        self._checkpoint, self._countdown = checkpoint, countdown

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, index: Any) -> Any:
        try:
            return self._view[index]
        except (NotImplementedError, TypeError):
            return _view(self._array[index], self._checkpoint, self._countdown)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._array[index] = value
        if not next(self._countdown):
            self._checkpoint()


def _view(array: NDArray[Any], checkpoint: Callable[[], None], countdown: Iterator[int]) -> Any:
    return array.data if array.ndim == 1 else _Table(array, checkpoint, countdown)


def run(function: Callable[..., Any], arguments: tuple[Any, ...], checkpoint: Callable[[], None]) -> Any:
    """`checkpoint` is called often, and at both ends. If it raises, the arrays are put back as they were."""
    checkpoint()
    before = [(array, array.copy()) for array in arrays_in(arguments) if array.flags.writeable]
    countdown = cycle(reversed(range(_WRITES)))
    try:
        with np.errstate(over="ignore"):  # hashes wrap on purpose
            result = function(*_mapped(arguments, lambda array: _view(array, checkpoint, countdown)))
        checkpoint()
    except Exception:
        for array, copy in before:
            array[...] = copy
        raise
    return result


def arrays_in(values: tuple[Any, ...]) -> list[NDArray[Any]]:
    found: list[NDArray[Any]] = []
    _mapped(values, found.append)
    return found


def tiny(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Values of the same types, with one item in each array."""
    return _mapped(values, lambda array: np.zeros((1,) * array.ndim, array.dtype))


def _mapped(value: Any, change: Callable[[NDArray[Any]], Any]) -> Any:
    """With each array changed, however deep in tuples it lies."""
    if isinstance(value, np.ndarray):
        return change(value)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)([_mapped(item, change) for item in value])
    return value
