"""The panels around the board: where each stands, and how they share the window."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

_Area = Qt.DockWidgetArea
_WIDE = 1500  # pixels
_USUAL = "Pack", "Palette", "Level", "Curve", "Preview"
# These open when they are needed, as a tab beside another.
_TABBED = {"Style": "Level", "Tune": "Level", "Findings": "Curve", "Traps": "Curve"}


class Docks(dict[str, QDockWidget]):
    def __init__(self, window: QMainWindow, contents: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._window, self._palette = window, contents["Palette"]
        self.on_show = False  # and so past restoring the layout
        for name, content in contents.items():
            dock = self[name] = QDockWidget(name, window)
            dock.setObjectName(name)
            dock.setWidget(content)
            dock.toggleViewAction().setText(f"{name} panel")
            dock.topLevelChanged.connect(lambda _, dock=dock: dock.style().polish(dock))  # floating has a border
        self["Preview"].topLevelChanged.connect(self._preview_moved)
        self["Preview"].toggleViewAction().toggled.connect(self._preview_moved)
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.reset()

    def bring_up(self, name: str) -> None:
        self[name].show()
        self[name].raise_()

    def covered(self) -> list[QDockWidget]:
        """Those behind another's tab."""
        return [dock for dock in self.values() if dock.isVisible() and dock.visibleRegion().isEmpty()]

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

    def _preview_moved(self) -> None:
        if self.on_show:
            QTimer.singleShot(0, self._window, self._share_the_right)

    def _share_the_right(self) -> None:
        """When the preview comes or goes, the board should give or get its room. Qt would take it from Level."""
        whole = self._window.width()
        widths = {"Palette": 330, "Preview": whole // 4 if whole > _WIDE else 240}
        if all(self._on_the_right(self[name]) for name in widths):
            docks = [self[name] for name in widths if not self[name].isFloating() and not self[name].isHidden()]
            self._window.resizeDocks(docks, [widths[dock.objectName()] for dock in docks], Qt.Orientation.Horizontal)
