"""The panels around the board: where each stands, and how they share the window."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar, QWidget
from shiboken6 import isValid

from ..preferences import Preferences
from ..shell.dock import Dock

_Area = Qt.DockWidgetArea
_WIDE = 1500  # pixels
_PANEL = 330  # pixels wide
_SMALL_SCREEN = 900  # pixels high: up to here, the first window takes all of it
_USUAL = "Pack", "Palette", "Level", "Curve", "Preview"
# These open when they are needed, as a tab beside another.
_TABBED = {"Style": "Level", "Tune": "Level", "Findings": "Curve", "Traps": "Curve"}


class DockLayout(dict[str, Dock]):
    def __init__(self, window: QMainWindow, docks: Sequence[Dock], preferences: Preferences) -> None:
        super().__init__((dock.objectName(), dock) for dock in docks)
        self._window, self._preferences = window, preferences
        self.on_show = False  # until then, nothing may disturb the saved layout
        self._away: dict[Dock, QSize | None] = {}  # each with its size, unless it was behind another's tab
        for moved in (self["Preview"].topLevelChanged, self["Preview"].toggleViewAction().toggled):
            moved.connect(lambda _: self["Preview"] in self._away or self._soon(self._share_the_right))
        for name in ("Palette", "Level"):
            self[name].topLevelChanged.connect(lambda _: self.fit_palette_soon())
        for dock in docks:
            dock.toggleViewAction().toggled.connect(lambda _: self._soon(self._narrow_the_right))
        window.setDockNestingEnabled(True)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)

    def save(self) -> None:
        self._preferences.set("geometry", bytes(self._window.saveGeometry().data()).hex())
        self._preferences.set("docks", bytes(self._window.saveState().data()).hex())

    def restore(self) -> None:
        window = self._window
        geometry, docks = (QByteArray.fromHex(self._preferences.get(key, "").encode()) for key in ("geometry", "docks"))
        if not window.restoreGeometry(geometry):
            screen = window.screen().availableSize()
            window.resize(screen * 0.85 if screen.height() > _SMALL_SCREEN else screen)
            if screen.height() <= _SMALL_SCREEN:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset()
        window.restoreState(docks)
        self["Tune"].hide()  # it is empty as yet, and may cover the Level panel
        floating = [dock for dock in self.values() if dock.isFloating()]
        QTimer.singleShot(200, window, lambda: self._raise_floating(floating))

    def _raise_floating(self, restored: list[Dock]) -> None:
        """These were shown before their window, and some window managers then leave them behind it."""
        for dock in restored:
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()
                self._window.activateWindow()

    def put_away(self, names: Iterable[str]) -> None:
        """Hide these until `bring_back`. A floating one takes no room and stays, unless it has lent its chart."""
        docks = [self[name] for name in names if name == "Curve" or not self[name].isFloating()]
        shown = {d: None if d.visibleRegion().isEmpty() else d.size() for d in docks if not d.isHidden()}
        self._away = shown | self._away
        for dock in shown:
            dock.hide()

    def bring_back(self) -> None:
        """One that was opened meanwhile stays in front."""
        away = self._away
        sizes = {dock: size for dock, size in away.items() if size is not None and not dock.isFloating()}
        opened = [dock for dock in self.values() if not (dock.isFloating() or dock.visibleRegion().isEmpty())]
        for dock in away:
            dock.show()
        self._away = {}
        for dock in (*sizes, *opened) if away else ():
            dock.raise_()
        if sizes:
            self._window.resizeDocks([*sizes], [size.width() for size in sizes.values()], Qt.Orientation.Horizontal)
            self._window.resizeDocks([*sizes], [size.height() for size in sizes.values()], Qt.Orientation.Vertical)

    def _narrow_the_right(self) -> None:
        """A panel that opens there while the others are away would get all their room."""
        opened = [dock for dock in self.values() if self._on_the_right(dock) and dock.isVisible()]
        if opened and any(map(self._on_the_right, self._away)):
            self._window.resizeDocks(opened, [_PANEL] * len(opened), Qt.Orientation.Horizontal)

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
        self._fit_palette()
        window.resizeDocks([curve], [max(205, window.height() // 4)], Qt.Orientation.Vertical)

    def fit_palette_soon(self) -> None:
        self._soon(self._fit_palette)

    def _fit_palette(self) -> None:
        """Each game's palette has its own height, and the Level panel below can use the rest."""
        window, docks, palette = self._window, [self["Palette"], self["Level"]], self["Palette"].widget()
        if palette and all(self._on_the_right(dock) and not dock.isFloating() for dock in docks):
            height = palette.sizeHint().height() + 28
            window.resizeDocks(docks, [height, window.height() - height - 90], Qt.Orientation.Vertical)

    def _on_the_right(self, dock: QDockWidget) -> bool:
        return self._window.dockWidgetArea(dock) is _Area.RightDockWidgetArea

    def _soon(self, arrange: Callable[[], None]) -> None:
        if self.on_show and isValid(self._window):  # a window's deletion hides its docks too
            QTimer.singleShot(1, self._window, arrange)  # 0 might come before new buttons are shown

    def _share_the_right(self) -> None:
        """When the preview comes or goes, the board should give or get its room. Qt would take it from Level."""
        whole = self._window.width()
        least = self["Palette"].minimumSizeHint().width()  # asked for less, Qt draws a divider across it
        widths = {"Palette": max(_PANEL, least), "Preview": whole // 4 if whole > _WIDE else 240}
        if all(self._on_the_right(self[name]) for name in widths):
            docks = [self[name] for name in widths if not self[name].isFloating() and not self[name].isHidden()]
            self._window.resizeDocks(docks, [widths[dock.objectName()] for dock in docks], Qt.Orientation.Horizontal)
