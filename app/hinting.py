"""Hints for one session at a time, searched for in the background when no known route has one."""

from collections.abc import Callable

from ..core.pack import Level
from ..core.session import Session
from ..core.verdict import Status, Verdict
from ..solver.analysis import solve_position
from ..solver.budget import Budget
from ..solver.hints import Guide, Hint
from .jobs import Jobs, Lane


class Hinting:
    def __init__(self, jobs: Jobs) -> None:
        self.budget = Budget(ms=3000)
        self._search = Lane(jobs)
        self._guided: tuple[Session, Guide] | None = None

    def begin(self, session: Session, level: Level, verdict: Verdict | None) -> None:
        """The session must be at its start."""
        self.cancel()
        self._guided = session, (guide := Guide(session, level.solution))
        if verdict and verdict.solvable:
            guide.learn(verdict)

    def cancel(self) -> None:
        """To be called whenever the position changes."""
        self._search.cancel()

    def ask(self, give: Callable[[Hint], None], searching: Callable[[], None]) -> None:
        if self._guided is None:
            return
        session, guide = self._guided
        if hint := guide.known():
            give(hint)
            return

        def done(verdict: Verdict | None) -> None:
            give(guide.learn(verdict or Verdict(Status.UNKNOWN, "the solver failed")))

        game, position, budget = session.game, session.position, self.budget
        searching()
        self._search.start(lambda watch: solve_position(game, position, budget, watch), done)
