"""The rules of Rinse's water, which docs/design/rinse.md spells out. Play, animation and search all run these kernels.

A board is an array of bit masks, `planes[y, plane]`, in which bit x stands for column x. A ring of sinks lies
around it, so rows and columns count from 1 here. All the drops of a row move in a few operations on those masks.
"""

import numpy as np
from numpy.typing import NDArray

from ..runtime.kernels import brief_kernel, helper

Planes = NDArray[np.int64]

# Planes 0 to 3 are the bits of a tile's grime, or of the load of a drop.
WET, RIGHT, MUD = 4, 5, 6  # RIGHT: the drop leans that way
LASTING = 7  # the planes up to here are all that a pour changes for good
SINK, TILE, TRAY = 7, 8, 9
SHUT, FALLING, SLIDING = 10, 11, 12  # of the latest step
STIRRED = 13  # where moving water has been, in all the pours ever made on this array
WORK = 14  # no mask: what moving the row has cost in all those pours, as the solver's budget counts it
PLANES = 15

POUR = 4  # drops
MUD_GRIME = 3
MOST_GRIME = 9
FALLING_CAPACITY, SLIDING_CAPACITY = 3, 1
AT_REST = -1

_ROW_WORK, _WET_ROW_WORK, _CELL_WORK, _WASH_WORK = 2, 20, 1, 14


@helper
def amount(planes: Planes, y: int, cell: int) -> int:
    """The grime or the load in the one cell of a mask."""
    total = 0
    for plane in range(4):
        total += 1 << plane if planes[y, plane] & cell else 0
    return total


@helper
def _set_amount(planes: Planes, y: int, cell: int, total: int) -> None:
    for plane in range(4):
        planes[y, plane] = planes[y, plane] & ~cell | (cell if total >> plane & 1 else 0)


@helper
def _holding(planes: Planes, y: int) -> int:
    """The tiles with grime and the drops with a load."""
    return planes[y, 0] | planes[y, 1] | planes[y, 2] | planes[y, 3]


@helper
def dirt(planes: Planes, y: int) -> int:
    """The cells that can be scrubbed."""
    return _holding(planes, y) & planes[y, TILE] | planes[y, MUD]


@helper
def _passable(planes: Planes, y: int) -> int:
    return ~(planes[y, TILE] | planes[y, MUD] | planes[y, SHUT])


@helper
def _free(planes: Planes, y: int) -> int:
    return _passable(planes, y) & ~planes[y, WET]


@helper
def _beside(cells: int, side: int) -> int:
    """Each cell's neighbour on a side; for side 0, itself."""
    return cells << 1 if side > 0 else cells >> 1 if side < 0 else cells


@helper
def _trays_with(planes: Planes, y: int, seeds: int) -> int:
    """Those of the row's trays that hold a seed."""
    cells, work = planes[y, TRAY], 0
    grown, seeds = seeds & cells, 0
    while grown != seeds:
        seeds, grown, work = grown, (grown | grown << 1 | grown >> 1) & cells, work + _CELL_WORK
    planes[y, WORK] += work
    return seeds


@helper
def _aim(drops: int, leaning_right: int, outlets: int, crossable: int) -> tuple[int, int, int]:
    """Those that aim left, and right. Two waves run out from every outlet, and a drop follows the first back.

    It also gives how far the waves ran.
    """
    left = right = reach = 0
    sees_left = sees_right = outlets
    while drops and sees_left | sees_right:
        sees_left, sees_right, reach = sees_left << 1, sees_right >> 1, reach + 1
        left |= drops & sees_left & ~(sees_right & leaning_right)
        right |= drops & sees_right & ~(sees_left & ~leaning_right)
        drops &= ~(sees_left | sees_right)
        sees_left, sees_right = sees_left & crossable, sees_right & crossable
    return left, right, reach


@helper
def _shift(planes: Planes, y: int, drops: int, side: int, down: int) -> None:
    """Move drops by one cell. Those that reach a sink are gone."""
    arrived = _beside(drops, side) & ~planes[y + down, SINK]
    for plane in range(MUD):
        carried = _beside(planes[y, plane] & drops, side) & arrived
        planes[y, plane] &= ~drops
        planes[y + down, plane] |= carried if plane != RIGHT or side == 0 else arrived if side > 0 else 0
    planes[y + down, FALLING if down else SLIDING] |= arrived


@helper
def _go_aside(planes: Planes, y: int, drops: int, side: int) -> int:
    """Gives those that moved: each whose next cell is free, or is left by another."""
    moving, more = 0, drops & _beside(_free(planes, y), -side)
    while more:
        moving |= more
        more = drops & _beside(more, -side)
    diving = moving & _beside(_free(planes, y + 1) & ~planes[y, SINK], -side)
    if diving:
        _shift(planes, y, diving, side, 1)
    if moving != diving:
        _shift(planes, y, moving & ~diving, side, 0)
    return moving


@helper
def _move_row(planes: Planes, y: int) -> int:
    """Gives the drops that moved."""
    drops, leaning, under, room = planes[y, WET], planes[y, RIGHT], planes[y + 1, WET], _free(planes, y + 1)
    moved, resting = drops & room, drops & ~room
    if moved:
        _shift(planes, y, moved, 0, 1)
    if resting:
        outlets = _passable(planes, y) & (room | planes[y, SINK])
        level = _passable(planes, y) & ~outlets
        pool_left, pool_right, pool_reach = _aim(resting & under, leaning, outlets, level & under)
        left, right, reach = _aim(resting & ~(pool_left | pool_right), leaning, outlets, level)
        planes[y, WORK] += _WET_ROW_WORK + _CELL_WORK * (pool_reach + reach)
        for side in range(-1, 2, 2):
            moved |= _go_aside(planes, y, left | pool_left if side < 0 else right | pool_right, side)
    return moved


@helper
def _wash(planes: Planes, y: int, drop: int) -> bool:
    """Whether the drop scrubbed or deposited."""
    load = amount(planes, y, drop)
    capacity = FALLING_CAPACITY if planes[y, FALLING] & drop else SLIDING_CAPACITY if planes[y, SLIDING] & drop else 0
    row, cell, lifted = y + 1, drop, 1
    if load > capacity:
        if not planes[row, TILE] & cell or amount(planes, row, cell) == MOST_GRIME:
            return False
        lifted = -1
    elif load == capacity:
        return False
    elif not dirt(planes, row) & cell:
        lean = 1 if planes[y, RIGHT] & drop else -1
        row, cell = y, dirt(planes, y) & _beside(drop, lean)
        if not cell:
            cell = dirt(planes, y) & _beside(drop, -lean)
        if not cell:
            row, cell = y - 1, dirt(planes, y - 1) & drop
        if not cell:
            return False
    if planes[row, MUD] & cell:
        planes[row, MUD] &= ~cell
        lifted = MUD_GRIME
    else:
        _set_amount(planes, row, cell, amount(planes, row, cell) - lifted)
    _set_amount(planes, y, drop, load + lifted)
    return True


@helper
def _wash_row(planes: Planes, y: int) -> bool:
    beside = dirt(planes, y)
    near_dirt = dirt(planes, y + 1) | beside << 1 | beside >> 1 | dirt(planes, y - 1)
    moving = planes[y, FALLING] | planes[y, SLIDING]
    planes[y, STIRRED] |= moving
    waiting, acted = moving & near_dirt | planes[y, WET] & _holding(planes, y) & planes[y + 1, TILE], False
    work = _WET_ROW_WORK
    while waiting:
        leftmost = waiting & -waiting
        waiting &= ~leftmost
        acted |= _wash(planes, y, leftmost)
        work += _WASH_WORK
    planes[y, WORK] += work
    return acted


@brief_kernel
def step(planes: Planes, column: int, queued: int) -> int:
    """One tick. Gives the number of drops still queued, or AT_REST if nothing happened."""
    height, active = len(planes) - 2, False
    planes[0, WORK] += _ROW_WORK * height
    for y in range(height, 0, -1):
        # This row and the one above are still as the step found them, so its trays can be set this late.
        if planes[y, TRAY]:
            planes[y, SHUT] = _trays_with(planes, y, ~planes[y - 1, WET]) & ~_trays_with(planes, y, planes[y, WET])
        planes[y, FALLING] = planes[y, SLIDING] = 0
        if planes[y, WET] and _move_row(planes, y):
            active = True
    nozzle = (1 << column) & _free(planes, 1) & ~(planes[1, SINK] | planes[1, TRAY])
    if queued and nozzle:
        planes[1, WET] |= nozzle
        planes[1, FALLING] |= nozzle
        planes[1, RIGHT] |= nozzle if queued % 2 else 0
        queued, active = queued - 1, True
    for y in range(height, 0, -1):
        if planes[y, WET] and _wash_row(planes, y):
            active = True
    return queued if active else AT_REST


@brief_kernel
def run(planes: Planes, column: int, queued: int) -> None:
    """Until the board is at rest."""
    while queued != AT_REST:
        queued = step(planes, column, queued)


@helper
def take_work(planes: Planes) -> int:
    """The work done on this array since it was last taken."""
    work = 0
    for y in range(len(planes)):
        work += planes[y, WORK]
        planes[y, WORK] = 0
    return work


@helper
def copy(source: Planes, target: Planes) -> None:
    """A board at rest. The next step makes the other planes afresh."""
    for y in range(len(source)):
        for plane in range(SHUT):
            target[y, plane] = source[y, plane]


@brief_kernel
def washes(start: Planes, scratch: Planes, plan: NDArray[np.int64]) -> bool:
    """Whether these columns leave no grime. The board that they leave is in `scratch`."""
    copy(start, scratch)
    for index in range(len(plan)):
        run(scratch, plan[index], POUR)
    left = 0
    for y in range(len(scratch)):
        left |= _holding(scratch, y) | scratch[y, MUD]
    return left == 0
