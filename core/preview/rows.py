"""Balanced, centred rows of things one unit wide."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple


class Rows(NamedTuple):
    """Centred on the origin, with y up."""

    places: tuple[tuple[float, float], ...]  # the middle of each thing's base, from the top left
    width: float
    height: float


def arrange(heights: Sequence[float], gap: tuple[float, float], most: int, aspect: float) -> Rows:
    """The rows that make things of these heights largest in an area `aspect` times as wide as it is high.

    Each row has the gap between rows above it, which leaves the top one room for what is lifted.
    """
    count, pitch = len(heights), 1 + gap[0]

    def lines(rows: int) -> list[tuple[int, float]]:
        """Each row's members and height."""
        starts = [row * (count // rows) + min(row, count % rows) for row in range(rows + 1)]
        return [(end - start, max(heights[start:end], default=1) + gap[1]) for start, end in pairwise(starts)]

    def size(rows: int) -> tuple[float, float]:
        return max(math.ceil(count / rows), 1) * pitch - gap[0], math.fsum(line for _, line in lines(rows))

    sizes = {rows: size(rows) for rows in range(max(1, math.ceil(count / most)), max(1, count) + 1)}
    rows = min(sizes, key=lambda rows: max(sizes[rows][0] / aspect, sizes[rows][1]))
    places, y = [], sizes[rows][1] / 2
    for members, line in lines(rows):
        y -= line
        places += [((place - (members - 1) / 2) * pitch, y) for place in range(members)]
    return Rows(tuple(places), *sizes[rows])
