"""File › Export › For the stores: screenshots and short films of the selected levels, into a folder."""

from collections.abc import Sequence
from itertools import count as numbers
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from ...core.formats.exporters.store_presets import MOST_LEVELS, Preset, file_names
from ...core.game.registry import game_of
from ...core.preview.camera import Orbit
from ...core.runtime.errors import CannotShow
from ...core.runtime.words import count, first_few, numbered, some_names
from ...core.storage.atomic import check_folder
from ...core.storage.file_sets import FileSet, replace_files
from ...solver.analysis import winning_plan
from ...solver.results import present_verdict
from ...solver.search.budget import Watcher
from ...widgets.common.parts import Tone
from ...widgets.common.questions import ask, folder_to_open
from ...widgets.preview.exports import PictureSettings
from ...widgets.preview.store_dialog import StoreDialog
from ...widgets.preview.store_set import store_set
from ..files.file_commands import FileCommands
from ..preview.preview_controller import PreviewController
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .export_job import ExportJob, Outcome

_USUAL = ["iphone", "iphone-film", "play-phone", "play-feature"]
_BESIDE, _REPLACE = "Use a new folder in it", "Replace them"


class StoreExports(Controller):
    def __init__(self, services: Services, preview: PreviewController, files: FileCommands, job: ExportJob) -> None:
        super().__init__(services)
        self._preview, self._files, self._job = preview, files, job
        self._folder = Path()  # of the last export
        self._open = make_action(self, "Open the folder", self._open_folder)
        self._act.add("export-store", "Screenshots and films for the app st&ores…", self._ask, "storefront-outline")
        job.changed.connect(self._show)
        self._document.changed.connect(self._show)

    def _ask(self) -> None:
        self._events.finish_typing.emit()
        pack, rows, view = self._document.pack, sorted(self._document.selected_rows), self._preview.panel.view
        known = [self._verdicts.of(level) for level in pack.levels]
        look, orbit = self._preview.chosen, view.shown.orbit if view and view.shown else Orbit()
        levels, (width, height) = numbered("level", [row + 1 for row in rows[:MOST_LEVELS]]), self._preview.frame.size
        dialog = StoreDialog(self._parent, levels, self._preferences.get("store-presets", _USUAL), width > height)

        def accept() -> None:
            presets, settings = dialog.presets, PictureSettings(pack, "", (0, 0), look, orbit, dialog.hud.isChecked())
            self._preferences.set("store-presets", [preset.key for preset in presets])
            if place := self._ask_for_folder(file_names(presets, rows)):
                self._start(*place, settings, presets, rows, known)

        dialog.ask(accept)

    def _ask_for_folder(self, names: Sequence[str]) -> tuple[Path, bool] | None:
        """With whether files there may be replaced."""
        folder = folder_to_open(self._parent, "Choose a folder for the screenshots and films", self._files.folder)
        if not folder or not (taken := [name for name in names if (folder / name).exists()]):
            return folder and (folder, False)
        question = f"{folder} already has {some_names(taken)}. Files that are replaced are backed up first."
        answer = ask(self._parent, "Export for the app stores", question, _BESIDE, _REPLACE)
        if answer == _BESIDE:
            return next(new for number in numbers(2) if not (new := folder / f"set {number}").exists()), False
        return (folder, True) if answer else None

    def _start(
        self,
        folder: Path,
        replacing: bool,
        settings: PictureSettings,
        presets: Sequence[Preset],
        rows: Sequence[int],
        known: Sequence[Any],
    ) -> None:
        pack = settings.pack

        def work(watch: Watcher) -> Outcome:
            def plan_of(row: int) -> Sequence[Any]:
                game, level = game_of(pack), pack.levels[row]
                plan = winning_plan(game, level, known[row])
                return plan or present_verdict(pack, level, lambda _: watch(0), known[row]).plan

            check_folder(folder)
            try:
                made = store_set(settings, presets, rows, plan_of, watch)
            except CannotShow as error:
                return Tone.BAD, f"Nothing was exported: {error}."
            watch(1)
            replace_files(folder, FileSet(made.files), (), self._files.store.backups, force=replacing)
            said = f"Exported {count(len(made.files), 'file')} to {folder}."
            said = " ".join([said, *made.notes, *first_few(made.warnings, "warning")])
            return Tone.WARNING if made.warnings else Tone.GOOD, said, self._open

        self._folder = folder
        self._job.start(folder, work)

    def _open_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder))

    def _show(self) -> None:
        self._act.enable("export-store", bool(self._document.level) and not self._job.busy)
