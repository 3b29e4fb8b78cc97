"""New, open, save, and the recent files."""

import hashlib
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from ..core.errors import FileError
from ..core.formats.json_text import MAX_BYTES
from ..core.formats.pack_reading import read_pack
from ..core.formats.pack_writing import write_pack
from ..core.games import GAMES
from ..core.pack import Level, Pack
from ..resources import DEMO_PACK
from ..widgets.parts import Tone
from ..widgets.questions import ask, chosen_path, file_stem
from .actions import Spec, make_action
from .document import Document
from .opening import Opening
from .preferences import Preferences
from .window import Window

_MOST_RECENT = 10


class Filing(QObject):
    def __init__(self, window: Window, document: Document, preferences: Preferences, opening: Opening) -> None:
        super().__init__(window)
        self._opening = opening
        opening.open_instead, opening.folder = self._open_instead, lambda: self.folder
        self._window, self._document, self._preferences = window, document, preferences
        self._on_disk: bytes | None = None  # the file's digest when it was last opened or saved
        act = window.act
        self.new_actions = {key: make_action(self, Spec(f"New {game.label} pack")) for key, game in GAMES.items()}
        for key, action in self.new_actions.items():
            action.triggered.connect(lambda _=False, key=key: self.may_discard() and self._new(key))
        window.fill("new", list(self.new_actions.values()))
        document.replaced.connect(self._bind_new)
        act.on("open", self._ask_to_open)
        act.on("demo", lambda: self.may_discard() and self.open_demo())
        act.on("save", self.save)
        act.on("save-as", self.save_as)
        act.on("quit", window.close)
        window.may_close = self.may_discard
        window.closed.connect(self._remember_place)
        document.filed.connect(self._show_title)
        document.changed.connect(self._show_title)
        self._list_recent()

    @property
    def folder(self) -> Path:
        """Where a file dialog should begin."""
        near = self._document.path or next(iter(self._recent()), None)
        return near.parent if near else Path.home()

    def start(self, path: Path | None) -> None:
        """Open the file asked for, or else the last one. If that fails, the demo shows under the reason."""
        last = self._preferences.get("last-file", "")
        wanted = path or (Path(last) if last else None)
        if wanted and self.open(wanted):
            self._document.select([self._preferences.get("last-level", "")])
        else:
            self.open_demo()

    def open(self, path: Path) -> bool:
        digest = _digest(path)  # before reading, so that a change in between is noticed later
        try:
            opened = read_pack(path)
        except FileError as error:
            self._window.alert.say(Tone.BAD, str(error))
            return False
        self._window.alert.hide()
        self._on_disk = digest
        self._document.load(opened.pack, None if opened.bare else path.absolute())
        self._remember(path.absolute())
        notices = list(opened.notices[:3])
        if opened.bare:
            notices.append(f"{path.name} holds one level. It is open as a new pack; saving asks for a name.")
        if notices:
            self._window.alert.say(Tone.INFO, " ".join(notices))
        return True

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if _digest(path) in (self._on_disk, None):
            return self._write(path)
        question = f"“{path.name}” was changed by another program since it was opened here."
        answer = ask(self._window, "Changed on disk", question, "Save as…", "Overwrite")
        return self.save_as() if answer == "Save as…" else answer == "Overwrite" and self._write(path)

    def save_as(self) -> bool:
        dialog = self._file_dialog("Save pack")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("json")
        here, name = self._document.path, self._document.pack.name
        dialog.selectFile(here.name if here else f"{file_stem(name, 'pack')}.json")
        path = chosen_path(dialog)
        return path is not None and self._write(path)

    def may_discard(self) -> bool:
        """Whether the pack may be closed. Asks if there is unsaved work, and saves it if told to."""
        self._window.finish_typing()
        if not self._document.modified:
            return True
        answer = ask(self._window, "Unsaved changes", f"Save the changes to “{self._name()}”?", "Save", "Discard")
        return self.save() if answer == "Save" else answer == "Discard"

    def _write(self, path: Path) -> bool:
        try:
            write_pack(path, self._document.pack)
        except FileError as error:
            self._window.statusBar().clearMessage()
            text = f"{error}. Nothing on disk was changed, and your edits are still here."
            self._window.alert.say(Tone.BAD, text, self._window.act["save-as"])
            return False
        self._window.alert.hide()
        self._on_disk = _digest(path)
        self._document.saved_as(path)
        self._remember(path)
        self._window.statusBar().showMessage(f"Saved {path}", 4000)
        return True

    def _bind_new(self) -> None:
        """The key makes another pack of the game in hand."""
        for key, action in self.new_actions.items():
            action.setShortcut(QKeySequence.StandardKey.New if key == self._document.pack.game else QKeySequence())

    def _new(self, game: str) -> None:
        empty = Pack(game)
        first = Level(next(empty.new_ids()), GAMES[game].blank())
        self._window.alert.hide()
        self._document.load(empty.inserting(0, [first]), None)

    def open_demo(self, path: Path = DEMO_PACK) -> None:
        """As a copy with no path, so that saving can't write into the installation."""
        self._document.load(read_pack(path).pack, None)

    def _ask_to_open(self) -> None:
        dialog = self._file_dialog("Open pack")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if path := chosen_path(dialog):
            self._open_instead(path)

    def _open_instead(self, path: Path) -> None:
        if self.may_discard():
            self.open(path)

    def _file_dialog(self, title: str) -> QFileDialog:
        return QFileDialog(self._window, title, str(self.folder), "Packs (*.json);;All files (*)")

    def _recent(self) -> list[Path]:
        return [Path(path) for path in self._preferences.get("recent", []) if isinstance(path, str)]

    def _remember(self, path: Path) -> None:
        self._preferences.set("recent", list(map(str, dict.fromkeys([path, *self._recent()])))[:_MOST_RECENT])
        self._preferences.set("last-file", str(path))
        self._list_recent()

    def _list_recent(self) -> None:
        menu = self._window.recent_menu
        for action in menu.actions():
            menu.removeAction(action)
            action.deleteLater()  # not `clear`: one of them may be running just now
        for path in self._recent():
            menu.addAction(str(path).replace("&", "&&"), partial(self._open_instead, path))
        menu.setEnabled(not menu.isEmpty())

    def _remember_place(self) -> None:
        self._preferences.set("last-level", "".join(self._document.selection[:1]))

    def _name(self) -> str:
        path, name = self._document.path, self._document.pack.name[:80]
        return f"{name} ({path.name})" if path and name else path.name if path else name or "Untitled"

    def _show_title(self) -> None:
        # Qt reads [*] as the place of the unsaved mark, and [*][*] as those characters themselves.
        self._window.setWindowTitle(f"{self._name().replace('[*]', '[*][*]')}[*] – Pourwright")
        self._window.setWindowModified(self._document.modified)


def _digest(path: Path) -> bytes | None:
    try:
        return (
            hashlib.sha256(path.read_bytes()).digest() if path.is_file() and path.stat().st_size <= MAX_BYTES else None
        )
    except OSError:
        return None
