"""Bringing levels in: from files and folders, by dropping, and through the clipboard."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from ..core.errors import FileError
from ..core.formats.importing import Imported, import_path
from ..widgets.parts import Tone
from .document import Document
from .window import Window


class Opening(QObject):
    file_filter = "Packs (*.json);;All files (*)"

    def __init__(self, window: Window, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.open_instead: Callable[[Path], object] = lambda _: None  # Filing fills in these two
        self.folder: Callable[[], Path] = Path.home

    def read(self, path: Path) -> Imported | None:
        """None if the designer cancels, or has been told why it can't be read."""
        try:
            return import_path(path)
        except FileError as error:
            self._window.alert.say(Tone.BAD, str(error))
            return None
