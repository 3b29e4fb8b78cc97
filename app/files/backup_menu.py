"""File › Restore a backup."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from ...core.formats.json.json_text import read_bytes
from ...core.formats.json.pack_reading import read_pack
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError
from ...core.runtime.words import count, sentence
from ...core.storage.backups import Backup, Kind
from ...core.storage.contents import contents_of
from ...core.storage.overwriting import replace_file
from ...widgets.common.parts import Tone
from ...widgets.common.questions import file_to_save
from ...widgets.common.times import moment
from ..shell.controller import Controller, Services
from .file_commands import FileCommands

_REMARKS = {
    Kind.SAVED: "",
    Kind.THEIRS: " (an overwritten change)",
    Kind.MINE: " (your edits before a reload)",
    Kind.REPLACED: " (before a command or an export replaced it)",
    Kind.REBUILT: " (the earlier output of a command or an export)",
}
_MOST_OTHERS = 25


class BackupMenu(Controller):
    def __init__(self, services: Services, files: FileCommands) -> None:
        super().__init__(services)
        self._files, self._backups = files, files.store.backups
        self.menu = self._act.add_menu("backups", "Restore a &backup")
        self.others = QMenu("Of &other files", self.menu)  # a file that was overwritten may no longer open
        self.menu.aboutToShow.connect(self._list)

    def _list(self) -> None:
        path = self._document.path
        self.menu.clear()
        self.others.clear()
        for backup in self._backups.of(path) if path else ():
            self.menu.addAction(sentence(_describe(backup)), partial(self._restore, backup, path))
        if self.menu.isEmpty():
            self.menu.addAction("None yet: each save keeps the version before").setEnabled(False)
        for backup in self._backups.of_others(path)[:_MOST_OTHERS]:
            self.others.addAction(f"{backup.name}: {_describe(backup)}", partial(self._restore, backup, None))
        if self._backups.folder.is_dir():
            folder = QUrl.fromLocalFile(self._backups.folder)
            self.menu.addSeparator()
            self.menu.addMenu(self.others).setEnabled(not self.others.isEmpty())
            self.menu.addAction("Open the backup &folder", lambda: QDesktopServices.openUrl(folder))

    def _restore(self, backup: Backup, of_open_file: Path | None) -> None:
        original = of_open_file or self._files.folder / backup.name
        pack = _pack_in(backup)
        self._events.finish_typing.emit()
        version = f"the version from {moment(backup.written)}"
        if pack is None:
            self._write_out(backup, original)
        elif of_open_file and pack == self._document.pack:
            self._status.showMessage("That backup is the same as the open pack", 6000)
        elif of_open_file and pack.game == self._document.pack.game:
            self._document.change("Restore a backup", pack)
            self._status.showMessage(f"Restored {version}. Save to keep it, or undo.", 10_000)
        elif self._files.may_discard():
            self._files.open_copy(pack, original, "restored")
            self._alert.say(Tone.INFO, f"{original.name}: {version} is open as a copy.")

    def _write_out(self, backup: Backup, original: Path) -> None:
        """What is no pack of ours comes back byte for byte, under a name that the designer chooses."""
        suggestion = original.with_stem(f"{original.stem} restored")
        if path := file_to_save(self._parent, "Restore as a file", suggestion, "All files (*)", original.suffix[1:]):
            try:
                found = contents_of(path)
                keep = partial(self._backups.keep_file, path, found, Kind.REPLACED)
                replace_file(path, read_bytes(backup.file), found, keep)
            except FileError as error:
                self._alert.say(Tone.BAD, f"That backup can't be restored. {error}.")
            else:
                self._alert.say(Tone.GOOD, f"Restored {path}, just as it was {moment(backup.written)}.")


def _describe(backup: Backup) -> str:
    size = "not a pack" if backup.levels is None else count(backup.levels, "level")
    return f"{moment(backup.written)}, {size}{_REMARKS[backup.kind]}"


def _pack_in(backup: Backup) -> Pack | None:
    try:
        opened = read_pack(backup.file)
    except FileError:
        return None
    return None if opened.bare else opened.pack
