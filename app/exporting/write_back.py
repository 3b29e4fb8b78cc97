"""Writing the pack's levels back in their game's own format, and the warning that a level can't be."""

from pathlib import Path

from PySide6.QtCore import Signal

from ...core.formats.exporters.write_back import unheld_rules
from ...core.formats.game_source import about_source, source_key
from ...core.formats.saved_formats import SUFFIX, SavedFormat, load_format
from ...core.runtime.errors import FileError
from ...core.runtime.words import count, first_few, some_names
from ...core.storage.contents import path_key, same_file
from ...core.storage.file_sets import NotOurs, replace_files
from ...solver.reports.exporting import CannotShip
from ...solver.reports.writing_back import SOURCE, WriteBackTask, prepare_write_back
from ...solver.search.budget import Watcher
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_stem, file_to_open, file_to_save, folder_to_open
from ...widgets.level.warning_line import WarningLine
from ..files.file_commands import FileCommands
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .export_job import ExportJob, Outcome

# Where each game's files are on this computer. A pack never says so, since it may come from anyone.
_PLACES, _MOST_PLACES = "game-files", 100


class WriteBackController(Controller):
    faulty_selected = Signal()

    def __init__(self, services: Services, files: FileCommands, job: ExportJob, line: WarningLine) -> None:
        super().__init__(services)
        act, self._files, self._job, self._line = self._act, files, job, line
        self._place: Path | None = None  # of the open pack's game
        self._last: WriteBackTask | None = None  # what the two offers below are about
        self._at_fault: list[str] = []  # ids
        self._select = make_action(self, "Select them", self._select_faulty)
        self._anyway = make_action(self, "Back up and replace", lambda: self._last and self._start(self._last, True))
        act.add("write-back", "&Write back to the game's files", self._write_back, "file-replace-outline", "Ctrl+B")
        act.add("write-back-to", "Levels in the game's own format…", self._ask_for_place, "file-replace-outline")
        act.add("write-in-format", "Levels in a saved game format…", self._ask_for_format, "file-cog-outline")
        files.imported.connect(self._remember)
        files.saved.connect(lambda: self._remember(self._place))
        self._document.leaving.connect(lambda: self._remember(None))
        job.changed.connect(self._show)
        self._document.changed.connect(self._show)

    def _remember(self, place: Path | None) -> None:
        """For the open pack, and once that has a file, for whenever it is opened again."""
        self._place, path = place, self._document.path
        if place and path:
            places = {key: each for key, each in self._preferences.get(_PLACES, {}).items() if key != self._key(path)}
            self._preferences.set(_PLACES, dict([*places.items(), (self._key(path), str(place))][-_MOST_PLACES:]))

    def _key(self, path: Path) -> str:
        return path_key(path) + source_key(self._document.pack)

    def _write_back(self) -> None:
        path = self._document.path
        place = self._place or (path and self._preferences.get(_PLACES, {}).get(self._key(path)))
        if isinstance(place, str | Path) and Path(place).exists():
            self._start(self._task(Path(place)))
        else:
            self._remember(self._ask_for_place())

    def _ask_for_place(self) -> Path | None:
        source = about_source(self._document.pack)
        if place := source and self._choose(source.name, source.folder):
            self._start(self._task(place))
        return place or None

    def _ask_for_format(self) -> None:
        if path := file_to_open(self._parent, "Choose a game format", self._files.folder, f"Game formats (*{SUFFIX})"):
            try:
                saved = load_format(path)
            except FileError as error:
                self._alert.say(Tone.BAD, f"{error}.")
                return
            like = about_source(self._document.pack) or saved.sample
            if place := self._choose(like.name if like else "levels", bool(like and like.folder)):
                self._start(self._task(place, saved))

    def _choose(self, name: str, folder: bool) -> Path | None:
        if folder:
            return folder_to_open(self._parent, "Choose the game's folder of levels", self._files.folder)
        stem, dot, suffix = name.rpartition(".") if "." in name else (name, "", "")
        suggestion = self._files.folder / (file_stem(stem, "levels") + dot + file_stem(suffix, ""))
        return file_to_save(self._parent, "Write the game's file", suggestion, "All files (*)", "")

    def _task(self, place: Path, saved: SavedFormat | None = None) -> WriteBackTask:
        pack = self._document.pack
        return WriteBackTask(pack, place, saved, [self._verdicts.of(level) for level in pack.levels])

    def _start(self, task: WriteBackTask, force: bool = False) -> None:
        place, own, owners = task.out, self._document.path, self._files.owners(SOURCE)

        def work(watch: Watcher) -> Outcome:
            if same_file(place, own):
                raise FileError(place, "nothing was written, because this is the open pack's own file")
            try:
                result = prepare_write_back(task, watch, self._jobs.batch_pool())
            except CannotShip as refusal:
                self._at_fault = [task.pack.levels[number - 1].id for number in refusal.numbers]
                return Tone.BAD, f"{refusal}.", *([self._select] if refusal.numbers else [])
            watch(1)
            try:
                replaced = replace_files(place, result.files, owners, self._files.store.backups, force=force)
            except NotOurs as refusal:
                return Tone.BAD, f"{refusal}. Nothing was written.", self._anyway
            self._at_fault = [task.pack.levels[number - 1].id for number in result.faulty]
            said = f"Wrote back to {place}: {count(replaced.written, 'file')} changed"
            said += f", and {some_names(replaced.removed)} removed." if replaced.removed else "."
            said = said if replaced.written or replaced.removed else f"{place} has these levels already."
            if not result.warnings:
                return Tone.GOOD, said
            offers = (self._select,) if result.faulty else ()
            return Tone.WARNING, " ".join([said, *first_few(result.warnings, "warning", 4)]), *offers

        self._last = task
        self._job.start(place, work)

    def _select_faulty(self) -> None:
        self._document.select(self._at_fault)
        self.faulty_selected.emit()

    def _show(self) -> None:
        document, idle = self._document, not self._job.busy
        pack, level = document.pack, document.level
        self._act.enable("write-back write-back-to", idle and level is not None and about_source(pack) is not None)
        self._act.enable("write-in-format", idle and level is not None and document.game.foreign_formats is not None)
        self._anyway.setEnabled(idle and self._last is not None and self._last.pack is pack)  # or it would miss an edit
        unheld = unheld_rules(pack, level) if level else []
        self._line.say(
            f"It can't be written back: the game's files can't hold {' or '.join(unheld)}." if unheld else ""
        )
