"""Looking for grime that no pour reaches, on the board with its tiles wiped clean.

Grime on tiles changes where water goes only by deciding when mud breaks. So without mud, the clean board's few
states show every path that water can ever take.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.game.editing import Spot
from ...core.rinse.edits import without_grime
from ...core.rinse.level import GRIMY, MUD, Board, cells_of
from ..search.budget import Meter
from ..search.states import ENOUGH
from .explorer import Explorer

_MOST_CELLS = 300_000  # of all the boards met


class Survey(NamedTuple):
    describe_unreached: list[Spot]  # grime and mud that no pour of the survey came beside
    proved: bool  # and that no other pour could


def survey(board: Board, meter: Meter) -> Survey:
    drops = tuple(drop._replace(load=0) for drop in board.drops)
    explorer = Explorer(replace(board, rows=without_grime(board.rows), drops=drops), meter)
    describe_unreached, followed = list(cells_of(board.rows, GRIMY + MUD)), 0
    most = min(_MOST_CELLS // (board.width * board.height), meter.nodes_left // 4)
    kept = meter.work_left * 7 // 8
    while describe_unreached and followed < len(explorer) < most and meter.work_left > kept:
        parents = np.arange(followed, min(len(explorer), 2 * followed + 4, followed + 1 + most // board.width))
        explorer.children(parents, ENOUGH)
        describe_unreached, followed = explorer.untouched(describe_unreached), followed + len(parents)
    return Survey(describe_unreached, followed == len(explorer) and not any(MUD in row for row in board.rows))
