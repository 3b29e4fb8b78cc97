"""A pour tick by tick, with where each drop came from, for stepping and for animation."""

from collections.abc import Collection, Iterator

from ..editing import Spot
from . import flow
from .engine import ENGINE
from .level import AIR, DRAIN, Board, Drop, Passage, Tick, cell_at
from .planes import from_planes, spots_in, to_planes
from .rules import check_pour


def ticks(board: Board, column: int) -> Iterator[Board]:
    """The board after each step in which something happens. The last has the terrain and drops of the rest."""
    check_pour(board, column)
    planes, engine, queued = to_planes(board.rows, board.drops), ENGINE.at_hand(), flow.POUR
    before = board
    while (queued := engine.step(planes, column + 1, queued)) != flow.AT_REST:
        rows, drops = from_planes(planes, board.width)
        falling, sliding = (set(spots_in(planes[:, plane].tolist())) for plane in (flow.FALLING, flow.SLIDING))
        opened = frozenset(spots_in((planes[:, flow.TRAY] & ~planes[:, flow.SHUT]).tolist()))
        was_wet = {Spot(drop.x, drop.y): drop for drop in before.drops}
        passages = tuple(_passage(drop, was_wet, falling, sliding) for drop in drops)
        sources = {passage.source for passage in passages}
        gone = tuple(_exit(drop, before, opened) for spot, drop in was_wet.items() if spot not in sources)
        tick = Tick(column, int(queued), passages, gone, opened)
        yield (before := Board(rows, drops, board.tank, board.poured + 1, tick))


def _passage(drop: Drop, was_wet: Collection[Spot], falling: Collection[Spot], sliding: Collection[Spot]) -> Passage:
    """A move to the side sets the lean, and the drop right above a free cell gets there before any other."""
    x, y, _, lean = drop
    if (x, y) in falling:
        straight = y == 0 or (x, y - 1) in was_wet
        return Passage(drop, Spot(x if straight else x - lean, y - 1), flow.FALLING_CAPACITY)
    if (x, y) in sliding:
        return Passage(drop, Spot(x - lean, y), flow.SLIDING_CAPACITY)
    return Passage(drop, Spot(x, y), 0)


def _exit(drop: Drop, before: Board, opened: Collection[Spot]) -> Passage:
    """A drop that vanished had a sink one move away. Of two, it took the one that it leaned to."""
    x, y, load, lean = drop
    ways = [(0, 1)]
    for side in (lean, -lean):
        passable = cell_at(before.rows, x + side, y) == AIR or (x + side, y) in opened
        ways.append((side, int(passable)))
    side, down = next(way for way in ways if cell_at(before.rows, x + way[0], y + way[1]) == DRAIN)
    capacity = flow.FALLING_CAPACITY if down else flow.SLIDING_CAPACITY
    return Passage(Drop(x + side, y + down, load, side or lean), Spot(x, y), capacity)
