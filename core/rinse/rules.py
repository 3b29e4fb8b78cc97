"""Playing Rinse: loading a level, pouring, and winning."""

from collections.abc import Sequence
from functools import lru_cache

from ..game.rules import PlayState
from ..runtime.errors import IllegalMove
from . import flow
from .bit_masks import from_planes, to_planes
from .level import AIR, GRIMY, LEFT, MUD, UNKNOWN, WATER, Board, Drop, RinseLevel, cells_of


def as_painted(level: RinseLevel) -> Board:
    """The board before its standing water settles, with "?" for an unknown cell."""
    drops = tuple(Drop(x, y, 0, LEFT) for x, y in cells_of(level.rows, WATER))
    return Board(tuple(UNKNOWN.sub("?", row).replace(WATER, AIR) for row in level.grid), drops, level.tank)


@lru_cache(maxsize=256)
def start(level: RinseLevel) -> Board:
    rows = tuple(UNKNOWN.sub(AIR, row) for row in level.grid)  # the preview shows invalid levels too
    if not any(WATER in row for row in rows):
        return Board(rows, (), level.tank)
    planes = to_planes(rows)
    flow.run(planes, 0, 0)
    return Board(*from_planes(planes, level.width), level.tank)


def check_pour(board: Board, column: int, earlier: int = 0) -> None:
    if not 0 <= column < board.width:
        raise IllegalMove(f"column {column + 1} is off the board, which has {board.width}")
    if board.pours_left <= earlier:
        raise IllegalMove("the tank is empty")


def play(board: Board, columns: Sequence[int]) -> Board:
    if not columns:
        return board
    planes = to_planes(board.rows, board.drops)
    for earlier, column in enumerate(columns):
        check_pour(board, column, earlier)
        flow.run(planes, column + 1, flow.POUR)
    return Board(*from_planes(planes, board.width), board.tank, board.poured + len(columns))


def grime_on(rows: Sequence[str]) -> int:
    """The total grime on the tiles and in the mud."""
    cells = "".join(rows)
    return sum(int(tile) * cells.count(tile) for tile in GRIMY) + flow.MUD_GRIME * cells.count(MUD)


def grime(board: Board) -> int:
    return grime_on(board.rows) + sum(drop.load for drop in board.drops)


def play_state(board: Board) -> PlayState:
    if not grime(board):
        return PlayState.WON
    return PlayState.PLAYING if board.pours_left > 0 else PlayState.STUCK


def landing(board: Board, column: int) -> int:
    """The row of the first thing that water poured there meets; the board's height if it falls right through."""
    wet = {drop.y for drop in board.drops if drop.x == column}
    return next((y for y, row in enumerate(board.rows) if row[column] != AIR or y in wet), board.height)
