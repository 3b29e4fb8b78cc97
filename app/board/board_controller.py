"""Gives the board to one of four modes: painting, arranging, showing the solution or play. Undo follows the mode."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ...core.game.registry import as_shown
from ...widgets.common.parts import ElidedLabel, button, column, row
from ...widgets.registry import SKINS
from ..plan.plan_mode import PlanMode
from ..play.play_mode import PlayMode
from ..play.solution_mode import SolutionMode
from ..shell.actions import rename
from ..shell.controller import Controller, Services
from ..table.table_controller import TableController
from ..traps.traps_controller import TrapsController
from .arrange_mode import ArrangeMode
from .paint_mode import PaintMode

_NOTICE_ROOM = 52  # pixels above the board in play, so that notices cover nothing
EDITING_GROUPS = "tools", "commands", "board-menu-key", "materials", "tasks", "importers"
_IN_THE_TABLE = "Click a heading to sort. Double-click a name, labels or notes to edit them, or a board to open it."
_IN_THE_PLAN = "On the chart, click a level, drag across several, or double-click one to open it. The wheel zooms."


class BoardController(Controller):
    shown = Signal(bool)  # whether the level can be edited

    def __init__(
        self,
        services: Services,
        paint: PaintMode,
        solution: SolutionMode,
        play: PlayMode,
        traps: TrapsController,
        table: TableController,
        plan: PlanMode,
        arrange: ArrangeMode,
        arrange_bar: QWidget,
    ) -> None:
        super().__init__(services)
        self._paint, self._solution, self._play = paint, solution, play
        self._canvas, self._brush, self._tick_player = paint.canvas, paint.brush, play.tick_player
        self._traps, self._table, self._arrange, self._arrange_bar = traps, table, arrange, arrange_bar
        self._plan = plan
        self._changing = False  # the document is announcing a change
        self._arranged: tuple[Any, Any] | None = None  # a position, and it as it is shown
        self._offered: object = None  # what the controls were last set for
        self.advice = ElidedLabel("faint")  # for the status bar
        self._build_panel()
        self._add_actions()
        self._canvas.pressed.connect(lambda hit, secondary: self._mode.press(hit, secondary))
        self._canvas.escaped.connect(self._escape)
        document = self._document
        self._canvas.as_shown = self._as_shown
        document.leaving.connect(lambda: self.set_playing(False, table=table.shown, plan=plan.shown))
        # Undo belongs to the game while playing, so a change to the pack returns to where it can be undone.
        document.edited.connect(lambda: play.active and self.set_playing(False))
        document.settled.connect(self._status.clearMessage)
        document.updating.connect(self._begin_change)
        document.settled.connect(self._end_change)
        for part in (paint, arrange, solution, play, play.tick_player, traps):
            part.redraw.connect(self._show)

    def _build_panel(self) -> None:
        self._strip = QStackedWidget()
        self._strip.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._strip.addWidget(self._solution.scrubber)
        self._strip.addWidget(self._play.bar.panel)
        self._strip.addWidget(self._arrange_bar)
        under = row(self._strip, button(self._act["traps"]), spacing=0)
        under.addSpacing(8)
        self._canvas.setLayout(column(self._play.notice, None, margins=(12, 8)))
        self.panel = QWidget()
        self.panel.setLayout(column(self._canvas, self._play.bar.hand_bar, under, self._tick_player.bar, spacing=0))
        self.panel.setFocusProxy(self._canvas)

    def _add_actions(self) -> None:
        act, document, play, keys = self._act, self._document, self._play, QKeySequence.StandardKey
        act.add("edit", "Edit", lambda: self.set_playing(False), "pencil", checkable=True)
        act.add("play", "Play", lambda: self.set_playing(not play.active), "play", "Space", "F5", checkable=True)
        act.add("table", "&Table of levels", self._toggle_table, "table", "Ctrl+T", checkable=True, short="Table")
        act.add("plan", "&Plan a chapter", self._toggle_plan, "chart-timeline", "Ctrl+P", checkable=True, short="Plan")
        act.add("undo", "&Undo", self._undo, "undo", keys.Undo)
        act.add("redo", "&Redo", document.redo, "redo", keys.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
        act.add("focus-board", "Go to the board", self._focus, "", "F6")
        act.add("symbols", "Colour &symbols", checkable=True).setChecked(self._preferences.get("symbols", True))
        self._canvas.show_symbols(act["symbols"].isChecked())
        act["symbols"].toggled.connect(self._show_symbols)
        for digit in range(10):  # as shortcuts, so that they also work from a floating dock
            QShortcut(QKeySequence(str(digit)), self._parent).activated.connect(partial(self._digit, digit))

    @property
    def _mode(self) -> PaintMode | ArrangeMode | SolutionMode | PlayMode:
        if self._play.active:
            return self._play
        if self._solution.active:
            return self._solution
        return self._arrange if self._arrange.active else self._paint

    @property
    def _covered(self) -> bool:
        return self._table.shown or self._plan.shown

    def set_playing(self, playing: bool, *, table: bool = False, plan: bool = False) -> None:
        self._act["play"].setChecked(playing)
        self._act["edit"].setChecked(not (playing or table or plan))
        self._act["table"].setChecked(table)
        self._act["plan"].setChecked(plan)
        self._canvas.headroom = _NOTICE_ROOM if playing else 8
        for page, shown in sorted([(self._table, table), (self._plan, plan)], key=lambda each: each[1]):
            page.set_shown(shown)  # one leaves before the other comes
        self._events.focus_centre.emit()
        self._arrange.escape()
        self._paint.escape()
        self._solution.allow(not (table or plan))
        if not playing:
            self._solution.rewind()
        self._play.set_active(playing)

    def _undo(self) -> None:
        self._act["take-back"].trigger() if self._play.active else self._document.undo()

    def _toggle_table(self) -> None:
        self.set_playing(False, table=not self._table.shown)

    def _toggle_plan(self) -> None:
        self.set_playing(False, plan=not self._plan.shown)

    def _focus(self) -> None:
        if self._covered:
            self.set_playing(False)
        self._canvas.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _show_symbols(self, shown: bool) -> None:
        self._preferences.set("symbols", shown)
        self._canvas.show_symbols(shown)

    def _escape(self) -> None:
        self._events.cancel.emit()
        self._mode.escape()

    def _digit(self, digit: int) -> None:
        if not (self._play.active or self._covered):
            self._brush.type_digit(digit)

    def _as_shown(self, position: Any) -> Any:
        if self._arranged is None or self._arranged[0] is not position:
            self._arranged = position, as_shown(self._document.pack, position)
        return self._arranged[1]

    def _begin_change(self) -> None:
        """Several modes ask for a redraw during one change. It is made once, at the end."""
        self._changing, self._arranged, self._offered = True, None, None

    def _end_change(self) -> None:
        self._changing = False
        self._show()

    def _show(self) -> None:
        if self._changing:
            return
        document, level = self._document, self._document.level
        if level:
            scene = self._tick_player.decorate(self._traps.decorate(self._mode.scene(level)))
            self._canvas.show_scene(SKINS[document.pack.game], scene)
        else:
            self._canvas.show_nothing("This pack has no levels.\nAdd one, or shuffle one, from the Pack menu.")
        elsewhere = _IN_THE_TABLE if self._table.shown else _IN_THE_PLAN
        self.advice.setText(elsewhere if self._covered else self._mode.advice if level else "")
        editing = not self._play.active
        under = self._arrange_bar if self._mode is self._arrange else self._solution.scrubber
        self._strip.setCurrentWidget(under if editing else self._play.bar.panel)
        self.shown.emit(editing)
        if (offered := (editing, self._covered, self._act["take-back"].isEnabled())) != self._offered:
            self._offered = offered
            self._enable(editing=editing)

    def _enable(self, *, editing: bool) -> None:
        document, level = self._document, self._document.level
        self._brush.panel.setEnabled(editing and not self._covered)
        for group in EDITING_GROUPS:
            for action in self._act.group(group).values():
                action.setEnabled(editing and level is not None and not self._covered)
        history, act = document.history, self._act
        act.enable("undo", history.canUndo() if editing else act["take-back"].isEnabled())
        act.enable("redo", editing and history.canRedo())
        undone = history.undoText().lower() if editing else document.game.wording.move_noun
        rename(act["undo"], f"&Undo {undone}".strip())
        rename(act["redo"], f"&Redo {history.redoText().lower() if editing else ''}".strip())
