"""A game's edits that take more than a moment: those that need its solver, and those that read a file."""

import secrets
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from ..core.assets import SUFFIXES, read_asset
from ..core.dice import Dice
from ..core.editing import Importer
from ..core.errors import FileError, Refusal
from ..core.game import AnyGame
from ..core.pack import Level
from ..solver.budget import Budget, Meter, OutOfBudget, Watcher
from ..solver.strategies import STRATEGIES
from ..solver.strategy import Task
from ..widgets.knobs import KnobDialog
from ..widgets.parts import Tone
from ..widgets.questions import chosen_path
from .actions import Spec, make_action
from .document import Document
from .filing import Filing
from .jobs import Jobs, Lane
from .window import Window

_BUDGET = Budget(nodes=20_000_000, ms=20_000)


class Tasking(QObject):
    def __init__(self, window: Window, document: Document, filing: Filing, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._document, self._filing = window, document, filing
        self._lane = Lane(jobs)
        self._game: AnyGame | None = None
        self._working_on: Level | None = None
        self._said = ""  # in the window's alert, about the board that was selected then
        self._folder: Path | None = None
        document.replaced.connect(self._adopt_game)
        document.changed.connect(self._follow)
        window.canvas.escaped.connect(self._cancel)

    @property
    def busy(self) -> bool:
        return self._lane.busy

    def _adopt_game(self) -> None:
        game = self._document.game
        if game is self._game:
            return
        self._game, actions = game, {}
        jobs = [(task, "", self._run) for task in STRATEGIES[game.key].tasks]
        for job, dots, handler in [*jobs, *((importer, "…", self._import) for importer in game.importers)]:
            spec = Spec(job.label + dots, job.icon, (job.shortcut,), short=job.short + dots)
            actions[job.key] = action = make_action(self, spec)
            action.triggered.connect(self._window.finish_typing)
            action.triggered.connect(partial(_call, handler, job))
        self._window.offer("tasks", actions)
        self._window.palette_panel.set_tasks(list(actions.values()))

    def _follow(self) -> None:
        """A result must not land on another board than the one that it was worked out for."""
        level, old = self._document.level, self._working_on
        if old and not (level and (level.id, level.puzzle) == (old.id, old.puzzle)):
            self._cancel()
            if self._window.alert.text == self._said:
                self._window.alert.hide()

    def _cancel(self) -> None:
        if self.busy:
            self._window.statusBar().showMessage("Cancelled.", 3000)
        self._lane.cancel()

    def _run(self, task: Task[Any]) -> None:
        level, strategy = self._document.level, STRATEGIES[self._document.pack.game]
        if level is None:
            return

        def work(watch: Watcher) -> Any:
            strategy.warm_up()
            try:
                return task.apply(level.puzzle, Dice(secrets.randbits(63)), Meter(_BUDGET, watch))
            except (Refusal, OutOfBudget) as refusal:
                return Refusal(str(refusal))  # without the traceback, which holds the search's memory

        def done(result: Any) -> None:
            self._window.statusBar().clearMessage()
            if isinstance(result, Refusal):
                self._complain(f"Can't {task.label[0].lower()}{task.label[1:]}: {result}.")
            elif result == level.puzzle:
                self._window.statusBar().showMessage(f"{task.short}: nothing needs to change.", 4000)
            elif result is not None:
                self._land(task.label, result)

        self._working_on = level
        self._window.statusBar().showMessage(f"{task.label}… Esc cancels.")
        self._lane.start(work, done)

    def _import(self, importer: Importer[Any]) -> None:
        def apply() -> None:
            try:
                if path and (level := self._document.level):
                    self._land(importer.label, importer.apply(level.puzzle, read_asset(path), dialog.values()))
            except FileError as error:
                self._complain(f"{error}.")

        patterns = " ".join(f"*.{suffix}" for suffix in SUFFIXES[importer.kind])
        folder = str(self._folder or self._filing.folder)
        chooser = QFileDialog(self._window, importer.label, folder, f"Files to import ({patterns});;All files (*)")
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        if path := chosen_path(chooser):
            self._folder, self._working_on = path.parent, self._document.level
            dialog = KnobDialog(self._window, importer.label, importer.about, "Import", importer.knobs, {})
            dialog.accepted.connect(apply)
            dialog.open()

    def _complain(self, text: str) -> None:
        self._said = text
        self._window.alert.say(Tone.WARNING, text)

    def _land(self, name: str, puzzle: Any) -> None:
        if level := self._document.level:
            self._document.change_level(name, level.with_puzzle(puzzle))


def _call(handler: Any, job: object, _checked: bool = False) -> None:
    handler(job)
