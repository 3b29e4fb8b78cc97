"""Drops as soft blobs. Places are in cells from the board's top left, so a cell's middle is at halves."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ...preview.eases import ramp
from ...preview.vessel import Floats
from .. import flow
from ..level import AIR, DRAIN, Board, DropMove

# A blob's columns. BARE is for one at a pool's surface, which lies a little below the rim.
X, Y, OPACITY, SIZE, DIRT, FALL, SLIDE, CLING, WEIGHT, BARE = range(10)
BLOB = 10
LEAVING = 2.6  # ticks for which a drop that leaves is seen

_DIRT = np.array([0, 0.6, 0.8, 0.92, 0.97, 1])  # by load
_LOOSE = 0.45  # how much a drop on its own clings to walls; a pool meets them squarely


def _table(rows: Sequence[Sequence[int]], columns: int) -> np.ndarray:
    return np.fromiter(chain.from_iterable(rows), np.int64, len(rows) * columns).reshape(-1, columns)


def blobs_of(board: Board) -> Floats:
    """Each drop in its cell, shaped by how it came there and by what is around it."""
    x, y, load, _ = _table(board.drops, 4).T
    capacity = np.array([move.capacity for move in board.tick.drop_moves]) if board.tick else np.zeros(len(x))
    wet = np.zeros((board.height + 2, board.width + 2), bool)
    wet[y + 1, x + 1] = True
    walled = np.pad(~np.isin(codes(board), list((AIR + DRAIN).encode())), 1)
    held = (wet | walled)[y + 1, x] & (wet | walled)[y + 1, x + 2]
    joined = wet[y + 1, x] | wet[y + 1, x + 2]
    falling = capacity == flow.FALLING_CAPACITY
    blobs = np.ones((len(x), BLOB))
    blobs[:, X], blobs[:, Y], blobs[:, DIRT] = x + 0.5, y + 0.5, _DIRT[load]
    blobs[:, FALL] = falling & ~(joined & held)  # or it would tear the body that it sinks in
    blobs[:, SLIDE] = (capacity == flow.SLIDING_CAPACITY) & ~wet[y, x + 1] & ~held
    blobs[:, CLING] = np.where(blobs[:, FALL], 0, np.where(joined | held, 1, _LOOSE))
    blobs[:, BARE] = (blobs[:, CLING] == 1) & ~(wet | walled)[y, x + 1]
    return blobs


def codes(board: Board) -> np.ndarray:
    """(height, width) bytes of the terrain."""
    return np.frombuffer("".join(board.rows).encode(), np.uint8).reshape(board.height, board.width)


def _travel(start: Floats, end: Floats, share: Floats | float) -> Floats:
    """A diagonal move goes across before it goes down, and so rolls round the corner."""
    way = end - start
    bend = way.all(axis=1) * share * (1 - share)
    return start + way * np.stack([share + bend, share - bend], axis=1)


class WaterStep:
    """The water between one board and the next."""

    def __init__(self, before: Board, after: Board) -> None:
        old, self._end = blobs_of(before), blobs_of(after)
        sources = [move.source for move in after.tick.drop_moves] if after.tick else [drop[:2] for drop in after.drops]
        cells = _table(sources, 2)
        numbers = np.full((after.height + 1, after.width), -1)  # the spare row is the nozzle's
        numbers[old[:, Y].astype(int), old[:, X].astype(int)] = np.arange(len(old))
        was = numbers[cells[:, 1], cells[:, 0]]
        self._start = self._end.copy()
        self._start[was >= 0] = old[was[was >= 0]]
        if after.tick:
            self._start[was < 0, Y] -= 1
            self._start[was < 0, SIZE] = 0.55
            self._start[was < 0, DIRT] = 0
        else:  # in a time-lapse, water wells up and drains away in place
            self._start[was < 0, WEIGHT] = 0
            dried = np.delete(old, was[was >= 0], axis=0)
            self._start, self._end = np.vstack([self._start, dried]), np.vstack([self._end, dried])
            self._end[len(was) :, WEIGHT] = 0

    def at(self, share: float) -> Floats:
        blobs = self._start + (self._end - self._start) * share
        blobs[:, :2] = _travel(self._start[:, :2], self._end[:, :2], share)
        blobs[:, DIRT] -= (self._end - self._start)[:, DIRT] * (share - share**3)  # it washes as it arrives
        return blobs


class LeavingDrops:
    """The drops that leave in a pour: they fall away from an edge, or shrink into a drain."""

    def __init__(self, boards: Sequence[Board], times: Floats) -> None:
        exits: list[DropMove] = [move for board in boards if board.tick for move in board.tick.gone]
        ticks = np.repeat(np.arange(len(boards)), [len(board.tick.gone) if board.tick else 0 for board in boards])
        self._began, self._takes = times[ticks - 1], times[ticks] - times[ticks - 1]
        x, y, load, _ = _table([move.drop for move in exits], 4).T
        self._drained = (x >= 0) & (x < boards[0].width) & (y < boards[0].height)
        self._start, self._dirt = _table([move.source for move in exits], 2) + 0.5, _DIRT[load]
        self._straight = self._start[:, 0] == x + 0.5
        over_edge = self._start + np.stack([0.85 * (x + 0.5 - self._start[:, 0]), np.ones(len(x))], axis=1)
        self._end = np.where(self._drained[:, None], np.stack([x, y], axis=1) + 0.5, over_edge)
        self.ends = float((self._began + LEAVING * self._takes).max(initial=0))

    def at(self, time: float) -> Floats:
        seen = (self._began <= time) & (time < self._began + LEAVING * self._takes)
        age, drained = (time - self._began[seen]) / self._takes[seen], self._drained[seen]
        blobs = np.ones((len(age), BLOB))
        blobs[:, :2] = _travel(self._start[seen], self._end[seen], np.minimum(age, 1))
        blobs[:, Y] += np.where(drained, 0, np.maximum(age - 1, 0))
        going = 1 - ramp(age - 0.4, LEAVING - 0.4)
        blobs[:, OPACITY] = np.where(drained, 1, going)
        blobs[:, SIZE] = np.where(drained, going, 0.7 + 0.3 * going)
        blobs[:, FALL] = np.where(self._straight[seen], 1, ramp(age)) * np.where(drained, 1 - ramp(age), 1)
        blobs[:, DIRT], blobs[:, (SLIDE, CLING, BARE)] = self._dirt[seen], 0
        return blobs
