"""Cutting, copying and pasting levels. Copied levels are a pack's JSON, so they travel between editors."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence

from ...core.formats.json.pack_writing import encode_pack
from ...core.pack.model import Pack
from ...core.runtime.words import count
from ..document import Document
from ..shell.actions import Spec, make_action, rename
from ..window.main_window import Window

_Standard = QKeySequence.StandardKey
_SPECS = {
    "cut": Spec("Cu&t level", "content-cut", (_Standard.Cut,)),
    "copy": Spec("&Copy level", "content-copy", (_Standard.Copy,)),
    "copy-text": Spec("Copy as te&xt", "text", ("Ctrl+Shift+C",)),
    "paste": Spec("&Paste levels", "content-paste", (_Standard.Paste,)),
}
_ON_SELECTION = "cut", "copy", "copy-text"


class Clipboard(QObject):
    def __init__(self, window: Window, document: Document, paste: Callable[[QMimeData], object]) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.actions = {key: make_action(self, spec) for key, spec in _SPECS.items()}
        handlers = {
            "cut": self._cut,
            "copy": self._copy,
            "copy-text": self._copy_text,
            "paste": lambda: paste(QGuiApplication.clipboard().mimeData() or QMimeData()),
        }
        for key, action in self.actions.items():
            action.triggered.connect(window.finish_typing)
            action.triggered.connect(lambda _=False, key=key: handlers[key]())
        window.fill("clipboard", list(self.actions.values()))
        window.on_selection += (self.actions[key] for key in _ON_SELECTION)
        for menu in (window.pack_panel.menu, window.table_panel.menu):
            menu.insertActions(menu.insertSeparator(menu.actions()[0]), list(self.actions.values()))
        document.changed.connect(self._show)

    def _chosen(self) -> Pack:
        pack, rows = self._document.pack, self._document.selected_rows
        levels = tuple(pack.levels[row] for row in rows)
        return Pack(pack.game, levels, palette=pack.palette, weights=pack.weights, profile=pack.profile)

    def _put(self, text: str, how: str = "") -> None:
        QGuiApplication.clipboard().setText(text)
        self._window.statusBar().showMessage(f"Copied {count(len(self._document.selection), 'level')}{how}", 6000)

    def _copy(self, how: str = "") -> None:
        self._put(encode_pack(self._chosen()).decode(), how)

    def _cut(self) -> None:
        document = self._document
        self._copy()
        name = "Cut levels" if len(document.selection) > 1 else "Cut level"
        document.change(name, document.pack.without(set(document.selection)))

    def _copy_text(self) -> None:
        chosen, formats = self._chosen(), self._document.game.foreign_formats
        if formats and not chosen.profile and (text := formats.to_text(chosen.levels)):
            self._put(text, " as text")
        else:
            self._copy(" as JSON, since the short notation would leave something out" if formats else " as JSON")

    def _show(self) -> None:
        chosen = len(self._document.selection)
        for key in _ON_SELECTION:
            self.actions[key].setEnabled(chosen > 0)
        for key in ("cut", "copy"):
            rename(self.actions[key], _SPECS[key].text + "s" * (chosen > 1))
