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
        self._found: Hint | None = None  # by a search of the present position
        self._waiting: Callable[[Hint], None] | None = None  # for that search

    @property
    def searching(self) -> bool:
        return self._search.busy

    def begin(self, session: Session, level: Level, verdict: Verdict | None) -> None:
        """The session must be at its start."""
        self.cancel()
        self._guided = session, (guide := Guide(session, level.solution))
        if verdict and verdict.solvable:
            guide.learn(verdict)

    def cancel(self) -> None:
        """To be called whenever the position changes."""
        self._search.cancel()
        self._found = self._waiting = None

    def look_ahead(self) -> None:
        """Search now if a hint would need it, so that the answer is there when it is asked for."""
        if self._guided is None or self.searching or self._found:
            return
        session, guide = self._guided
        if guide.known():
            return

        def done(verdict: Verdict | None) -> None:
            self._found = guide.learn(verdict or Verdict(Status.UNKNOWN, "the solver failed"))
            give, self._waiting = self._waiting, None
            if give:
                give(self._found)

        game, position, budget = session.game, session.position, self.budget
        self._search.start(lambda watch: solve_position(game, position, budget, watch), done)

    def ask(self, give: Callable[[Hint], None], searching: Callable[[], None]) -> None:
        if self._guided is None:
            return
        if hint := self._guided[1].known() or self._found:
            give(hint)
            return
        self._waiting = give
        searching()
        self.look_ahead()
