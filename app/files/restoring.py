"""File › Restore a backup."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from ...core.errors import FileError
from ...core.formats.backups import Backup, Kind
from ...core.formats.pack_reading import read_pack
from ...core.words import count, sentence
from ...widgets.moments import moment
from ...widgets.parts import Tone
from ..document import Document
from ..window import Window
from .filing import Filing

_REMARKS = {Kind.SAVED: "", Kind.THEIRS: " (an overwritten change)", Kind.MINE: " (your edits before a reload)"}


class Restoring(QObject):
    def __init__(self, window: Window, document: Document, filing: Filing) -> None:
        super().__init__(window)
        self._window, self._document, self._filing, self._backups = window, document, filing, filing.store.backups
        self.menu = QMenu("Restore a &backup", window)
        self.menu.aboutToShow.connect(self._list)
        window.fill("backups", [self.menu.menuAction()])

    def _list(self) -> None:
        self.menu.clear()
        if path := self._document.path:
            for backup in self._backups.of(path):
                size = "not a readable pack" if backup.levels is None else count(backup.levels, "level")
                text = f"{sentence(moment(backup.written))}, {size}{_REMARKS[backup.kind]}"
                self.menu.addAction(text, partial(self._restore, path, backup))
        if self.menu.isEmpty():
            self.menu.addAction("None yet: each save keeps the version before").setEnabled(False)
        if self._backups.folder.is_dir():
            folder = QUrl.fromLocalFile(self._backups.folder)
            self.menu.addSeparator()
            self.menu.addAction("Open the backup &folder", lambda: QDesktopServices.openUrl(folder))

    def _restore(self, path: Path, backup: Backup) -> None:
        try:
            pack = read_pack(backup.file).pack
        except FileError as error:
            self._window.alert.say(Tone.BAD, f"That backup can't be restored. {error}.")
            return
        self._window.finish_typing()
        version = f"the version from {moment(backup.written)}"
        if pack == self._document.pack:
            self._window.statusBar().showMessage("That backup is the same as the open pack", 6000)
        elif pack.game == self._document.pack.game:
            self._document.change("Restore a backup", pack)
            self._window.statusBar().showMessage(f"Restored {version}. Save to keep it, or undo.", 10_000)
        elif self._filing.may_discard():
            self._filing.open_copy(pack, path, "restored")
            self._window.alert.say(Tone.INFO, f"{sentence(version)} is of another game, so it is open as a copy.")
