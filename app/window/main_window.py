"""The main window. It lays out the widgets and actions that the features hand it."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QMargins, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractSpinBox, QMainWindow, QMenu, QSizePolicy, QToolButton, QWidget

from ...resources import FOLDER
from ...widgets.common.keys import FocusKeys
from ...widgets.common.parts import column
from ...widgets.common.tab_order import move_focus
from ..preferences import Preferences
from ..shell.actions import Actions
from ..shell.controller import Events
from ..shell.dock import Dock
from ..shell.menus import MENUS, TOOL_BAR
from .dock_layout import DockLayout


class Window(QMainWindow):
    first_painted = Signal()
    escaped = Signal()  # from a panel
    close_requested = Signal(object)  # the QCloseEvent, which a listener ignores to keep the window open

    def __init__(self, events: Events, preferences: Preferences) -> None:
        super().__init__()
        self._events, self._preferences = events, preferences
        self._painted = False
        self.setWindowIcon(QIcon(str(FOLDER / "pourwright.svg")))
        FocusKeys(self)
        events.setParent(self)
        events.finish_typing.connect(self._finish_typing)
        events.focus_centre.connect(self._focus_centre)

    def set_centre(self, notices: Sequence[QWidget], board: QWidget, table: QWidget, plan: QWidget) -> None:
        self._board, self._table, self._plan, self._centre = board, table, plan, QWidget()
        self._page = board  # the one of the three that shows
        self._centre.setLayout(layout := column(*notices, board, table, plan, spacing=0))
        for page in (board, table, plan):
            layout.setStretchFactor(page, 1)
            page.setVisible(page is board)
        self.setCentralWidget(self._centre)

    def set_status(self, advice: QWidget, *on_the_right: QWidget) -> None:
        bar = self.statusBar()
        bar.setContentsMargins(QMargins(8, 0, 8, 0))
        bar.setSizeGripEnabled(False)
        bar.addWidget(advice, 1)
        for widget in on_the_right:
            bar.addPermanentWidget(widget)

    def set_docks(self, docks: Sequence[Dock], act: Actions) -> None:
        self.docks = DockLayout(self, docks, self._preferences)
        act.add("reset-layout", "&Reset layout", lambda: self._reset_layout(act))
        act.set_group("docks", {name: dock.toggleViewAction() for name, dock in self.docks.items()})

    def set_menus(self, act: Actions) -> None:
        """Call this once every feature has added its actions."""
        act.add("quit", "&Quit", self.close, "", "Ctrl+Q")
        for title, entries in MENUS.items():
            act.fill(self.menuBar().addMenu(title), entries)
        bar = self.addToolBar("Main")
        bar.setObjectName("Main")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        for group, with_text in TOOL_BAR.items():
            if bar.actions():
                bar.addSeparator()
            for action in act.some(group):
                bar.addAction(action)
                if with_text and isinstance(made := bar.widgetForAction(action), QToolButton):
                    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addAction(act["commands"])

    def menu_paths(self) -> dict[QAction, tuple[str, ...]]:
        """Every action in the menus, in their order, with the titles that lead to it."""

        def within(menu: QWidget, path: tuple[str, ...]) -> Iterator[tuple[QAction, tuple[str, ...]]]:
            for action in menu.actions():
                if action.isVisible() and (title := action.text().replace("&", "")):
                    yield from within(menus[action], (*path, title)) if action in menus else [(action, path)]

        menus = {menu.menuAction(): menu for menu in self.findChildren(QMenu)}
        return dict(within(self.menuBar(), ()))

    def show_title(self, name: str, modified: bool) -> None:
        # Qt reads [*] as the place of the unsaved mark, and [*][*] as those characters themselves.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Pourwright")
        if modified != self.isWindowModified():  # or the window system is sent the title with every stroke
            self.setWindowModified(modified)

    def show_table(self, shown: bool) -> None:
        """The table takes the place of the board, and the room of the pack list."""
        self._show_page(self._table if shown else self._board, ["Pack"] if shown else [])

    def show_plan(self, shown: bool) -> None:
        """The plan takes the place of the board, and the room of every panel."""
        self._show_page(self._plan if shown else self._board, list(self.docks) if shown else [])

    def _show_page(self, page: QWidget, instead_of: Sequence[str]) -> None:
        """What goes is hidden first, or the window would grow to hold both."""
        self.docks.put_away(instead_of)
        self._page.hide()
        if page is self._board:
            self.docks.bring_back()
        self._page = page
        page.show()

    def _reset_layout(self, act: Actions) -> None:
        if self._page is not self._board:
            act["edit"].trigger()
        self.docks.reset()

    def _focus_centre(self) -> None:
        self._page.setFocus()

    def _finish_typing(self) -> None:
        for top in (self, *self.docks.values()):
            if isinstance(focus := top.focusWidget(), QAbstractSpinBox):
                focus.interpretText()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus([self._centre, *self.docks.in_sight()], forwards=next)

    def showEvent(self, event: QShowEvent) -> None:
        self.docks.on_show = True
        super().showEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.first_painted.emit)  # once the children have been painted too

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._events.theme_changed.emit()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Escape in a panel hands the keyboard back to the board, the table or the plan."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._focus_centre()
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_requested.emit(event)
        if event.isAccepted():
            self._show_page(self._board, [])  # or the layout would be saved without the panels that were put away
            self.docks.save()
            self._events.closed.emit()
