"""The panels around the board: where each stands, and how they share the window."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QWidget
from shiboken6 import isValid

from ...widgets.common.tab_order import move_focus

_Area = Qt.DockWidgetArea
_WIDE = 1500  # pixels
_USUAL = "Pack", "Palette", "Level", "Curve", "Preview"
# These open when they are needed, as a tab beside another.
_TABBED = {"Style": "Level", "Tune": "Level", "Findings": "Curve", "Traps": "Curve"}


class _Dock(QDockWidget):
    def focusNextPrevChild(self, next: bool) -> bool:
        if self.isFloating() and (content := self.widget()):
            return move_focus([content], forwards=next)
        return super().focusNextPrevChild(next)


class DockLayout(dict[str, QDockWidget]):
    def __init__(self, window: QMainWindow, contents: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._window, self._palette = window, contents["Palette"]
        self.on_show = False  # and so past restoring the layout
        for name, content in contents.items():
            dock = self[name] = _Dock(name, window)
            dock.setObjectName(name)
            dock.setWidget(content)
            dock.toggleViewAction().setText(f"{name} panel")
            dock.topLevelChanged.connect(lambda _, dock=dock: dock.style().polish(dock))  # floating has a border
        for moved in (self["Preview"].topLevelChanged, self["Preview"].toggleViewAction().toggled):
            moved.connect(lambda _: self._soon(self._share_the_right))
        for name in ("Palette", "Level"):
            self[name].topLevelChanged.connect(lambda _: self._soon(self.fit_palette))
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.reset()

    def bring_up(self, name: str) -> None:
        self[name].show()
        self[name].raise_()

    def in_sight(self) -> list[QWidget]:
        """What is docked and not behind another's tab, and then the rows of tabs."""
        docks = (dock for dock in self.values() if not dock.isFloating() and not dock.visibleRegion().isEmpty())
        tabs = self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        shown = (bar for bar in tabs if not bar.visibleRegion().isEmpty())  # Qt parks spare ones off the screen
        return [*filter(None, map(QDockWidget.widget, docks)), *shown]

    def reset(self) -> None:
        window, (pack, palette, level, curve, preview) = self._window, map(self.__getitem__, _USUAL)
        for dock in self.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        window.addDockWidget(_Area.LeftDockWidgetArea, pack)
        window.addDockWidget(_Area.BottomDockWidgetArea, curve)
        window.addDockWidget(_Area.RightDockWidgetArea, palette)
        window.addDockWidget(_Area.RightDockWidgetArea, preview, Qt.Orientation.Horizontal)
        window.splitDockWidget(palette, level, Qt.Orientation.Vertical)
        for name, beside in _TABBED.items():
            window.tabifyDockWidget(self[beside], self[name])
        for dock in (pack, palette, level, curve, preview):
            dock.show()
        window.resizeDocks([pack], [270 if window.width() > _WIDE else 220], Qt.Orientation.Horizontal)
        self._share_the_right()
        self.fit_palette()
        window.resizeDocks([curve], [max(205, window.height() // 4)], Qt.Orientation.Vertical)

    def fit_palette(self) -> None:
        """Each game's is of another height, and the Level panel below can use the rest."""
        window, docks, height = self._window, [self["Palette"], self["Level"]], self._palette.sizeHint().height() + 28
        if all(self._on_the_right(dock) and not dock.isFloating() for dock in docks):
            window.resizeDocks(docks, [height, window.height() - height - 90], Qt.Orientation.Vertical)

    def _on_the_right(self, dock: QDockWidget) -> bool:
        return self._window.dockWidgetArea(dock) is _Area.RightDockWidgetArea

    def _soon(self, arrange: Callable[[], None]) -> None:
        if self.on_show and isValid(self._window):  # a window's end hides its docks too
            QTimer.singleShot(0, self._window, arrange)

    def _share_the_right(self) -> None:
        """When the preview comes or goes, the board should give or get its room. Qt would take it from Level."""
        whole = self._window.width()
        least = self["Palette"].minimumSizeHint().width()  # asked for less, Qt draws a divider across it
        widths = {"Palette": max(330, least), "Preview": whole // 4 if whole > _WIDE else 240}
        if all(self._on_the_right(self[name]) for name in widths):
            docks = [self[name] for name in widths if not self[name].isFloating() and not self[name].isHidden()]
            self._window.resizeDocks(docks, [widths[dock.objectName()] for dock in docks], Qt.Orientation.Horizontal)
