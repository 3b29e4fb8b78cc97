"""A game's edits that make a board from a file."""

from functools import partial
from pathlib import Path
from typing import Any

from ...core.game.editing import Importer
from ...core.pack.assets import SUFFIXES, read_asset
from ...core.runtime.errors import FileError
from ...widgets.board.palette_panel import PalettePanel
from ...widgets.common.knobs import KnobDialog
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_open
from ..files.file_commands import FileCommands
from ..shell.actions import make_action
from ..shell.controller import Controller, Services


class GameImporters(Controller):
    def __init__(self, services: Services, palette: PalettePanel, files: FileCommands) -> None:
        super().__init__(services)
        self._palette, self._files = palette, files
        self._folder: Path | None = None
        self._document.replaced.connect(self._adopt_game)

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
            dialog.accepted.connect(lambda: self._import(importer, path, dialog.values()))
            dialog.open()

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
