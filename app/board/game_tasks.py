"""A game's own buttons in the Palette panel: edits that need its solver, and those that import a board."""

import secrets
from functools import partial
from pathlib import Path
from typing import Any

from ...core.game.editing import Importer
from ...core.pack.assets import SUFFIXES, read_asset
from ...core.pack.model import Level
from ...core.runtime.errors import FileError, Refusal
from ...core.runtime.rng import Rng
from ...solver.registry import STRATEGIES
from ...solver.search.budget import Budget, Meter, OutOfBudget, Watcher
from ...solver.strategy import Task
from ...widgets.board.palette_panel import PalettePanel
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_open
from ..files.file_commands import FileCommands
from ..shell.actions import make_action
from ..shell.controller import Controller, JobController, Services

_BUDGET = Budget(nodes=20_000_000, ms=20_000)


class GameTasks(JobController):
    """They run in the background."""

    def __init__(self, services: Services, palette: PalettePanel) -> None:
        super().__init__(services)
        self._palette = palette
        self._working_on: Level | None = None
        self._document.game_replaced.connect(self._adopt_game)
        self._document.changed.connect(self._follow)
        self._events.cancel.connect(self._cancel_aloud)

    def _adopt_game(self) -> None:
        actions = {}
        for task in STRATEGIES[self._document.pack.game].tasks:
            run = partial(self._run, task)
            actions[task.key] = make_action(self, task.label, run, task.icon, task.shortcut, short=task.short)
        self._act.set_group("tasks", actions)
        self._palette.set_buttons("tasks", list(actions.values()))

    def _follow(self) -> None:
        """A result must not land on another board than the one that it was worked out for."""
        level, old = self._document.level, self._working_on
        if old and not (level and (level.id, level.puzzle) == (old.id, old.puzzle)):
            self._cancel_aloud()
            self._alert.retract(self)

    def _run(self, task: Task[Any]) -> None:
        self._events.finish_typing.emit()
        level = self._document.level
        if level is None:
            return

        def work(watch: Watcher) -> Any:
            try:
                return task.apply(level.puzzle, Rng(secrets.randbits(63)), Meter(_BUDGET, watch))
            except (Refusal, OutOfBudget) as refusal:
                return Refusal(str(refusal))  # without the traceback, which holds the search's memory

        def done(result: Any) -> None:
            self._status.clearMessage()
            if isinstance(result, Refusal):
                text = f"Can't {task.label[0].lower()}{task.label[1:]}: {result}."
                self._alert.say(Tone.WARNING, text, by=self)
            elif result == level.puzzle:
                self._status.showMessage(f"{task.short}: nothing needs to change.", 4000)
            elif result is not None and (now := self._document.level):  # which may have been renamed meanwhile
                self._document.change_level(task.label, now.with_puzzle(result))

        self._working_on = level
        self._status.showMessage(f"{task.label}… Esc cancels.")
        self._slot.start(work, done)


class GameImporters(Controller):
    def __init__(self, services: Services, palette: PalettePanel, files: FileCommands) -> None:
        super().__init__(services)
        self._palette, self._files = palette, files
        self._folder: Path | None = None
        self._document.game_replaced.connect(self._adopt_game)

    def _adopt_game(self) -> None:
        actions = {}
        for importer in self._document.game.editing.importers:
            text, ask, short = f"{importer.label}…", partial(self._ask, importer), f"{importer.short}…"
            actions[importer.key] = make_action(self, text, ask, importer.icon, importer.shortcut, short=short)
        self._act.set_group("importers", actions)
        self._palette.set_buttons("importers", list(actions.values()))

    def _ask(self, importer: Importer[Any]) -> None:
        self._events.finish_typing.emit()
        patterns = " ".join(f"*.{suffix}" for suffix in SUFFIXES[importer.kind])
        folder = self._folder or self._files.folder
        if path := file_to_open(self._parent, importer.label, folder, f"Files to import ({patterns})"):
            self._folder = path.parent
            dialog = KnobDialog(self._parent, importer.label, importer.about, "Import", importer.knobs, {})
            dialog.ask(lambda: self._import(importer, path, dialog.values()))

    def _import(self, importer: Importer[Any], path: Path, knobs: dict[str, Any]) -> None:
        level, alert = self._document.level, self._alert
        if level is None:
            return
        try:
            puzzle = importer.apply(level.puzzle, read_asset(path), knobs)
        except FileError as error:
            alert.say(Tone.WARNING, f"{error}.", by=self)
            return
        alert.retract(self)
        self._document.change_level(importer.label, level.with_puzzle(puzzle))
