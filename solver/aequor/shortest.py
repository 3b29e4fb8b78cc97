"""Breadth-first search under a limit on the moves, which rises from the bound until there is a solution."""

import numpy as np

from ...core.aequor.level import Chamber, Implement, Move
from ...core.words import count
from ..budget import Meter
from ..states import ENOUGH
from .explorer import Cuts, Explorer

_CHUNK = 10_000  # positions expanded in one go, which bounds the table of their children


class Search:
    def __init__(self, chamber: Chamber, meter: Meter, beam: int | None = None, cuts: Cuts = Cuts.ANY) -> None:
        """The chamber must not be won. With a beam, only that many positions are followed after each move."""
        self._chamber, self._meter, self._beam, self._cuts = chamber, meter, beam, cuts
        self._explorer = Explorer(chamber, meter, cuts)
        self.lower_bound = int(self._explorer.bounds[0])
        self.complete = True

    def run(self, longest: int = ENOUGH - 1) -> tuple[Move, ...] | None:
        """The canonical solution, if it is no longer than that."""
        while self.lower_bound <= longest:
            limit = longest if self._beam else self.lower_bound
            if (plan := self._sweep(limit)) or self._beam:
                return plan
            self.lower_bound = min(limit + self._explorer.overshoot, ENOUGH)
            del self._explorer  # before the next takes its memory
            self._explorer = Explorer(self._chamber, self._meter, self._cuts)
        return None

    def _sweep(self, limit: int) -> tuple[Move, ...] | None:
        """Positions and moves are taken in order, so of equal wins the first has the first solution."""
        explorer, layer, made = self._explorer, np.zeros(1, np.int64), 0
        while len(layer) and made < limit:
            known, made = len(explorer), made + 1
            for start in range(0, len(layer), _CHUNK):
                explorer.children(layer[start : start + _CHUNK], limit - made)
            layer = np.arange(known, len(explorer))
            if len(wins := layer[explorer.distance[known:] == 0]):
                return explorer.plan_to(int(wins[explorer.chisels_left[wins].argmax()]))
            if self.complete:
                self.lower_bound = max(self.lower_bound, made + 1)
            if self._beam and len(layer) > self._beam:
                layer = np.sort(layer[np.lexsort((explorer.distance[known:], explorer.bounds[known:]))[: self._beam]])
                self.complete = False
        return None

    def why_lost(self) -> str:
        tools = " and ".join(count(self._chamber.left(tool), tool.word) for tool in Implement)
        return f"the {tools} {'left ' * any(self._chamber.spent)}can't open every seed at once"
