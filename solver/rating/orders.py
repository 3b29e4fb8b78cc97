"""The orders in which a plan's moves could be made."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...core.runtime.rng import Rng
from ..search.budget import Meter, Sampling

_MOVE_WORK = 2_000  # Python's, to shuffle a move and to ask for it


def orders(plan: Sequence[Any], sampling: Sampling, meter: Meter) -> Iterator[Sequence[Any]]:
    """Every distinct order, or a sample if those are many. One list is reused, so use each before taking the next."""
    counts = Counter(plan)
    distinct = math.factorial(len(plan)) // math.prod(map(math.factorial, counts.values()))
    many = distinct > 4 * sampling.playouts
    for order in _shuffles(list(counts.elements()), sampling) if many else _in_turn(sorted(plan)):
        meter.spend(_MOVE_WORK * len(plan))
        meter.check()
        yield order


def _shuffles(moves: list[Any], sampling: Sampling) -> Iterator[list[Any]]:
    rng = Rng(sampling.seed)
    for _ in range(4 * sampling.playouts):
        rng.shuffle(moves)
        yield moves


def _in_turn(moves: list[Any]) -> Iterator[list[Any]]:
    """From sorted, in lexicographic order. itertools would give every repeat too."""
    while True:
        yield moves
        pivot = next((i for i in reversed(range(len(moves) - 1)) if moves[i] < moves[i + 1]), None)
        if pivot is None:
            return
        larger = max(i for i in range(pivot, len(moves)) if moves[i] > moves[pivot])
        moves[pivot], moves[larger] = moves[larger], moves[pivot]
        moves[pivot + 1 :] = reversed(moves[pivot + 1 :])
