"""Hints for one session at a time, searched for in the background when no known route has one."""

from collections.abc import Callable

from ...core.game.playthrough import Playthrough
from ...core.game.session import Session
from ...core.game.verdict import Status, Verdict
from ...solver.analysis import solve_position
from ...solver.hints import Advice, Hint, HintFinder
from ...solver.search.budget import Budget
from ..jobs import Jobs, JobSlot


class HintSearch:
    def __init__(self, jobs: Jobs) -> None:
        self.budget = Budget(ms=3000, patience=800)
        self._search = JobSlot(jobs)
        self._playthrough: Playthrough | None = None
        self._guide: HintFinder | None = None
        self._lost: Hint | None = None  # once a search has proved the present position so
        self._waiting: Callable[[Hint], None] | None = None  # for that search

    @property
    def searching(self) -> bool:
        return self._search.busy

    def begin(self, playthrough: Playthrough) -> None:
        """Hints follow its solution for as long as the player does. A search under way goes on."""
        self._playthrough, self._guide = playthrough, None

    @property
    def _guided(self) -> tuple[Session, HintFinder] | None:
        """Not made before it is needed, since it replays the solution."""
        if self._playthrough is None:
            return None
        self._guide = self._guide or HintFinder(self._playthrough.session, self._playthrough.solution)
        return self._playthrough.session, self._guide

    def cancel(self) -> None:
        """To be called whenever the position changes."""
        self._search.cancel()
        self._lost = self._waiting = None

    def look_ahead(self, heard: Callable[[Hint], None] | None = None) -> None:
        """Search now if a hint would need it. `heard` gets the hint either way."""
        if self._guided is None:
            return
        if not (hint := self._guided[1].known()):
            self._waiting = heard
            self._start(*self._guided)
        elif heard:
            heard(hint)

    def ask(self, give: Callable[[Hint], None], searching: Callable[[], None]) -> None:
        if self._guided is None:
            return
        if hint := self._guided[1].known() or self._lost:
            give(hint)
            return
        self._waiting = give
        searching()
        if not self.searching:
            self._start(*self._guided)

    def _start(self, session: Session, guide: HintFinder) -> None:
        def done(verdict: Verdict | None) -> None:
            hint = guide.learn(verdict or Verdict(Status.UNKNOWN, "the solver failed"))
            self._lost = hint if hint.advice is Advice.LOST else None
            if self._waiting:
                self._waiting(hint)

        game, position, budget = session.game, session.position, self.budget
        self._search.start(lambda watch: solve_position(game, position, budget, watch), done)
