"""The one game on the selected level. Play mode, the scrubber, the trap map and the preview all show it."""

from PySide6.QtCore import Signal

from ...core.game.editing import Problem
from ...core.game.interface import obstacle
from ...core.game.playthrough import Playthrough
from ...core.game.session import Event, EventKind
from ...solver.analysis import winning_plan
from ...solver.hints import Advice, Hint
from ..shell.controller import Controller, Services
from .hint_search import HintSearch

CHANGES = EventKind.MOVED, EventKind.UNDONE, EventKind.RESTARTED, EventKind.BOOSTED, EventKind.JUMPED  # of position


class SharedGame(Controller):
    replaced = Signal()  # by a new game, on another level or board
    solution_changed = Signal()
    heard = Signal(object)  # an event of the session
    searching = Signal()  # for a hint that was asked for
    hinted = Signal(object)
    foreseen = Signal(object)  # the hint for a position that a player has reached, if losses are warned of

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.hints = HintSearch(self._jobs)
        self._playthrough: Playthrough | None = None
        self._announced: Playthrough | None = None
        self._of: tuple[object, ...] | None = None  # the level's id, its puzzle and its rules
        self._solved_by: tuple[object, ...] = ()
        self._act.add("warn", "&Warn when a position is lost", self._choose_warnings, checkable=True)
        self._document.updating.connect(lambda pack_replaced: pack_replaced and self._forget())
        self._document.replaced.connect(self._recall_warnings)
        self._document.changed.connect(self._follow)
        self._verdicts.changed.connect(self._follow)

    @property
    def playthrough(self) -> Playthrough | None:
        """Always of the document's level, whoever hears of a change first. The level may be unplayable."""
        game, level = self._document.game, self._document.level
        if (of := level and (level.id, level.puzzle, game)) != self._of:
            self._forget()
            self._of, self._playthrough = of, level and Playthrough(game, level.puzzle)
            if self._playthrough:
                self._playthrough.session.listeners.append(self._hear)
        return self._playthrough

    @property
    def problem(self) -> Problem | None:
        """Why the level can't be played."""
        level = self._document.level
        return level and obstacle(self._document.game, level.puzzle, self._document.pack.palette)

    def _forget(self) -> None:
        if self._playthrough:
            self._playthrough.session.listeners.remove(self._hear)
        self._of = self._playthrough = None
        self.hints.cancel()

    def _follow(self) -> None:
        playthrough, level = self.playthrough, self._document.level
        verdict = self._verdicts.of(level)
        solved_by = playthrough, level and level.solution, verdict and verdict.plan
        solved_anew, self._solved_by = solved_by != self._solved_by, solved_by
        if solved_anew and playthrough and level:
            if verdict and verdict.solvable and self._fairness.applies_to(level):
                playthrough.follow(verdict.plan)  # the forced guesses lie along it
            else:
                playthrough.follow(winning_plan(self._document.game, level, verdict))
            self.hints.begin(playthrough)
        if playthrough is not self._announced:
            self._announced = playthrough
            self.replaced.emit()
        elif solved_anew:
            self.solution_changed.emit()

    def rewind(self) -> None:
        """Back to the start, with the clock at 0."""
        if playthrough := self.playthrough:
            if playthrough.session.steps or playthrough.session.held:
                playthrough.go_to(0)
            playthrough.session.clock.reset()

    def ask_for_hint(self) -> None:
        self.hints.ask(self._give, self.searching.emit)

    def _give(self, hint: Hint) -> None:
        if hint.advice is Advice.MOVE and self._playthrough:
            self._playthrough.session.take_hand_for(hint.move)
        self.hinted.emit(hint)

    def _hear(self, event: Event) -> None:
        if event.kind in CHANGES:
            self.hints.cancel()
        self.heard.emit(event)
        if event.kind in CHANGES:
            self.look_ahead()

    def look_ahead(self) -> None:
        if self._playthrough and self._playthrough.by_hand and self._act["warn"].isChecked():
            self.hints.look_ahead(self.foreseen.emit)

    def _recall_warnings(self) -> None:
        game = self._document.game
        self._act["warn"].setChecked(self._preferences.get(f"warn-{game.key}", game.controls.warns_of_loss))

    def _choose_warnings(self) -> None:
        self._preferences.set(f"warn-{self._document.game.key}", self._act["warn"].isChecked())
        self.look_ahead()
