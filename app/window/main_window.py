"""The main window: where everything stands. What it all does is in the controllers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMargins, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QMainWindow,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from ...resources import FOLDER
from ...widgets.board.canvas import Canvas
from ...widgets.board.gauges import Gauges
from ...widgets.board.hand_bar import HandBar
from ...widgets.board.palette_panel import PalettePanel
from ...widgets.board.scrubber import Scrubber
from ...widgets.common.banner import Banner
from ...widgets.common.keys import FocusKeys
from ...widgets.common.parts import ElidedLabel, button, column, label, row
from ...widgets.common.progress_row import ProgressRow
from ...widgets.common.tab_order import move_focus
from ...widgets.curve.curve_panel import CurvePanel
from ...widgets.level.level_panel import LevelPanel
from ...widgets.level.traps_panel import TrapsPanel
from ...widgets.level.tune_panel import TunePanel
from ...widgets.pack.findings import FindingsPanel
from ...widgets.pack.level_table import TablePanel
from ...widgets.pack.pack_list import PackPanel
from ...widgets.preview.panel import PreviewPanel
from ...widgets.preview.style_panel import StylePanel
from ..shell.actions import MENUS, Actions
from .dock_layout import DockLayout


class Window(QMainWindow):
    digit_typed = Signal(int)
    restyled = Signal()
    table_toggled = Signal()
    escaped = Signal()  # from a panel
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(FOLDER / "pourwright.svg")))
        self.may_close: Callable[[], bool] = lambda: True
        self.act = act = Actions(self, self.finish_typing)
        self.canvas = Canvas()
        self.alert = Banner()  # about files and failures; stays until dismissed
        self.batch_notice = Banner()  # about generating
        self.rules_notice = Banner()  # about plug-ins
        self.notice = Banner()  # about play; floats over the board
        self.scrubber = Scrubber("Move of the solution", act.some("first-step step-back step-on last-step"))
        self.moves_made = label(role="faint")
        self.gauges = Gauges()
        self.hand_bar = HandBar()
        self.tick_bar = Scrubber("Tick of the move", act.some("tick-back tick-on"))
        on_levels = act.some("duplicate-level delete-level bulk-edit notes pin re-roll level-up level-down move-to")
        self.on_selection = list(on_levels)  # the actions that work on the selected levels
        self.pack_panel = PackPanel(act.some("add-level duplicate-level delete-level level-up level-down"), on_levels)
        under_table = act.some("keep-order bulk-edit move-to validate-all")
        self.table_panel = TablePanel(act["clear-filters"], under_table, on_levels)
        self.findings_panel = FindingsPanel(act.some("validate-all find-duplicates compare-saved"), act["cancel-audit"])
        self._list_put_away = False  # for as long as the table shows
        self.palette_panel = PalettePanel(*act.some("add-colour edit-colour remove-colour"))
        self.level_panel = LevelPanel(
            *act.some("validate cancel-validate store separate-colours"), tuning=act.some("easier harder repair")
        )
        self.tune_panel = TunePanel(act)
        self.curve_panel = CurvePanel(
            act, act.some("preset-ramp preset-steps preset-sawtooth use-windows default-curve")
        )
        self.preview_panel = PreviewPanel(act)
        self.traps_panel = TrapsPanel()
        self.style_panel = StylePanel(act["reset-style"])
        self.export_progress = ProgressRow(act["cancel-export"])
        self.advice = ElidedLabel("faint")
        self.activity = label(role="faint")
        self.rules_in_use = label()
        self.recent_menu = QMenu("Open &recent", self)
        self.export_menu = QMenu("&Export", self)
        self.rules_menu = QMenu("Ru&les", self)
        self.vision_menu = QMenu("Colour &vision", self)
        self.board_menu = QMenu(self)
        self.export_menu.addActions(act.some("export-still export-film export-sheet cancel-export"))
        self._places: dict[str, tuple[QMenu, QAction]] = {}
        self._offers: dict[str, Mapping[str, QAction]] = {}
        self._build_centre()
        self._build_docks()
        self._build_menus()
        self._build_bars()
        self._scope_keys()

    def _build_centre(self) -> None:
        self.play_bar = QWidget()
        buttons = [button(action, text=True) for action in self.act.some("take-back restart hint boost")]
        self.act["boost"].visibleChanged.connect(lambda: buttons[-1].setVisible(self.act["boost"].isVisible()))
        self.play_bar.setLayout(layout := row(*buttons, self.gauges, self.moves_made, margins=(10, 4)))
        layout.setStretchFactor(self.gauges, 1)
        self.strip = QStackedWidget()
        self.strip.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.strip.addWidget(self.scrubber)
        self.strip.addWidget(self.play_bar)
        self.canvas.setLayout(column(self.notice, None, margins=(12, 8)))
        self.export_progress.setContentsMargins(10, 4, 10, 4)
        notices, centre = (self.alert, self.rules_notice, self.batch_notice, self.export_progress), QWidget()
        self.notices = column(*notices, spacing=0)  # above the board; controllers may add their own
        under = row(self.strip, button(self.act["traps"]), spacing=0)
        under.addSpacing(8)
        self._board = QWidget()
        self._board.setLayout(column(self.canvas, self.hand_bar, under, self.tick_bar, spacing=0))
        centre.setLayout(layout := column(self.notices, self._board, self.table_panel, spacing=0))
        for stretching in (self._board, self.table_panel):
            layout.setStretchFactor(stretching, 1)
        self.table_panel.hide()
        self._centre = centre
        self.setCentralWidget(centre)

    @property
    def tabled(self) -> bool:
        return not self.table_panel.isHidden()

    def show_table(self, shown: bool) -> None:
        """It takes the place of the board, and the room of the pack list."""
        if shown != self.tabled:
            pack = self.docks["Pack"]
            if shown or self._list_put_away:
                self._list_put_away = shown and not pack.isHidden()
                pack.setVisible(not shown)
            self._board.setVisible(not shown)
            self.table_panel.setVisible(shown)
            self.table_toggled.emit()
        self.focus_centre()

    def focus_centre(self) -> None:
        (self.table_panel if self.tabled else self.canvas).setFocus()

    def _build_docks(self) -> None:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.level_panel)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setMinimumWidth(24 * self.fontMetrics().horizontalAdvance("M") + 60)
        contents = {
            "Pack": self.pack_panel,
            "Palette": self.palette_panel,
            "Level": scroller,
            "Curve": self.curve_panel,
            "Preview": self.preview_panel,
            "Style": self.style_panel,
            "Tune": self.tune_panel,
            "Findings": self.findings_panel,
            "Traps": self.traps_panel,
        }
        self.docks = DockLayout(self, contents)

    def _build_menus(self) -> None:
        for title, entries in MENUS.items():
            menu = self.menuBar().addMenu(title)
            for entry in entries.split():
                if entry == "-":
                    menu.addSeparator()
                elif entry.startswith("<"):
                    marker = menu.addSeparator()
                    marker.setVisible(False)
                    self._places[entry[1:-1]] = menu, marker
                else:
                    menu.addAction(self.act[entry])
        self.fill("recent", [self.recent_menu.menuAction()])
        self.fill("export", [self.export_menu.menuAction()])
        self.fill("rules", [self.rules_menu.menuAction()])
        self.fill("vision", [self.vision_menu.menuAction()])
        self.fill("menu", [self.board_menu.menuAction()])
        self.fill("docks", [dock.toggleViewAction() for dock in self.docks.values()])

    def fill(self, place: str, actions: Sequence[QAction]) -> None:
        menu, marker = self._places[place]
        menu.insertActions(marker, list(actions))

    def offer(self, place: str, actions: Mapping[str, QAction]) -> None:
        """The open game's editing actions for a place, instead of the last game's."""
        for action in self._offers.get(place, {}).values():
            self._places[place][0].removeAction(action)
            action.deleteLater()
        self._offers[place] = actions
        self.fill(place, list(actions.values()))

    @property
    def offered(self) -> dict[str, QAction]:
        return {key: action for actions in self._offers.values() for key, action in actions.items()}

    def _build_bars(self) -> None:
        bar = self.addToolBar("Main")
        bar.setObjectName("Main")
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.toggleViewAction().setVisible(False)
        for group, worded in (
            ("open save", False),
            ("undo redo", False),
            ("edit play table", True),
            ("validate shuffle generate", True),
        ):
            if bar.actions():
                bar.addSeparator()
            for action in self.act.some(group):
                bar.addAction(action)
                if worded and isinstance(made := bar.widgetForAction(action), QToolButton):
                    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(gap)
        bar.addAction(self.act["commands"])
        self.statusBar().setContentsMargins(QMargins(8, 0, 8, 0))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.advice, 1)
        self.statusBar().addPermanentWidget(self.activity)
        self.statusBar().addPermanentWidget(self.rules_in_use)

    def _scope_keys(self) -> None:
        """Delete removes a level only in the list and the table; on the board it removes a unit."""
        FocusKeys(self)
        self.act["delete-level"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)  # the menus only show its keys
        for levels in (self.pack_panel.list, self.table_panel.table):
            levels.delete_pressed.connect(self.act["delete-level"].trigger)
        for digit in range(10):  # as shortcuts, so that they also work from a floating dock
            QShortcut(QKeySequence(str(digit)), self).activated.connect(partial(self.digit_typed.emit, digit))

    def menu_paths(self) -> dict[QAction, tuple[str, ...]]:
        """Every action in the menus, in their order, with the titles that lead to it."""

        def within(menu: QWidget, path: tuple[str, ...]) -> Iterator[tuple[QAction, tuple[str, ...]]]:
            for action in menu.actions():
                if action.isVisible() and (title := action.text().replace("&", "")):
                    yield from within(menus[action], (*path, title)) if action in menus else [(action, path)]

        menus = {menu.menuAction(): menu for menu in self.findChildren(QMenu)}
        return dict(within(self.menuBar(), ()))

    def finish_typing(self) -> None:
        """Take a number that was typed but not yet entered, as moving the focus would."""
        self.curve_panel.table.finish_typing()
        self.table_panel.table.finish_typing()
        for top in (self, *self.docks.values()):
            if isinstance(focus := top.focusWidget(), QAbstractSpinBox):
                focus.interpretText()

    def focusNextPrevChild(self, next: bool) -> bool:
        return move_focus([self._centre, *self.docks.in_sight()], forwards=next)

    def showEvent(self, event: QShowEvent) -> None:
        self.docks.on_show = True
        super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.restyled.emit()
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter or Escape in a panel hands the keyboard back to the board, or the table."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.focus_centre()
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
        if event.isAccepted():
            self.show_table(False)  # or the layout would be remembered without the pack list
            self.closed.emit()
