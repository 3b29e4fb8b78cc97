"""A Rinse board's verdict, with the canonical shortest plan within what is left of the tank."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...core.game.editing import Problem, Severity, Spot
from ...core.game.verdict import Status, Verdict
from ...core.rinse.bit_masks import to_planes, untouched
from ...core.rinse.edits import without_grime
from ...core.rinse.flow import WORK, Planes, washes
from ...core.rinse.level import GRIMY, MUD, Board, cells_of
from ...core.rinse.problems import describe_unreached, sealed_grime
from ...core.rinse.rules import grime
from ..rating.simple_players import failing_orders
from ..search.budget import Meter, Sampling
from ..search.layered import ENOUGH, best_effort
from .search import RinseSearch

_MOST_CELLS = 300_000  # of all the clean boards that `_unreached` meets


def solve(board: Board, meter: Meter) -> Verdict:
    if not grime(board):
        return Verdict(Status.SOLVABLE)
    if sealed := sealed_grime(board.rows, [Spot(drop.x, drop.y) for drop in board.drops]):
        return Verdict(Status.UNSOLVABLE, describe_unreached(board.rows, sealed))
    missed, proved = _unreached(board, meter)
    if missed and proved:
        problem = Problem(Severity.WARNING, describe_unreached(board.rows, missed), tuple(missed))
        return Verdict(Status.UNSOLVABLE, problem.text, problems=(problem,))

    poured_on: list[Planes] = []

    def begin(beam: int | None) -> RinseSearch:
        search = RinseSearch(board, meter, beam)
        poured_on.append(search.planes)
        return search

    verdict = best_effort(begin, meter)
    if verdict.solvable:
        return verdict
    for planes in poured_on:
        missed = untouched(planes, missed)
    if not missed:
        return verdict
    problem = Problem(Severity.WARNING, describe_unreached(board.rows, missed, "pour that was tried"), tuple(missed))
    return replace(verdict, problems=(problem,))


def _unreached(board: Board, meter: Meter) -> tuple[list[Spot], bool]:
    """The grime and mud that no pour on the board with clean tiles came beside, and whether no other pour could.

    Grime on tiles changes where water goes only by deciding when mud breaks. So without mud, the clean board's few
    states show every path that water can ever take.
    """
    drops = tuple(drop._replace(load=0) for drop in board.drops)
    search = RinseSearch(replace(board, rows=without_grime(board.rows), drops=drops), meter)
    missed, followed = list(cells_of(board.rows, GRIMY + MUD)), 0
    most = min(_MOST_CELLS // (board.width * board.height), meter.nodes_left // 4)
    kept = meter.work_left * 7 // 8
    while missed and followed < len(search) < most and meter.work_left > kept:
        parents = np.arange(followed, min(len(search), 2 * followed + 4, followed + 1 + most // board.width))
        search.children(parents, ENOUGH)
        missed, followed = untouched(search.planes, missed), followed + len(parents)
    return missed, followed == len(search) and not any(MUD in row for row in board.rows)


def failures(board: Board, plan: Sequence[int], sampling: Sampling, meter: Meter) -> Iterator[bool]:
    """Whether each order of the plan fails."""
    planes = to_planes(board.rows, board.drops)

    def play(order: Sequence[int]) -> tuple[bool, int]:
        scratch = planes.copy()
        return washes(planes, scratch, np.array(order, np.int64)), int(scratch[:, WORK].sum())

    return failing_orders([column + 1 for column in plan], play, sampling, meter)
