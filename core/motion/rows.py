"""Balanced, centred rows of things one unit wide."""

import math
from typing import NamedTuple


class Rows(NamedTuple):
    """Centred on the origin, with y up."""

    places: tuple[tuple[float, float], ...]  # the middle of each thing's base, from the top left
    width: float
    height: float


def arrange(count: int, height: float, gap: tuple[float, float], most: int, aspect: float) -> Rows:
    """The rows that make the things largest in an area `aspect` times as wide as it is high.

    Each row has the gap between rows above it, which leaves the top one room for what is lifted.
    """
    pitch, line = 1 + gap[0], height + gap[1]

    def size(rows: int) -> tuple[float, float]:
        return max(math.ceil(count / rows), 1) * pitch - gap[0], rows * line

    choices = range(max(1, math.ceil(count / most)), max(1, count) + 1)
    rows = min(choices, key=lambda rows: max(size(rows)[0] / aspect, size(rows)[1]))
    places = []
    for row in range(rows):
        members = count // rows + (row < count % rows)
        places += [((place - (members - 1) / 2) * pitch, (rows / 2 - row - 1) * line) for place in range(members)]
    return Rows(tuple(places), *size(rows))
