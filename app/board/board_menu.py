"""The game's menu about what is under the cursor: on the board, under the Level menu, and behind a key."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPointF
from PySide6.QtGui import QAction

from ...core.game.editing import Command, Menu, Spot
from ...widgets.board.skin import MENU, Hit
from ..document import Document
from ..shell.actions import Spec, make_action
from ..window.main_window import Window


class BoardMenu(QObject):
    def __init__(self, window: Window, document: Document, run: Callable[[Command[Any], Spot], None]) -> None:
        super().__init__(window)
        self._window, self._document, self._run = window, document, run
        self._menu, self._canvas = window.board_menu, window.canvas
        self.entries: dict[str, tuple[Command[Any], QAction]] = {}
        self._menu.setToolTipsVisible(True)
        self._menu.aboutToShow.connect(self._tick)

    def adopt(self, menu: Menu[Any] | None) -> list[QAction]:
        """Gives the actions that deserve a button."""
        self._menu.clear()
        self._menu.menuAction().setVisible(menu is not None)
        self.entries = {}
        if menu is None:
            self._window.offer("menu", {})
            return []
        self._menu.setTitle(menu.label)
        for section in menu.sections:
            self._menu.addSeparator()
            for command in section:
                action = make_action(self._menu, Spec(command.label, command.icon, checkable=bool(command.ticked)))
                action.setToolTip(command.hint)
                action.triggered.connect(partial(self._choose, command))
                self._menu.addAction(action)
                self.entries[command.key] = command, action
        opener = make_action(self, Spec(f"{menu.label} menu at the cursor", menu.icon, (menu.shortcut,)))
        opener.triggered.connect(lambda: self.open(Hit(self._canvas.spot)))
        opener.enabledChanged.connect(self._enable)
        self._window.offer("menu", {"board-menu": opener})
        self._enable(True)
        return [opener]

    def open(self, hit: Hit) -> None:
        if self.entries and hit.command in ("", MENU):
            self._canvas.move_cursor(hit.spot)
            cell, button = (self._canvas.place_of(Hit(self._canvas.spot, command)) for command in ("", MENU))
            beside = QPointF(cell.right() + cell.width() / 3, button.top())
            self._menu.popup(self._canvas.mapToGlobal(beside).toPoint())

    def _choose(self, command: Command[Any], _checked: bool = False) -> None:
        self._run(command, self._canvas.spot)

    def _enable(self, enabled: bool) -> None:
        for action in (self._menu.menuAction(), *self._menu.actions()):
            action.setEnabled(enabled)

    def _tick(self) -> None:
        level = self._document.level
        for command, action in self.entries.values():
            action.setChecked(bool(level and command.ticked and command.ticked(level.puzzle, self._canvas.spot)))
