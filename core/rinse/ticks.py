"""A pour tick by tick, with where each drop came from, for stepping and for animation."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ..game.editing import Spot
from . import flow
from .bit_masks import from_planes, spots_in, to_planes, trays_open_in
from .level import AIR, DRAIN, Board, Drop, DropMove, Tick, cell_at
from .rules import check_pour


class PourTicks(Sequence[Board]):
    """The board after each step in which something happens. The last has the terrain and drops of the board at rest.

    A flood has thousands of ticks of thousands of drops, so one is spelt out only when it is asked for.
    """

    def __init__(self, board: Board, column: int) -> None:
        check_pour(board, column)
        self._board, self._column = board, column
        planes, queued = to_planes(board.rows, board.drops), flow.POUR
        self._steps = [(planes.copy(), queued)]  # the first is the board before
        while (queued := flow.step(planes, column + 1, queued)) != flow.AT_REST:
            self._steps.append((planes.copy(), int(queued)))

    def __len__(self) -> int:
        return len(self._steps) - 1

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        before, board, (planes, queued) = self.still(place - 1), self.still(place), self._steps[place + 1]
        falling, sliding = (set(spots_in(planes[:, plane].tolist())) for plane in (flow.FALLING, flow.SLIDING))
        opened = trays_open_in(planes)
        was_wet = {Spot(drop.x, drop.y): drop for drop in before.drops}
        drop_moves = tuple(_drop_move(drop, was_wet, falling, sliding) for drop in board.drops)
        sources = {passage.source for passage in drop_moves}
        gone = tuple(_exit(drop, before, opened) for spot, drop in was_wet.items() if spot not in sources)
        return replace(board, tick=Tick(self._column, queued, drop_moves, gone, opened))

    def still(self, place: int) -> Board:
        """The board after a tick, without its `Tick` details. Place -1 is the board before the first."""
        board = self._board
        return Board(*from_planes(self._steps[place + 1][0], board.width), board.tank, board.poured + 1)


def _drop_move(drop: Drop, was_wet: Collection[Spot], falling: Collection[Spot], sliding: Collection[Spot]) -> DropMove:
    """Infer where a drop came from. A sideways move sets its lean, and a drop from straight above has priority."""
    x, y, _, lean = drop
    if (x, y) in falling:
        straight = y == 0 or (x, y - 1) in was_wet
        return DropMove(drop, Spot(x if straight else x - lean, y - 1), flow.FALLING_CAPACITY)
    if (x, y) in sliding:
        return DropMove(drop, Spot(x - lean, y), flow.SLIDING_CAPACITY)
    return DropMove(drop, Spot(x, y), 0)


def _exit(drop: Drop, before: Board, opened: Collection[Spot]) -> DropMove:
    """Infer how a drop left: into a sink one move away, and of two, the one that it leaned to."""
    x, y, load, lean = drop
    ways = [(0, 1)]
    for side in (lean, -lean):
        passable = cell_at(before.rows, x + side, y) == AIR or (x + side, y) in opened
        ways.append((side, int(passable)))
    side, down = next(way for way in ways if cell_at(before.rows, x + way[0], y + way[1]) == DRAIN)
    capacity = flow.FALLING_CAPACITY if down else flow.SLIDING_CAPACITY
    return DropMove(Drop(x + side, y + down, load, side or lean), Spot(x, y), capacity)
