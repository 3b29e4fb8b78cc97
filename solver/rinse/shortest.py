"""Breadth-first search. Boards and columns are taken in order, so the first plan found is the canonical one."""

import numpy as np

from ...core.rinse.level import Board
from ...core.runtime.words import count
from ..search.budget import Meter
from ..search.states import HOPELESS
from .explorer import Explorer

_CHUNK = 20_000  # boards expanded in one go, which bounds the table of their children


class Search:
    def __init__(self, board: Board, meter: Meter, beam: int | None = None) -> None:
        """With a beam, only that many of the cleanest boards are followed after each pour."""
        self.explorer, self._beam = Explorer(board, meter), beam
        self._pours, self._begun = board.pours_left, board.poured > 0
        self.lower_bound = self.explorer.bound  # proved, however the search ends
        self.complete = True  # the beam has left no board out
        self._tank_mattered = False  # some board was left out for want of pours

    def run(self) -> tuple[int, ...] | None:
        explorer, layer, made = self.explorer, np.zeros(1, np.int64), 0
        if not explorer.distance[0]:
            return ()
        self._tank_mattered = self.lower_bound > self._pours
        while len(layer) and self.lower_bound <= self._pours:
            known, made = len(explorer), made + 1
            for start in range(0, len(layer), _CHUNK):
                children = explorer.children(layer[start : start + _CHUNK], self._pours - made, hasty=True)
                if not explorer.distance[-1]:
                    return explorer.plan_to(len(explorer) - 1)
                self._tank_mattered |= bool((children == HOPELESS).any())
            if self.complete:
                self.lower_bound = max(self.lower_bound, made + 1)
            layer = np.arange(known, len(explorer))
            if self._beam and len(layer) > self._beam:
                layer = np.sort(layer[np.argsort(explorer.distance[known:], kind="stable")[: self._beam]])
                self.complete = False
        return None

    def why_lost(self) -> str:
        if not self._tank_mattered:
            return "no number of pours washes the board"
        return f"the {count(self._pours, 'pour')} {'left ' * self._begun}in the tank can't wash the board"
