"""The keys on the canvas while its scene has a caret. They come before any shortcut. It changes nothing."""

from collections.abc import Container

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from ..common.keys import is_command, is_delete_key
from .canvas import ARROWS, Canvas


class TypeInput(QObject):
    typed = Signal(str)  # one of the `characters`
    taken_back = Signal()
    arrow = Signal(int, int)  # right; up

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.characters: Container[str] = ()  # with letters in upper case
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or is_command(event):
            return False
        if not (self._canvas.scene and self._canvas.scene.caret):
            return False
        key = event.key()  # since a ShortcutOverride may have no text
        character = " " if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) else chr(key) if key < 128 else ""
        arrow = key in ARROWS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if not (character in self.characters or arrow or is_delete_key(event)):
            return False
        event.accept()  # as a ShortcutOverride, this keeps the key from the menus
        if event.type() == QEvent.Type.KeyPress:
            if arrow:
                self.arrow.emit(*ARROWS[key])
            elif character:
                self.typed.emit(character)
            else:
                self.taken_back.emit()
        return True
