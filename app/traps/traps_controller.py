"""The trap map: kept up to date, for as long as its panel is open, with whichever position is on the board."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal

from ...core.game.interface import AnyGame
from ...core.game.rules import PlayState
from ...core.game.traps import MoveGrade, MoveMark, Risk, TrapMap, describe_grade, describe_risk, describe_riskiest
from ...core.runtime.words import count, sentence
from ...solver.search.budget import Budget, Watcher
from ...solver.traps import TrapFinder
from ...widgets.board.skin import Scene
from ..jobs import JobSlot
from ..play.shared_game import SharedGame
from ..shell.controller import Controller, Services
from ..shell.dock import LazyDock

if TYPE_CHECKING:
    from ...widgets.level.traps_panel import TrapsPanel

BUDGET = Budget(nodes=4_000_000, ms=4000)
_FAILED = TrapMap((), failure="the solver failed; see the log")
_MOST_LINES = 300
_ORDER = MoveGrade.FATAL, MoveGrade.UNKNOWN, MoveGrade.BEST, MoveGrade.SAFE, MoveGrade.SLOWER


def _build_panel() -> "TrapsPanel":
    from ...widgets.level.traps_panel import TrapsPanel  # it imports pyqtgraph, which is slow to load

    return TrapsPanel()


class TrapsController(Controller):
    redraw = Signal()

    def __init__(self, services: Services, shared: SharedGame) -> None:
        super().__init__(services)
        self._shared = shared
        self._marking, self._counting = JobSlot(self._jobs), JobSlot(self._jobs)
        self._here: tuple[AnyGame, Any] | None = None  # what `found` is about
        self._along: tuple[AnyGame, Any, tuple[Any, ...]] | None = None  # the start and the plan that `risks` are about
        self.found: TrapMap | None = None
        self.risks: tuple[Risk, ...] | None = None
        self._guesses: Collection[int] = ()
        self._lines: list[list[MoveMark]] = []
        self._pointed: Any = None
        self._plotted: object = None
        self._act.add("traps", "Show the &traps", self._toggle, "skull-outline", "F4", checkable=True, short="Traps")
        self.dock = LazyDock(services, "Traps", _build_panel)
        self.dock.built.connect(self._connect_panel)

    def _connect_panel(self) -> None:
        self.dock.panel().pointed.connect(self._point)
        self.dock.panel().plot.picked.connect(self._go_to)
        self.dock.toggleViewAction().toggled.connect(self._follow)
        self._events.theme_changed.connect(self._restyle)
        shared = self._shared
        for signal in (self._verdicts.changed, shared.replaced, shared.solution_changed, shared.heard):
            signal.connect(self._follow)
        self._follow()

    def _toggle(self) -> None:
        self.dock.bring_up() if self._act["traps"].isChecked() else self.dock.close()

    @property
    def busy(self) -> bool:
        return self._marking.busy or self._counting.busy

    def decorate(self, scene: Scene) -> Scene:
        """Add the marks, unless the board is previewing an edit."""
        if not (self.found and self._here) or scene.pair:
            return scene
        pointed = scene.move if self._pointed is None else self._pointed
        return replace(scene, marks=self.found.marks, move=pointed)

    def show_guesses(self, steps: Collection[int]) -> None:
        self._guesses = steps
        self._plot()

    def _follow(self) -> None:
        game, level, shown = self._document.game, self._document.level, not self.dock.isHidden()
        self._act["traps"].setChecked(shown)
        verdict = self._verdicts.of(level) if shown else None
        here = along = None
        if level and verdict and (playthrough := self._shared.playthrough) and not self._shared.problem:
            here, solution = (game, playthrough.session.position), playthrough.solution
            along = (game, game.rules.start(level.puzzle), solution) if solution else None
        if here != self._here:
            self._mark(here)
        if along != self._along:
            self._count(along)
        if shown and here is None:
            self._list()
        self._plot()

    def _mark(self, here: tuple[AnyGame, Any] | None) -> None:
        self._here = here
        self._marking.cancel()
        if here:
            game, position = here
            self._marking.start(lambda watch: TrapFinder(game, BUDGET, watch).marks(position), self._marked)
        self._take(None)

    def _marked(self, found: TrapMap | None) -> None:
        """What follows the fatal moves can take longer, and so comes second."""
        assert self._here
        game, position = self._here

        def look_further(watch: Watcher) -> TrapMap | None:
            return found and TrapFinder(game, BUDGET, watch).with_dead_ends(position, found)

        if found and found.risk.fatal:
            self._marking.start(look_further, lambda whole: self._take(whole or found))
        self._take(found or _FAILED)

    def _take(self, found: TrapMap | None) -> None:
        self.found, self._pointed = found, None
        self._list()
        self.redraw.emit()

    def _count(self, along: tuple[AnyGame, Any, tuple[Any, ...]] | None) -> None:
        def done(risks: tuple[Risk, ...] | None) -> None:
            self.risks = risks or ()
            self._plot()

        self._along, self.risks = along, None
        self._counting.cancel()
        if along:
            game, start, plan = along
            self._counting.start(lambda watch: TrapFinder(game, BUDGET, watch).risks(start, plan), done)

    def _list(self) -> None:
        """Moves that read the same share a line."""
        game, alike = self._document.game, dict[str, list[MoveMark]]()
        if found := self.found:
            for mark in sorted(found.marks, key=lambda mark: (_ORDER.index(mark.grade), mark.slower)):
                alike.setdefault(describe_grade(game, found, mark), []).append(mark)
        self._lines, lines = list(alike.values())[:_MOST_LINES], []
        for words, marks in zip(alike, self._lines, strict=False):
            lines.append((marks[0].grade, f"{sentence(words)}: {game.wording.list_moves([m.move for m in marks])}"))
        self.dock.panel().show_moves(self._heading(), lines)

    def _heading(self) -> str:
        game, found = self._document.game, self.found
        if self._document.level is None or self._shared.problem:
            return "No marks until the level is valid."
        if self._here is None or found is None:
            return "Marking the moves…"
        if found.failure:
            return f"No marks: {found.failure}."
        if not found.marks:
            won = game.rules.play_state(self._here[1]) is PlayState.WON
            return "Nothing is left to do." if won else f"No {game.wording.move_noun} is left."
        given = f", given {count(found.boosters, game.wording.booster_noun)}" if found.boosters else ""
        return f"Here{given}, {describe_risk(game, found.risk)} ({'exact' if found.exact else 'out of budget'})."

    def _plot(self) -> None:
        playthrough = self._shared.playthrough
        step = playthrough.made if playthrough and playthrough.on_solution else None
        plotted = self._along is None, self.risks, step, self._guesses
        if plotted != self._plotted and self.dock.is_built and not self.dock.isHidden():
            self._plotted = plotted
            self.dock.panel().plot.show_risks(self.risks or (), step, self._guesses if self.risks else ())
            self.dock.panel().along.tell(self._summary())

    def _summary(self) -> str:
        if self.risks:
            return describe_riskiest(self._document.game, self.risks)
        if not self._along:
            return "There is no solution to follow."
        if self.risks is None:
            return "Following the solution…"
        return "The solution could not be followed within the budget."

    def _restyle(self) -> None:
        self._plotted = None
        self._plot()
        self._list()

    def _point(self, line: int) -> None:
        self._pointed = self._lines[line][0].move if 0 <= line < len(self._lines) else None
        self.redraw.emit()

    def _go_to(self, step: int) -> None:
        if playthrough := self._shared.playthrough:
            playthrough.show_solution(step)
