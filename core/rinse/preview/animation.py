"""One pour, as a picture for any moment of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...pack.style import Style
from ...preview.vessel import Floats
from .. import flow
from ..level import Board
from ..ticks import PourTicks
from .particles import PARTICLE_COLUMNS, PourParticles
from .terrain import CellFades, amounts_of, changes_in
from .water import LeavingDrops, WaterStep, blobs_of, codes

_MOST_FOLLOWED = 30_000  # drops, summed over ticks. Following more would stall the interface.
_TICK_COST = 30  # in drops
_LAPSES = 16
_LAPSE_TICKS = 3  # how long each of a time-lapse's boards takes
_GATHERING = 4  # ticks in which the water goes from its pace of spraying to that of settling


@lru_cache(maxsize=4)  # dragging the slider asks for one pour again and again
def pour_boards(board: Board, column: int) -> tuple[Board, ...]:
    """The boards that a pour passes through. The end of a flood is a time-lapse, of boards with no tick."""
    ticks, boards, followed = PourTicks(board, column), [board], 0
    while len(boards) <= len(ticks) and followed <= _MOST_FOLLOWED:
        boards.append(ticks[len(boards) - 1])
        followed += len(boards[-1].drops) + _TICK_COST
    unseen = range(len(ticks) - 1, len(boards) - 2, -1)
    boards += map(ticks.still, reversed(unseen[:: len(unseen) // _LAPSES + 1]))
    return *boards, ticks.still(len(ticks) - 1)


def spraying(boards: Sequence[Board]) -> int:
    """How many ticks pass until the nozzle has let out its last drop."""
    queues = [flow.POUR, *(board.tick.queued for board in boards if board.tick)]
    return queues.index(queues[-1])


def durations(boards: Sequence[Board], style: Style) -> Floats:
    """The seconds that it takes to reach each board from the one before."""
    sprayed, slow, quick = spraying(boards), style["sprayTickDuration"], style["settleTickDuration"]
    since = np.arange(1, len(boards) - sprayed)
    settling = quick + (slow - quick) * np.maximum(1 - since / _GATHERING, 0)
    settling[:-1] *= [1 if board.tick else _LAPSE_TICKS for board in boards[sprayed + 1 : -1]]
    if settling.sum() > style["longestSettling"]:
        settling = _sped_up(settling, style["longestSettling"])
    return np.concatenate([np.full(sprayed, float(slow)), settling])


def _sped_up(takes: Floats, total: float) -> Floats:
    """Shorten the ticks to this total, the later ones most, so that the first can still be followed."""
    since, low, high = np.arange(len(takes)), 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if (takes / (1 + middle * since)).sum() > total else (low, middle)
    takes = takes / (1 + high * since)
    return takes * total / takes.sum()


class RinseScene(NamedTuple):
    cells: np.ndarray  # (height, width) bytes. Mud stays mud while it breaks.
    amounts: Floats  # of each cell's grime, mud or openness
    blobs: Floats
    particles: Floats


def at_rest(board: Board) -> RinseScene:
    return RinseScene(codes(board), amounts_of(board), blobs_of(board), np.zeros((0, PARTICLE_COLUMNS)))


class PourAnimation:
    """The nozzle glides to the column and sprays; the water settles; the last grime fades."""

    def __init__(self, board: Board, column: int, style: Style) -> None:
        self.column, self.boards = column, pour_boards(board, column)
        self.times = np.cumsum([style["nozzleGlideDuration"], *durations(self.boards, style)])  # of each board
        self.sprayed = float(self.times[spraying(self.boards)])
        changes, wash = changes_in(self.boards), style["washDuration"]
        self._fades = CellFades(board, changes, self.times, wash)
        self._leaving = LeavingDrops(self.boards, self.times)
        self._particles = PourParticles(self.boards, changes, self.times, wash)
        self.length = max(float(self.times[-1]), self._fades.ends, self._leaving.ends, self._particles.ends)
        self._step = 1, WaterStep(*self.boards[:2])  # the latest, with the number of the board that it leads to

    def at(self, time: float) -> RinseScene:
        blobs = np.vstack([self._water(time), self._leaving.at(time)])
        return RinseScene(codes(self.boards[0]), self._fades.at(time), blobs, self._particles.at(time))

    def gush(self, time: float) -> float:
        """How hard the nozzle sprays: from 0 to 1 and back for each drop."""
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
