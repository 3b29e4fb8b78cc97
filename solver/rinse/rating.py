"""The facts behind a Rinse level's score."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...core.rinse.engine import ENGINE
from ...core.rinse.flow import WORK
from ...core.rinse.level import Board, RinseLevel
from ...core.rinse.planes import to_planes
from ...core.rinse.rules import start
from ...core.verdict import Verdict
from ..budget import Meter, Sampling
from ..crowd import player_facts
from ..orders import orders
from .explorer import Explorer


def rate(level: RinseLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    board = start(level)
    failing = failures(board, verdict.plan, sampling, meter)
    return player_facts(Explorer(board, meter), level.tank, verdict, sampling, failing)


def failures(board: Board, plan: Sequence[int], sampling: Sampling, meter: Meter) -> Iterator[bool]:
    """Whether each order of the plan fails."""
    planes, washes = to_planes(board.rows, board.drops), ENGINE.compiled().washes
    scratch = planes.copy()
    for order in orders([column + 1 for column in plan], sampling, meter):
        yield not washes(planes, scratch, np.array(order, np.int64))
        meter.spend(int(scratch[:, WORK].sum()))
        scratch[:, WORK] = 0
