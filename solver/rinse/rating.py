"""The facts behind a Rinse level's score."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...core.game.verdict import Verdict
from ...core.rinse.bit_masks import to_planes
from ...core.rinse.flow import WORK, washes
from ...core.rinse.level import Board, RinseLevel
from ...core.rinse.rules import start
from ..rating.orders import orders
from ..rating.simple_players import player_facts
from ..search.budget import Meter, Sampling
from .explorer import Explorer


def rate(level: RinseLevel, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
    board = start(level)
    failing = failures(board, verdict.plan, sampling, meter)
    return player_facts(Explorer(board, meter), level.tank, verdict, sampling, failing)


def failures(board: Board, plan: Sequence[int], sampling: Sampling, meter: Meter) -> Iterator[bool]:
    """Whether each order of the plan fails."""
    planes = to_planes(board.rows, board.drops)
    scratch = planes.copy()
    for order in orders([column + 1 for column in plan], sampling, meter):
        yield not washes(planes, scratch, np.array(order, np.int64))
        meter.spend(int(scratch[:, WORK].sum()))
        scratch[:, WORK] = 0
