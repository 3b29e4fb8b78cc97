"""Bringing levels in: from files and folders, by dropping, and through the clipboard."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from ...core.formats.importers.importing import Answers, Imported, import_path, import_paths, import_text
from ...core.formats.importers.level_folders import files_at, natural_path_key
from ...core.pack.merging import merged
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError, Refusal
from ...core.runtime.words import count, first_few, sentence
from ...widgets.common.parts import Tone
from ...widgets.common.questions import files_to_open, folder_to_open
from ...widgets.pack.import_dialog import ImportDialog, reading_of
from ..document import Document
from ..files.file_reader import as_job, wait_for_read
from ..jobs import Jobs, JobSlot
from ..shell.actions import Spec, make_action
from ..window.main_window import Window
from .clipboard import Clipboard

LEVEL_FILES = "Packs and levels (*.json *.jsonl *.pwb *.bytes *.csv *.tsv *.txt)"
_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class ImportController(QObject):
    def __init__(self, window: Window, document: Document, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._document, self._jobs = window, document, jobs
        self.open_instead: Callable[[Path], object] = lambda _: None  # FileCommands fills in these two
        self.folder: Callable[[], Path] = Path.home
        self.sources: list[Path] = []  # the files that the open pack's levels were taken from
        document.leaving.connect(lambda: self.sources.clear())
        self.actions = {
            "open-folder": make_action(self, Spec("Open a &folder of levels…", "folder-multiple-outline")),
            "import": make_action(self, Spec("&Import levels into this pack…", "import", ("Ctrl+Shift+O",))),
        }
        self.actions["open-folder"].triggered.connect(self._ask_for_folder)
        self.actions["import"].triggered.connect(self._ask_for_files)
        window.fill("import", list(self.actions.values()))
        self.clipboard = Clipboard(window, document, self._paste)
        for target in (window, window.pack_panel, window.table_panel):
            target.setAcceptDrops(True)
            target.installEventFilter(self)

    def read(self, path: Path) -> Imported | None:
        """The window stays alive meanwhile. None if the designer cancels, or has been told why it can't be read."""
        return self._settled(f"“{path.name}”", partial(import_path, path))

    def note_source(self, path: Path) -> None:
        """A file or a folder."""
        with suppress(FileError):  # it has become unreadable since it was read
            self.sources += files_at(path.absolute())

    def _settled(self, name: str, read: Callable[[Answers], Imported]) -> Imported | None:
        first = wait_for_read(self._window, self._jobs, name, lambda: reading_of(read({})))
        if isinstance(first, FileError):
            self._say(Tone.BAD, str(first))
            return None
        if first is None or not first.imported.questions:
            return first and first.imported
        if not self._window.isVisible():  # at the launch: a dialog with no window behind it is easily lost
            self._document.load(Pack(first.imported.pack.game), None)
            self._window.show()
        dialog, slot = ImportDialog(self._window, name, first), JobSlot(self._jobs)

        def read_again(answers: Answers, last: Pack) -> None:
            slot.start(as_job(lambda: reading_of(read(answers), last)), dialog.show_result)

        dialog.answered.connect(read_again)
        self._window.closed.connect(dialog.reject)
        accepted = dialog.exec()
        slot.cancel()
        dialog.deleteLater()
        return dialog.imported if accepted else None

    def _say(self, tone: Tone, text: str) -> None:
        self._window.alert.say(tone, text, by=self)

    def _add(self, verb: str, imported: Imported | None, paths: Sequence[Path] = ()) -> None:
        """As one undo step, after the selection."""
        if imported is None:
            return
        document = self._document
        row = 1 + max(document.selected_rows, default=-1)
        try:
            pack, ids, notices = merged(document.pack, row, [imported.pack])
        except Refusal as refusal:
            self._say(Tone.WARNING, f"{sentence(str(refusal))}.")
            return
        self._window.alert.retract(self)
        document.change(f"{verb} level{'s' * (len(ids) > 1)}", pack, ids)
        for path in paths:
            self.note_source(path)
        self._window.statusBar().showMessage(f"Added {count(len(ids), 'level')}", 4000)
        if notices := first_few((*notices, *imported.notices), "notice"):
            self._say(Tone.INFO, " ".join(notices))

    def _add_files(self, paths: Sequence[Path]) -> None:
        name = f"“{paths[0].name}”" if len(paths) == 1 else f"these {len(paths):,} files"
        self._add("Import", self._settled(name, partial(import_paths, sorted(paths, key=natural_path_key))), paths)

    def _add_text(self, verb: str, text: str, name: str) -> None:
        self._add(verb, self._settled(name.lower(), partial(import_text, text, name)))

    def _paste(self, data: QMimeData) -> None:
        if paths := _paths(data):
            self._add_files(paths)
        elif (text := data.text()).strip():
            self._add_text("Paste", text, "The pasted text")
        else:
            self._say(Tone.INFO, "There is nothing to paste. Copy levels, a level's text or a spreadsheet's cells.")

    def _ask_for_files(self) -> None:
        self._window.finish_typing()
        if paths := files_to_open(self._window, "Import levels", self.folder(), LEVEL_FILES):
            self._add_files(paths)

    def _ask_for_folder(self) -> None:
        if path := folder_to_open(self._window, "Open a folder of levels", self.folder()):
            self.open_instead(path)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.type() not in _DRAGGING:
            return False
        data = event.mimeData()
        paths = _paths(data)
        if not paths and (data.hasUrls() or not data.hasText()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete its file
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Later, since the program that was dragged from waits until the drop returns.
            dropped = partial(self._dropped, paths, data.text(), watched is not self._window)
            QTimer.singleShot(0, self, dropped)
        return True

    def _dropped(self, paths: list[Path], text: str, on_levels: bool) -> None:
        self._window.finish_typing()
        if not paths:
            self._add_text("Import", text, "The dropped text")
        elif on_levels or len(paths) > 1:
            self._add_files(paths)
        else:
            self.open_instead(paths[0])


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
