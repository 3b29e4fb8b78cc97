"""How much the order of a plan's pours matters."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ...core.dice import Dice
from ...core.rinse.engine import ENGINE
from ...core.rinse.level import Board
from ...core.rinse.planes import to_planes
from ..budget import Meter, Sampling


def failures(board: Board, plan: Sequence[int], sampling: Sampling, meter: Meter) -> Iterator[bool]:
    """Whether each distinct order fails, the plan's own among them; or if those are many, each of a sample."""
    start, washes = to_planes(board.rows, board.drops), ENGINE.compiled().washes
    scratch, counts = start.copy(), Counter(column + 1 for column in plan)
    orders = math.factorial(len(plan)) // math.prod(map(math.factorial, counts.values()))
    many = orders > 4 * sampling.playouts
    for order in _shuffles(list(counts.elements()), sampling) if many else _orders(counts):
        meter.check()
        yield not washes(start, scratch, np.array(order, np.int64))


def _shuffles(columns: list[int], sampling: Sampling) -> Iterator[list[int]]:
    dice = Dice(sampling.seed)
    for _ in range(4 * sampling.playouts):
        dice.shuffle(columns)
        yield columns


def _orders(counts: Counter[int]) -> Iterator[list[int]]:
    """In lexicographic order."""
    columns = sorted(counts.elements())
    while True:
        yield columns
        pivot = next((i for i in reversed(range(len(columns) - 1)) if columns[i] < columns[i + 1]), None)
        if pivot is None:
            return
        larger = max(i for i in range(pivot, len(columns)) if columns[i] > columns[pivot])
        columns[pivot], columns[larger] = columns[larger], columns[pivot]
        columns[pivot + 1 :] = reversed(columns[pivot + 1 :])
