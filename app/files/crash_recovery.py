"""Offers the autosaves of editors that crashed or were killed."""

from functools import partial
from pathlib import Path

from ...core.formats.json.pack_reading import read_pack
from ...core.runtime.errors import FileError
from ...core.runtime.words import count
from ...widgets.common.banner import Banner
from ...widgets.common.parts import Tone
from ...widgets.common.questions import ask
from ...widgets.common.times import moment
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .autosave_store import AutosaveFile, Orphan, orphans
from .autosaver import Autosaver
from .file_commands import FileCommands


class CrashRecovery(Controller):
    def __init__(self, services: Services, files: FileCommands, autosaver: Autosaver, folder: Path) -> None:
        super().__init__(services)
        self._files, self._autosaver, self._folder = files, autosaver, folder
        self._offered: Orphan | None = None
        self.banner = Banner()
        self._open = make_action(self, "Open a copy", lambda: self._recover(self._offered), "lifebuoy")
        self._delete = make_action(self, "Delete…", self._discard, "trash-can-outline", short="Delete…")
        self.menu = self._act.add_menu("recover", "Recover &unsaved work")
        self.menu.aboutToShow.connect(self._list)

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

    def _recover(self, orphan: Orphan | None) -> None:
        if not (orphan and (autosave := self._claim(orphan))):
            return
        try:
            pack = read_pack(orphan.file).pack
        except FileError as error:
            autosave.release()
            self._offered = orphan
            self.banner.say(Tone.BAD, f"The autosave of “{orphan.note.name}” is damaged. {error}.", self._delete)
            return
        if not self._files.may_discard():
            autosave.release()
            return
        origin = Path(orphan.note.path)
        self._files.open_copy(pack, origin if origin.name else None, "recovered")
        self._autosaver.adopt(autosave)
        self._document.select([orphan.note.level])
        self._alert.say(Tone.INFO, f"This is a recovered copy of “{orphan.note.name}”. Saving asks for a name.")
        self.offer()

    def _discard(self) -> None:
        if (orphan := self._offered) is None:
            return
        question = f"Delete the unsaved work on “{orphan.note.name}”? This can't be undone."
        answer = ask(self._parent, "Delete unsaved work", question, "Keep", "Delete")
        if answer == "Delete" and (autosave := self._claim(orphan)):
            autosave.remove()
            self.offer()

    def _claim(self, orphan: Orphan) -> AutosaveFile | None:
        autosave = AutosaveFile(orphan.file)
        if autosave.claim() and orphan.file.exists():
            return autosave
        autosave.release()
        self._alert.say(Tone.INFO, f"Another window has taken the unsaved work on “{orphan.note.name}”.")
        self.offer()
        return None
