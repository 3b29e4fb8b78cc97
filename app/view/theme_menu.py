"""The choice of the light, the dark or the system's theme."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QGuiApplication
from PySide6.QtWidgets import QApplication

from ...widgets.common.theme import DARK, LIGHT, apply_theme
from ..preferences import Preferences
from ..shell.controller import Controller, Services


def use_theme(preferences: Preferences) -> None:
    choice, application = preferences.get("theme", "system"), QApplication.instance()
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if isinstance(application, QApplication):
        apply_theme(application, DARK if choice == "dark" or (choice != "light" and system_is_dark) else LIGHT)


class ThemeMenu(Controller):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        themes, chosen = QActionGroup(self), self._preferences.get("theme", "system")
        for name in ("system", "light", "dark"):
            text = f"{name.capitalize()} theme"
            action = self._act.add(f"theme-{name}", text, partial(self._choose, name), checkable=True)
            themes.addAction(action).setChecked(name == chosen)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def _choose(self, name: str) -> None:
        self._preferences.set("theme", name)
        self._apply()

    def _apply(self) -> None:
        use_theme(self._preferences)
