"""Offering back the work of an editor that was killed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from ...core.formats.json.pack_reading import read_pack
from ...core.runtime.errors import FileError
from ...core.runtime.words import count
from ...widgets.common.banner import Banner
from ...widgets.common.parts import Tone
from ...widgets.common.questions import ask
from ...widgets.common.times import moment
from ..document import Document
from ..shell.actions import Spec, make_action
from ..window.main_window import Window
from .autosave_store import AutosaveFile, Orphan, orphans
from .autosaver import Autosaver
from .file_commands import FileCommands


class CrashRecovery(QObject):
    def __init__(
        self, window: Window, document: Document, file_commands: FileCommands, autosaver: Autosaver, folder: Path
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._file_commands = window, document, file_commands
        self._autosaver, self._folder = autosaver, folder
        self._offered: Orphan | None = None
        self.banner = Banner()
        window.notices.addWidget(self.banner)
        self._open = make_action(self, Spec("Open a copy", "lifebuoy"))
        self._delete = make_action(self, Spec("Delete…", "trash-can-outline", short="Delete…"))
        self._open.triggered.connect(lambda: self._offered and self._recover(self._offered))
        self._delete.triggered.connect(lambda: self._offered and self._discard(self._offered))
        self.menu = QMenu("Recover &unsaved work", window)
        self.menu.aboutToShow.connect(self._list)
        window.fill("backups", [self.menu.menuAction()])

    def offer(self) -> None:
        waiting = orphans(self._folder)
        if not waiting:
            self.banner.hide()
            return
        self._offered = newest = waiting[0]
        text = f"Unsaved work on “{newest.note.name}” was kept {moment(newest.written)}."
        if len(waiting) > 1:
            text += f" File › Recover unsaved work has {len(waiting) - 1} more."
        self.banner.say(Tone.WARNING, text, self._open, self._delete)

    def _list(self) -> None:
        self.menu.clear()
        for orphan in orphans(self._folder):
            size = f", {count(orphan.note.levels, 'level')}" if orphan.note.levels >= 0 else ""
            text = f"{orphan.note.name}, {moment(orphan.written)}{size}"
            self.menu.addAction(text.replace("&", "&&"), partial(self._recover, orphan))
        if self.menu.isEmpty():
            self.menu.addAction("Nothing is waiting").setEnabled(False)

    def _recover(self, orphan: Orphan) -> None:
        if not (autosave := self._claim(orphan)):
            return
        try:
            pack = read_pack(orphan.file).pack
        except FileError as error:
            autosave.release()
            self._offered = orphan
            self.banner.say(Tone.BAD, f"The autosave of “{orphan.note.name}” is damaged. {error}.", self._delete)
            return
        if not self._file_commands.may_discard():
            autosave.release()
            return
        origin = Path(orphan.note.path)
        self._file_commands.open_copy(pack, origin if origin.name else None, "recovered")
        self._autosaver.adopt(autosave)
        self._document.select([orphan.note.level])
        self._window.alert.say(Tone.INFO, f"This is a recovered copy of “{orphan.note.name}”. Saving asks for a name.")
        self.offer()

    def _discard(self, orphan: Orphan) -> None:
        question = f"Delete the unsaved work on “{orphan.note.name}”? This can't be undone."
        answer = ask(self._window, "Delete unsaved work", question, "Keep", "Delete")
        if answer == "Delete" and (autosave := self._claim(orphan)):
            autosave.remove()
            self.offer()

    def _claim(self, orphan: Orphan) -> AutosaveFile | None:
        autosave = AutosaveFile(orphan.file)
        if autosave.claim() and orphan.file.exists():
            return autosave
        autosave.release()
        self._window.alert.say(Tone.INFO, f"Another window has taken the unsaved work on “{orphan.note.name}”.")
        self.offer()
        return None
