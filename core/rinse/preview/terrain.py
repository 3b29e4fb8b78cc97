"""The cells, as grime fades, mud breaks and trays swing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...game.editing import Spot
from ...preview.eases import ramp
from ...preview.vessel import Floats
from .. import flow
from ..bit_masks import to_planes, trays_open_in
from ..level import GRIMY, MUD, TRAY, Board
from .water import codes

_AMOUNTS = np.zeros(256)
_AMOUNTS[list((GRIMY + MUD).encode())] = [*range(1, 10), 1]
_OPENING = 0.4  # of the time that a tray takes to shut


def open_trays(board: Board) -> frozenset[Spot]:
    """The open tray cells. A tray can be open at rest too, if water backs up into it."""
    if board.tick:
        return board.tick.open_trays
    if not board.drops or not any(TRAY in row for row in board.rows):
        return frozenset()
    planes = to_planes(board.rows, board.drops)
    flow.step(planes, 0, 0)
    return trays_open_in(planes)


def amounts_of(board: Board) -> Floats:
    """(height, width): a tile's grime, and 1 for mud that is whole or a tray that is open."""
    amounts = _AMOUNTS[codes(board)]
    for x, y in open_trays(board):
        amounts[y, x] = 1
    return amounts


class Changes(NamedTuple):
    """Each change of a cell's amount in a pour."""

    tick: np.ndarray  # the number of the board that first shows it
    x: np.ndarray
    y: np.ndarray
    by: Floats
    to: Floats
    code: np.ndarray  # what the cell was at the start


def changes_in(boards: Sequence[Board]) -> Changes:
    found, before = [], amounts_of(boards[0])
    for tick, board in enumerate(boards[1:], 1):
        after = amounts_of(board)
        y, x = np.nonzero(after != before)
        found.append((np.full(len(x), tick), x, y, (after - before)[y, x], after[y, x]))
        before = after
    tick, x, y, by, to = (np.concatenate(column) for column in zip(*found, strict=True))
    return Changes(tick, x, y, by, to, codes(boards[0])[y, x])


class CellFades:
    """The cells' amounts at any moment of a pour. Each change is spread over `takes` seconds."""

    def __init__(self, first: Board, changes: Changes, times: Floats, takes: float) -> None:
        self._first, self._changes = amounts_of(first), changes
        start, end = times[changes.tick - 1], times[changes.tick]
        opening = (changes.code == ord(TRAY)) & (changes.by > 0)
        # A drop washes as it arrives, but a tray must be out of its way by then.
        self._takes = np.where(opening, _OPENING * takes, takes)
        self._began = np.where(opening, np.maximum(start - self._takes / 2, 0), (start + end) / 2)
        self.ends = float((self._began + self._takes).max(initial=0))

    def at(self, time: float) -> Floats:
        amounts, changes = self._first.copy(), self._changes
        share = 1 - (1 - ramp(time - self._began, self._takes)) ** 2  # early, so that a count keeps up with the water
        np.add.at(amounts, (changes.y, changes.x), changes.by * share)
        return np.maximum(amounts, 0)
