"""Breadth-first search under a limit on the moves, which rises from the bound until there is a solution."""

from dataclasses import replace

import numpy as np

from ...core.aequor.level import Chamber, Move, ToolKind
from ...core.runtime.words import count
from ..search.budget import Meter
from ..search.states import ENOUGH
from .explorer import Cuts, Explorer

_PROBED = 10  # moves, from which a probe comes first
_PROBE_WIDTHS = 32, 512
_LEAP = 3  # moves: a budget this near the bound is usually exact, and lower limits would be wasted


class Search:
    def __init__(self, chamber: Chamber, meter: Meter, beam: int | None = None, cuts: Cuts = Cuts.ANY) -> None:
        """The chamber must not be won. With a beam, only that many positions are followed after each move."""
        self._chamber, self._meter, self._beam, self._cuts = chamber, meter, beam, cuts
        self._explorer = Explorer(chamber, meter, cuts)
        self.lower_bound = int(self._explorer.bounds[0])
        self.complete = True

    def run(self, longest: int = ENOUGH - 1) -> tuple[Move, ...] | None:
        """The canonical solution, if it is no longer than that. Positions and moves are taken in order."""
        if self._beam:
            return self._follow_beam(self._beam)
        longest = min(longest, sum(map(self._chamber.left, ToolKind)))
        while self.lower_bound <= longest:
            for width in _PROBE_WIDTHS if self.lower_bound >= _PROBED else ():
                if plan := self._probe(width):
                    return plan
            limit = longest if longest - self.lower_bound <= _LEAP else self.lower_bound
            self._explorer.sweep(limit)
            if plan := self._explorer.best_plan():
                self.lower_bound = len(plan)
                return plan
            self.lower_bound = min(limit + self._explorer.overshoot, ENOUGH)
            del self._explorer  # before the next takes its memory
            self._explorer = Explorer(self._chamber, self._meter, self._cuts)
        return None

    def _probe(self, width: int) -> tuple[Move, ...] | None:
        """Follow only the first few ways that meet the bounds on both moves and chisels. A win among them is canonical.

        A long solution with a tight bound has countless reorderings, and the whole search would meet them all.
        """
        chamber, limit, layer = self._chamber, self.lower_bound, np.zeros(1, np.int64)
        cuts = max(0, *(chamber.tops[column] - row - 1 for column, row in chamber.seeds))
        explorer = Explorer(replace(chamber, chisels=chamber.spent[ToolKind.CHISEL] + cuts), self._meter, self._cuts)
        for left in reversed(range(limit)):
            known = len(explorer)
            explorer.children(layer, left)
            if not len(layer := np.arange(known, min(len(explorer), known + width))):
                break
        return explorer.best_plan()

    def _follow_beam(self, beam: int) -> tuple[Move, ...] | None:
        explorer, layer, made = self._explorer, np.zeros(1, np.int64), 0
        while len(layer):
            known, made = len(explorer), made + 1
            explorer.children(layer, ENOUGH - 1)
            if not explorer.distance[known:].all():
                return explorer.best_plan()
            if self.complete:
                self.lower_bound = max(self.lower_bound, made + 1)
            layer = np.arange(known, len(explorer))
            if len(layer) > beam:
                layer = np.sort(layer[np.lexsort((explorer.distance[known:], explorer.bounds[known:]))[:beam]])
                self.complete = False
        return None

    def why_lost(self) -> str:
        tools = " and ".join(count(left, tool.word) for tool in ToolKind if (left := self._chamber.left(tool)))
        if not tools:
            return "there is no jar and no chisel to use"
        return f"the {tools} {'left ' * any(self._chamber.spent)}can't open every seed at once"
