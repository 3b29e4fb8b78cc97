"""The game's menu for the cell under the cursor: a gallery on the board, and a submenu of the Level menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMarginsF, QPoint
from PySide6.QtGui import QAction

from ...core.game.editing import Command, Menu, Spot
from ...widgets.board.canvas import Canvas
from ...widgets.board.gallery import Gallery, Picture
from ...widgets.board.skin import MENU, Hit
from ...widgets.registry import SKINS
from ..shell.actions import make_action
from ..shell.controller import Controller, Services


class BoardMenu(Controller):
    def __init__(self, services: Services, canvas: Canvas, run: Callable[[Command[Any], Spot], None]) -> None:
        super().__init__(services)
        self._canvas, self._run = canvas, run
        self.menu = self._act.add_menu("board-menu", "")
        self.entries: dict[str, tuple[Command[Any], QAction]] = {}
        self.menu.setToolTipsVisible(True)
        self.menu.aboutToShow.connect(self._show_ticks)

    def adopt(self, menu: Menu[Any] | None) -> list[QAction]:
        """Show this game's menu, and return the actions that should get a button."""
        self.menu.clear()
        self.menu.menuAction().setVisible(menu is not None)
        self.entries = {}
        if menu is None:
            self._act.set_group("board-menu-key", {})
            return []
        self.menu.setTitle(menu.label)
        for section in menu.sections.values():
            self.menu.addSeparator()
            for command in section:
                run = partial(self._choose, command)
                action = make_action(self.menu, command.label, run, command.icon, checkable=bool(command.ticked))
                action.setToolTip(command.hint)
                self.menu.addAction(action)
                self.entries[command.key] = command, action
        text = f"{menu.label} gallery at the cursor"
        opener = make_action(self, text, self._open_at_cursor, menu.icon, menu.shortcut, short=menu.short or menu.label)
        opener.enabledChanged.connect(self._enable)
        self._act.set_group("board-menu-key", {"board-menu-key": opener})
        self._enable(True)
        return [opener]

    def _open_at_cursor(self) -> None:
        self.open(Hit(self._canvas.spot))

    def open(self, hit: Hit) -> None:
        menu = self._document.game.editing.menu
        if menu is None or hit.command not in ("", MENU):
            return
        self._canvas.move_cursor(hit.spot)
        self._show_ticks()
        sections = {title: list(map(self._card, commands)) for title, commands in menu.sections.items()}
        cell, button = (self._canvas.place_of(Hit(self._canvas.spot, command)) for command in ("", MENU))
        subject = cell.united(button).marginsAdded(QMarginsF(1, 0, 1, 0) * cell.width() / 2).toRect()
        Gallery(self._canvas, menu.label, sections).show_beside(subject.translated(self._canvas.mapToGlobal(QPoint())))

    def _card(self, command: Command[Any]) -> tuple[QAction, Picture]:
        pack = self._document.pack
        return self.entries[command.key][1], partial(SKINS[pack.game].menu_picture, entry=command, palette=pack.palette)

    def _choose(self, command: Command[Any]) -> None:
        self._run(command, self._canvas.spot)

    def _enable(self, enabled: bool) -> None:
        for action in (self.menu.menuAction(), *self.menu.actions()):
            action.setEnabled(enabled)

    def _show_ticks(self) -> None:
        level = self._document.level
        for command, action in self.entries.values():
            action.setChecked(bool(level and command.ticked and command.ticked(level.puzzle, self._canvas.spot)))
