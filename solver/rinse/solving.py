"""A Rinse board's verdict: the canonical shortest plan within what is left of the tank."""

from dataclasses import replace

from ...core.game.editing import Problem, Severity, Spot
from ...core.game.verdict import Status, Verdict
from ...core.rinse.level import Board
from ...core.rinse.problems import describe_unreached, sealed_grime
from ...core.rinse.rules import grime
from ..search.budget import Meter
from ..search.layered import best_effort
from .reach import survey
from .shortest import Search


def solve(board: Board, meter: Meter) -> Verdict:
    if not grime(board):
        return Verdict(Status.SOLVABLE)
    if sealed := sealed_grime(board.rows, [Spot(drop.x, drop.y) for drop in board.drops]):
        return Verdict(Status.UNSOLVABLE, describe_unreached(board.rows, sealed))
    missed, proved = survey(board, meter)
    if missed and proved:
        problem = Problem(Severity.WARNING, describe_unreached(board.rows, missed), tuple(missed))
        return Verdict(Status.UNSOLVABLE, problem.text, problems=(problem,))

    class Watched(Search):
        """However it ends, it strikes off `missed` the cells that its pours have reached."""

        def run(self) -> tuple[int, ...] | None:
            try:
                return super().run()
            finally:
                missed[:] = self.explorer.untouched(missed)

    verdict = best_effort(lambda beam: Watched(board, meter, beam), meter)
    if verdict.solvable or not missed:
        return verdict
    problem = Problem(Severity.WARNING, describe_unreached(board.rows, missed, "pour that was tried"), tuple(missed))
    return replace(verdict, problems=(problem,))
