"""A Rinse board's verdict: the canonical shortest plan within what is left of the tank."""

from ...core.editing import Problem, Severity, Spot
from ...core.rinse.level import Board, RinseLevel
from ...core.rinse.problems import sealed_grime, unreached
from ...core.rinse.rules import as_painted, grime
from ...core.verdict import Status, Verdict
from ...core.words import count
from .. import states
from ..budget import Budget, Meter, OutOfBudget
from .reach import survey
from .shortest import Search

_HASTY_SHARE = 0.15  # of the budget, kept for finding some plan if the shortest is out of reach
_FIRST_BEAM, _WIDER = 64, 6


def warm_up() -> None:
    states.warm_up()
    solve(as_painted(RinseLevel((".", "1"), 1)), Meter(Budget()))


def solve(board: Board, meter: Meter) -> Verdict:
    if not grime(board):
        return Verdict(Status.SOLVABLE)
    if sealed := sealed_grime(board.rows, [Spot(drop.x, drop.y) for drop in board.drops]):
        return Verdict(Status.UNSOLVABLE, unreached(board.rows, sealed))
    missed, proved = survey(board, meter)
    if missed and proved:
        problem = Problem(Severity.WARNING, unreached(board.rows, missed), tuple(missed))
        return Verdict(Status.UNSOLVABLE, problem.text, problems=(problem,))
    attempts = _Attempts(board, meter, missed)
    verdict = attempts.verdict()
    if verdict.solvable or not attempts.unreached:
        return verdict
    problem = Problem(
        Severity.WARNING, unreached(board.rows, attempts.unreached, "pour that was tried"), tuple(attempts.unreached)
    )
    return Verdict(verdict.status, verdict.reason, problems=(problem,))


class _Attempts:
    """The whole search, and if that is too much, ever wider beams."""

    def __init__(self, board: Board, meter: Meter, missed: list[Spot]) -> None:
        self._board, self._meter, self.unreached = board, meter, missed
        self._lower_bound = 1

    def verdict(self) -> Verdict:
        meter, beam = self._meter, _FIRST_BEAM
        why = f"the search had a weight of {meter.budget.weight:g}"
        try:
            with meter.holding_back(_HASTY_SHARE):
                if meter.budget.weight == 1 and (verdict := self._attempt(None, "")):
                    return verdict
        except OutOfBudget as spent:
            why = str(spent)
        try:
            while not (verdict := self._attempt(beam, why)):
                beam *= _WIDER
        except OutOfBudget as spent:
            return Verdict(Status.UNKNOWN, str(spent))
        return verdict

    def _attempt(self, beam: int | None, why_not_shortest: str) -> Verdict | None:
        search = Search(self._board, self._meter, beam)
        try:
            plan = search.run()
        finally:
            self._lower_bound = max(self._lower_bound, search.lower_bound)
            self.unreached = search.explorer.untouched(self.unreached)
        if plan is not None:
            reason = why_not_shortest if len(plan) > self._lower_bound else ""
            return Verdict(Status.SOLVABLE, reason, plan, lower_bound=self._lower_bound)
        return Verdict(Status.UNSOLVABLE, self._why_lost(search)) if search.complete else None

    def _why_lost(self, search: Search) -> str:
        if not search.tank_mattered:
            return "no number of pours washes the board"
        pours = count(self._board.pours_left, "pour")
        return f"the {pours} {'left ' * bool(self._board.poured)}in the tank can't wash the board"
