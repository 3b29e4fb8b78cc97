"""The registry of actions. Each feature adds its own, and menus and buttons refer to them by key."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict, Unpack

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from ...widgets.common.theme import icon
from .menus import SUBMENUS

Handler = Callable[[], object] | None
Key = str | QKeySequence.StandardKey


class Options(TypedDict, total=False):
    checkable: bool
    short: str  # the text beside the icon on a button


def make_action(
    parent: QObject, text: str, handler: Handler = None, icon_name: str = "", *keys: Key, **options: Unpack[Options]
) -> QAction:
    """A QActionGroup as `parent` also takes the action in."""
    return _configure(QAction(parent), text, handler, icon_name, keys, options)


def _configure(
    action: QAction, text: str, handler: Handler, icon_name: str, keys: Sequence[Key], options: Options
) -> QAction:
    action.setCheckable(options.get("checkable", False))
    if icon_name:
        action.setIcon(icon(icon_name))
    action.setIconText(options.get("short", ""))
    if handler:
        action.triggered.connect(lambda: handler())
    shortcuts: list[QKeySequence] = []
    for key in filter(None, keys):
        bound = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        # A platform's further bindings may be another action's, and a key bound twice works for neither.
        shortcuts += [each for each in bound[:1] if each not in shortcuts]
    action.setShortcuts(shortcuts)
    rename(action, text)
    return action


def rename(action: QAction, text: str) -> None:
    """Set an action's text, and a tooltip that shows its shortcut."""
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setText(text)
    action.setToolTip(text.replace("&", "").removesuffix("…") + (f" ({keys})" if keys else ""))


class Actions(dict[str, QAction]):
    """A key may be used before its feature has added it, so features can be built in any order."""

    def __init__(self, parent: QWidget, before: Callable[[], object]) -> None:
        """`before` runs ahead of the handler of every added action."""
        super().__init__()
        self._parent, self._before = parent, before
        self._groups: dict[str, Mapping[str, QAction]] = {}
        self._places: dict[str, list[tuple[QMenu, QAction]]] = {}  # each group's menus, and its end in each

    def __missing__(self, key: str) -> QAction:
        action = self[key] = QAction(self._parent)
        action.triggered.connect(lambda: self._before())
        return action

    def add(
        self, key: str, text: str, handler: Handler = None, icon_name: str = "", *keys: Key, **options: Unpack[Options]
    ) -> QAction:
        return _configure(self[key], text, handler, icon_name, keys, options)

    def add_menu(self, key: str, title: str) -> QMenu:
        menu = QMenu(title, self._parent)
        self.fill(menu, SUBMENUS.get(key, ""))
        self[key] = menu.menuAction()
        return menu

    def some(self, keys: str) -> list[QAction]:
        return [self[key] for key in keys.split()]

    def enable(self, keys: str, enabled: bool) -> None:
        for action in self.some(keys):
            action.setEnabled(enabled)

    def fill(self, menu: QMenu, entries: str) -> None:
        """`entries` are written as in `menus.py`."""
        for entry in entries.split():
            if entry == "-":
                menu.addSeparator()
            elif entry.startswith("<"):
                menu.addActions(list(self.group(entry[1:-1]).values()))
                end = menu.addSeparator()
                end.setVisible(False)
                self._places.setdefault(entry[1:-1], []).append((menu, end))
            else:
                menu.addAction(self[entry])

    def group(self, name: str) -> Mapping[str, QAction]:
        return self._groups.get(name, {})

    def set_group(self, name: str, actions: Mapping[str, QAction]) -> None:
        """Replace a group's actions, and delete the old ones."""
        old, self._groups[name] = list(self.group(name).values()), actions
        for menu, end in self._places.get(name, ()):
            for action in old:
                menu.removeAction(action)
            menu.insertActions(end, list(actions.values()))
        for action in old:
            if exclusive := action.actionGroup():
                exclusive.removeAction(action)
            action.setVisible(False)  # frees its shortcut at once
            action.deleteLater()  # its handler may be running just now
