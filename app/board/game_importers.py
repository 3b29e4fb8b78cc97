"""A game's edits that make a board from a file."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from ...core.game.editing import Importer
from ...core.pack.assets import SUFFIXES, read_asset
from ...core.runtime.errors import FileError
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_open
from ..document import Document
from ..files.file_commands import FileCommands
from ..shell.actions import Spec, make_action
from ..window.main_window import Window


class GameImporters(QObject):
    def __init__(self, window: Window, document: Document, file_commands: FileCommands) -> None:
        super().__init__(window)
        self._window, self._document, self._file_commands = window, document, file_commands
        self._folder: Path | None = None
        document.replaced.connect(self._adopt_game)

    def _adopt_game(self) -> None:
        actions = {}
        for importer in self._document.game.editing.importers:
            spec = Spec(f"{importer.label}…", importer.icon, (importer.shortcut,), short=f"{importer.short}…")
            actions[importer.key] = action = make_action(self, spec)
            action.triggered.connect(lambda _=False, importer=importer: self._ask(importer))
        self._window.offer("importers", actions)
        self._window.palette_panel.set_buttons("importers", list(actions.values()))

    def _ask(self, importer: Importer[Any]) -> None:
        self._window.finish_typing()
        patterns = " ".join(f"*.{suffix}" for suffix in SUFFIXES[importer.kind])
        folder = self._folder or self._file_commands.folder
        if path := file_to_open(self._window, importer.label, folder, f"Files to import ({patterns})"):
            self._folder = path.parent
            dialog = KnobDialog(self._window, importer.label, importer.about, "Import", importer.knobs, {})
            dialog.accepted.connect(lambda: self._import(importer, path, dialog.values()))
            dialog.open()

    def _import(self, importer: Importer[Any], path: Path, knobs: dict[str, Any]) -> None:
        level, alert = self._document.level, self._window.alert
        if level is None:
            return
        try:
            puzzle = importer.apply(level.puzzle, read_asset(path), knobs)
        except FileError as error:
            alert.say(Tone.WARNING, f"{error}.", by=self)
            return
        alert.retract(self)
        self._document.change_level(importer.label, level.with_puzzle(puzzle))
