"""Keys that belong to the widget with the focus, although a menu action has them as its shortcut.

The menus of macOS take a key in every window, whatever the shortcut's context, unless the focused widget or one of its
parents accepts a `ShortcutOverride` event. That event has a key but no text.
"""

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDockWidget, QMainWindow, QWidget

_Modifier = Qt.KeyboardModifier
_COMMANDING = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


def is_command(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & _COMMANDING)


def is_delete_key(event: QKeyEvent) -> bool:
    """The key that a MacBook labels "delete" is Backspace."""
    return event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not is_command(event)


class FocusKeys(QObject):
    """Accepts `ShortcutOverride` for such keys, in each window that gets the focus."""

    def __init__(self, main: QMainWindow) -> None:
        super().__init__(main)
        main.installEventFilter(self)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch)

    @Slot(QWidget, QWidget)
    def _watch(self, _old: QWidget | None, focus: QWidget | None) -> None:
        if focus is not None:
            focus.window().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and isinstance(watched, QWidget) and _stays(event, watched):
            event.accept()
            return True
        return False


def _stays(event: QKeyEvent, window: QWidget) -> bool:
    if is_command(event):
        return False
    if not isinstance(window, QMainWindow | QDockWidget):
        return event.key() != Qt.Key.Key_Escape  # Page Down scrolls the manual; Escape is its shortcut for closing
    if event.key() == Qt.Key.Key_Space:
        return isinstance(window.focusWidget(), QAbstractButton)
    return is_delete_key(event)
