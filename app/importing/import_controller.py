"""Adding levels to the open pack: from files and folders, by dropping, and through the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QKeySequence
from PySide6.QtWidgets import QWidget

from ...core.formats.containers.level_file import natural_path_key
from ...core.formats.importers.importing import Imported, import_paths, import_text
from ...core.pack.merging import merged
from ...core.runtime.errors import Refusal
from ...core.runtime.words import count, first_few, sentence
from ...widgets.common.parts import Tone
from ...widgets.common.questions import files_to_open
from ..files.file_commands import FileCommands
from ..files.file_reader import LEVEL_FILES, FileReader
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .screenshot_import import ScreenshotImport

_DRAGGING = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class ImportController(Controller):
    def __init__(
        self,
        services: Services,
        files: FileCommands,
        reader: FileReader,
        screenshots: ScreenshotImport,
        level_panels: Sequence[QWidget],
        takes_data: Callable[[Sequence[Path]], bool],
    ) -> None:
        """A file of levels that is dropped on one of `level_panels` is imported; dropped elsewhere, it is opened.

        `takes_data` is offered the files first, and says whether they were play data.
        """
        super().__init__(services)
        act, self._files, self._reader = self._act, files, reader
        act.add("import", "&Import levels into this pack…", self._ask_for_files, "import", "Ctrl+Shift+O")
        act.add("paste", "&Paste levels", self._paste, "content-paste", QKeySequence.StandardKey.Paste)
        self._last_paths: Sequence[Path] = ()
        self._screenshots, self._takes_data = screenshots, takes_data
        self._map = make_action(self, "Map its fields…", lambda: self._add_files(self._last_paths, mapping=True))
        for target in (self._parent, *level_panels):
            target.setAcceptDrops(True)
            target.installEventFilter(self)

    def _add(self, verb: str, imported: Imported | None, paths: Sequence[Path] = ()) -> None:
        """As one undo step, after the selection."""
        if imported is None:
            return
        document = self._document
        row = 1 + max(document.selected_rows, default=-1)
        try:
            pack, ids, notices = merged(document.pack, row, [imported.pack])
        except Refusal as refusal:
            self._alert.say(Tone.WARNING, f"{sentence(str(refusal))}.", by=self._reader)
            return
        self._alert.retract(self._reader)
        document.change(f"{verb} levels" if len(ids) > 1 else f"{verb} level", pack, ids)
        for path in paths:
            self._files.note_source(path)
        self._status.showMessage(f"Added {count(len(ids), 'level')}", 4000)
        if notices := first_few((*notices, *imported.notices), "notice"):
            self._alert.say(Tone.INFO, " ".join(notices), by=self._reader)

    def _add_files(self, paths: Sequence[Path], *, mapping: bool = False) -> None:
        name = f"“{paths[0].name}”" if len(paths) == 1 else f"these {len(paths):,} files"
        read = partial(import_paths, sorted(paths, key=natural_path_key))
        self._last_paths = paths
        self._add("Import", self._reader.read_with(name, read, paths[0], self._map, mapping=mapping), paths)

    def _add_text(self, verb: str, text: str, name: str) -> None:
        self._add(verb, self._reader.read_with(name.lower(), partial(import_text, text, name)))

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        if paths := _paths(data):
            if not (self._screenshots.takes(paths) or self._takes_data(paths)):
                self._add_files(paths)
        elif _is_picture(data):
            self._screenshots.read([QImage(data.imageData())])
        elif (text := data.text()).strip():
            self._add_text("Paste", text, "The pasted text")
        else:
            text = "There is nothing to paste. Copy levels, a level's text, a spreadsheet's cells or a screenshot."
            self._alert.say(Tone.INFO, text, by=self._reader)

    def _ask_for_files(self) -> None:
        if paths := files_to_open(self._parent, "Import levels", self._files.folder, LEVEL_FILES):
            self._add_files(paths)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.type() not in _DRAGGING:
            return False
        data = event.mimeData()
        paths = _paths(data)
        picture = not paths and _is_picture(data)
        if not (paths or picture) and (data.hasUrls() or not data.hasText()):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete its file
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Later, since the program that was dragged from waits until the drop returns.
            dropped = partial(self._dropped, paths, data.text(), watched is not self._parent)
            if picture:
                dropped = partial(self._screenshots.read, [QImage(data.imageData())])
            QTimer.singleShot(0, self, dropped)
        return True

    def _dropped(self, paths: list[Path], text: str, on_levels: bool) -> None:
        self._events.finish_typing.emit()
        if not paths:
            self._add_text("Import", text, "The dropped text")
        elif self._screenshots.takes(paths) or self._takes_data(paths):
            return
        elif on_levels or len(paths) > 1:
            self._add_files(paths)
        else:
            self._files.open_instead(paths[0])


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _is_picture(data: QMimeData) -> bool:
    """A spreadsheet's cells come with a picture of themselves, and a browser's picture with its address."""
    text = data.text().strip()
    return data.hasImage() and (not text or data.hasUrls() or text.startswith(("http://", "https://")))
