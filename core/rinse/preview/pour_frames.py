"""The boards that a pour passes through, and how long each takes to reach."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...game.editing import Spot
from ...pack.style import Style
from ...preview.vessel import Floats
from .. import flow
from ..bit_masks import to_planes, trays_open_in
from ..engine import ENGINE
from ..level import TRAY, Board
from ..ticks import PourTicks

_MOST_FOLLOWED = 30_000  # drops, summed over ticks. Following more would stall the interface.
_TICK_COST = 30  # in drops
_LAPSES = 16
_LAPSE_TICKS = 3  # how long each of a time-lapse's boards takes
_GATHERING = 4  # ticks in which the water goes from its pace of spraying to that of settling


@lru_cache(maxsize=4)  # dragging the slider asks for one pour again and again
def footage(board: Board, column: int) -> tuple[Board, ...]:
    """From this board to the next at rest. The rest of a flood is a time-lapse, of boards with no tick."""
    ticks, boards, followed = PourTicks(board, column), [board], 0
    while len(boards) <= len(ticks) and followed <= _MOST_FOLLOWED:
        boards.append(ticks[len(boards) - 1])
        followed += len(boards[-1].drops) + _TICK_COST
    unseen = range(len(ticks) - 1, len(boards) - 2, -1)
    boards += map(ticks.still, reversed(unseen[:: len(unseen) // _LAPSES + 1]))
    return *boards, ticks.still(len(ticks) - 1)


def open_trays(board: Board) -> frozenset[Spot]:
    """A tray can be open at rest too, if water backs up into it."""
    if board.tick:
        return board.tick.open_trays
    if not board.drops or not any(TRAY in row for row in board.rows):
        return frozenset()
    planes = to_planes(board.rows, board.drops)
    ENGINE.at_hand().step(planes, 0, 0)
    return trays_open_in(planes)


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
        settling = _hurried(settling, style["longestSettling"])
    return np.concatenate([np.full(sprayed, float(slow)), settling])


def _hurried(takes: Floats, total: float) -> Floats:
    """The water gathers speed, so that the first ticks can still be followed."""
    since, low, high = np.arange(len(takes)), 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if (takes / (1 + middle * since)).sum() > total else (low, middle)
    takes = takes / (1 + high * since)
    return takes * total / takes.sum()
