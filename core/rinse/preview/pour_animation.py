"""One pour, as a picture for any moment of it."""

from typing import NamedTuple

import numpy as np

from ...pack.style import Style
from ...preview.vessel import Floats
from ..level import Board
from .particles import MOTE, Motes
from .pour_frames import durations, footage, spraying
from .terrain import Weathering, amounts_of, changes_in
from .water import LeavingDrops, WaterStep, blobs_of, codes


class Scene(NamedTuple):
    cells: np.ndarray  # (height, width) bytes. Mud stays mud while it breaks.
    amounts: Floats  # of each cell's grime, mud or openness
    blobs: Floats
    motes: Floats


def at_rest(board: Board) -> Scene:
    return Scene(codes(board), amounts_of(board), blobs_of(board), np.zeros((0, MOTE)))


class Reel:
    """The nozzle glides to the column and sprays; the water settles; the last grime fades."""

    def __init__(self, board: Board, column: int, style: Style) -> None:
        self.column, self.boards = column, footage(board, column)
        self.times = np.cumsum([style["nozzleGlideDuration"], *durations(self.boards, style)])  # of each board
        self.sprayed = float(self.times[spraying(self.boards)])
        changes, wash = changes_in(self.boards), style["washDuration"]
        self._weathering = Weathering(board, changes, self.times, wash)
        self._leaving = LeavingDrops(self.boards, self.times)
        self._motes = Motes(self.boards, changes, self.times, wash)
        self.length = max(float(self.times[-1]), self._weathering.ends, self._leaving.ends, self._motes.ends)
        self._step = 1, WaterStep(*self.boards[:2])  # the latest, with the number of the board that it leads to

    def at(self, time: float) -> Scene:
        blobs = np.vstack([self._water(time), self._leaving.at(time)])
        return Scene(codes(self.boards[0]), self._weathering.at(time), blobs, self._motes.at(time))

    def gush(self, time: float) -> float:
        """From 0 to 1 and back, as the nozzle lets out each drop."""
        if not self.times[0] < time < self.sprayed:
            return 0.0
        return float(np.sin(np.pi * np.interp(time, self.times, np.arange(len(self.times)))) ** 2)

    def _water(self, time: float) -> Floats:
        number = int(np.searchsorted(self.times, time, "right"))
        if not 0 < number < len(self.boards):
            return blobs_of(self.boards[-1 if number else 0])
        if self._step[0] != number:
            self._step = number, WaterStep(self.boards[number - 1], self.boards[number])
        start, end = self.times[number - 1 : number + 1]
        return self._step[1].at((time - start) / (end - start))
