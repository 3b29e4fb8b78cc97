"""A binary heap of numbered things, with its size in entry 0. Of two with one priority, the later comes out first."""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import subroutine

_BITS = 20  # of a thing's number
_LAST = 2**_BITS - 1


@subroutine
def push(heap: NDArray[np.int64], priority: int, number: int) -> None:
    heap[0] += 1
    entry, place = (priority << _BITS) + _LAST - number, heap[0]
    while place > 1 and heap[place >> 1] > entry:
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = entry


@subroutine
def pop(heap: NDArray[np.int64]) -> int:
    """The number with the lowest priority. The heap must not be empty."""
    first, entry, place = heap[1], heap[heap[0]], 2
    heap[0] -= 1
    while place <= heap[0]:
        place += place < heap[0] and heap[place + 1] < heap[place]
        if heap[place] >= entry:
            break
        heap[place >> 1] = heap[place]
        place <<= 1
    heap[place >> 1] = entry
    return _LAST - (first & _LAST)
