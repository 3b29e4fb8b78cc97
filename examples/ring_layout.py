"""A layout that stands the tubes in a ring. A pack picks it with "preview": {"layout": "ring"}.

pourwright render PACK -o ring.png --rules examples/ring_layout.py
"""

import math
from itertools import combinations

from pourwright import Layout


class Ring(Layout):
    name = "ring"
    label = "Ring"

    def places(self, count: int, size: tuple[float, float], aspect: float) -> list[tuple[float, float]]:
        """Clockwise from the top, on the smallest oval of the area's shape that keeps the tubes apart."""
        turns = [math.tau * index / count for index in range(count)]
        ring = [(aspect * math.sin(turn), math.cos(turn)) for turn in turns]
        width, height = size
        gaps = (max(abs(a[0] - b[0]) / width, abs(a[1] - b[1]) / height) for a, b in combinations(ring, 2))
        radius = 1 / min(gaps, default=1)
        return [(radius * x, radius * y) for x, y in ring]
