"""File › Open recent."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from ..preferences import Preferences

_MOST = 10


class RecentFiles:
    def __init__(self, menu: QMenu, preferences: Preferences, open_file: Callable[[Path], None]) -> None:
        self._menu, self._preferences, self._open = menu, preferences, open_file
        self._list()

    @property
    def paths(self) -> list[Path]:
        """The latest first."""
        return [Path(path) for path in self._preferences.get("recent", []) if isinstance(path, str)]

    def add(self, path: Path) -> None:
        self._preferences.set("recent", list(map(str, dict.fromkeys([path, *self.paths])))[:_MOST])
        self._list()

    def _list(self) -> None:
        for action in self._menu.actions():
            self._menu.removeAction(action)
            action.deleteLater()  # not `clear`: one of them may be running just now
        for path in self.paths:
            self._menu.addAction(str(path).replace("&", "&&"), partial(self._open, path))
        self._menu.setEnabled(not self._menu.isEmpty())
