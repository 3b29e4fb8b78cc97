"""The theme and the layout."""

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication

from ...widgets.common.theme import DARK, LIGHT, apply_theme
from ..preferences import Preferences
from ..window.main_window import Window

_THEMES = ("system", "light", "dark")
_SMALL_SCREEN = 900  # pixels high: up to here, the first window takes all of it


def use_theme(preferences: Preferences) -> None:
    choice, application = preferences.get("theme", "system"), QApplication.instance()
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if isinstance(application, QApplication):
        apply_theme(application, DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT)


class ThemeMenu(QObject):
    def __init__(self, window: Window, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        act, themes = window.act, QActionGroup(self)
        for name in _THEMES:
            themes.addAction(act[f"theme-{name}"]).setChecked(name == preferences.get("theme", "system"))
            act.on(f"theme-{name}", lambda name=name: self._choose_theme(name))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        act["symbols"].setChecked(preferences.get("symbols", True))
        window.canvas.show_symbols(act["symbols"].isChecked())
        act["symbols"].toggled.connect(self._show_symbols)
        act.on("reset-layout", window.docks.reset)
        window.closed.connect(self._remember_layout)
        self._restore_layout()

    def _choose_theme(self, name: str) -> None:
        self._preferences.set("theme", name)
        use_theme(self._preferences)

    def _follow_system(self) -> None:
        use_theme(self._preferences)

    def _show_symbols(self, shown: bool) -> None:
        self._preferences.set("symbols", shown)
        self._window.canvas.show_symbols(shown)

    def _remember_layout(self) -> None:
        self._preferences.set("geometry", bytes(self._window.saveGeometry().data()).hex())
        self._preferences.set("docks", bytes(self._window.saveState().data()).hex())

    def _restore_layout(self) -> None:
        window = self._window
        geometry, docks = (QByteArray.fromHex(self._preferences.get(key, "").encode()) for key in ("geometry", "docks"))
        if not window.restoreGeometry(geometry):
            screen = window.screen().availableSize()
            window.resize(screen * 0.85 if screen.height() > _SMALL_SCREEN else screen)
            if screen.height() <= _SMALL_SCREEN:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        if not window.restoreState(docks):
            window.docks.reset()
        window.docks["Tune"].hide()  # it is empty as yet, and may cover the Level panel
        QTimer.singleShot(200, self, self._raise_floating_docks)

    def _raise_floating_docks(self) -> None:
        """They are shown before their window, and some window managers then leave them behind it."""
        for dock in self._window.docks.values():
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()
                self._window.activateWindow()
