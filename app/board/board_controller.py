"""Who has the board: painting, the scrubber or play. Undo follows the same choice."""

from PySide6.QtCore import QObject, Qt

from ...widgets.board.skin import Hit
from ...widgets.registry import SKINS
from ..document import Document
from ..play.play_mode import PlayMode
from ..play.solution_mode import SolutionMode
from ..play.tick_player import TickPlayer
from ..shell.actions import rename
from ..traps.traps_controller import TrapsController
from ..window.main_window import Window
from .paint_mode import PaintMode

_NOTICE_ROOM = 52  # pixels above the board in play, so that notices cover nothing
_IN_THE_TABLE = "Click a heading to sort. Double-click a name, labels or notes to edit them, or a board to open it."


class BoardController(QObject):
    def __init__(
        self,
        window: Window,
        document: Document,
        paint_mode: PaintMode,
        solution_mode: SolutionMode,
        play_mode: PlayMode,
        tick_player: TickPlayer,
        traps: TrapsController,
    ) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._paint_mode, self._solution_mode, self._play_mode = paint_mode, solution_mode, play_mode
        self._tick_player, self._traps = tick_player, traps
        canvas, act = window.canvas, window.act
        canvas.pressed.connect(self._press)
        canvas.escaped.connect(lambda: self._mode.escape())
        canvas.dragged.connect(paint_mode.drag)
        canvas.released.connect(paint_mode.release)
        canvas.hovered.connect(paint_mode.hover)
        canvas.hovered.connect(play_mode.hover)
        window.escaped.connect(lambda: solution_mode.active and solution_mode.escape())
        window.digit_typed.connect(self._digit)
        act.on("edit", lambda: self.set_playing(False))
        act.on("play", lambda: self.set_playing(not play_mode.active))
        act.on("table", lambda: self.set_playing(False, table=not window.tabled))
        act.on("undo", lambda: act["take-back"].trigger() if play_mode.active else document.undo())
        act.on("redo", document.redo)
        act.on("focus-board", lambda: window.tabled and self.set_playing(False))
        act.on("focus-board", lambda: canvas.setFocus(Qt.FocusReason.ShortcutFocusReason))
        document.leaving.connect(lambda: self.set_playing(False, table=window.tabled))
        # Undo belongs to the game while playing, so a change to the pack returns to where it can be undone.
        document.edited.connect(self._leave_play)
        document.changed.connect(window.statusBar().clearMessage)
        document.changed.connect(self._show)
        for part in (paint_mode, solution_mode, play_mode, tick_player, traps):
            part.redraw.connect(self._show)

    @property
    def _mode(self) -> PaintMode | SolutionMode | PlayMode:
        if self._play_mode.active:
            return self._play_mode
        return self._solution_mode if self._solution_mode.active else self._paint_mode

    def set_playing(self, playing: bool, *, table: bool = False) -> None:
        window = self._window
        window.act["play"].setChecked(playing)
        window.act["edit"].setChecked(not (playing or table))
        window.act["table"].setChecked(table)
        window.strip.setCurrentWidget(window.play_bar if playing else window.scrubber)
        window.canvas.headroom = _NOTICE_ROOM if playing else 8
        window.show_table(table)
        self._paint_mode.escape()
        self._solution_mode.allow(not (playing or table))
        self._play_mode.set_active(playing)

    def _leave_play(self) -> None:
        if self._play_mode.active:
            self.set_playing(False)

    def _press(self, hit: Hit | None, secondary: bool) -> None:
        self._mode.press(hit, secondary)

    def _digit(self, digit: int) -> None:
        if not (self._play_mode.active or self._window.tabled):
            self._paint_mode.digit(digit)

    def _show(self) -> None:
        window, document, level = self._window, self._document, self._document.level
        if level:
            scene = self._tick_player.decorate(self._traps.decorate(self._mode.scene(level)))
            window.canvas.show_scene(SKINS[document.pack.game], scene)
        else:
            window.canvas.show_nothing("This pack has no levels.\nAdd one, or shuffle one, from the Pack menu.")
        window.advice.setText(_IN_THE_TABLE if window.tabled else self._mode.advice if level else "")
        editing = not self._play_mode.active
        window.palette_panel.setEnabled(editing and not window.tabled)
        window.level_panel.settings.setEnabled(editing and level is not None)
        for action in window.offered.values():
            action.setEnabled(editing and level is not None and not window.tabled)
        history, act = document.history, window.act
        act.enable("undo", history.canUndo() if editing else act["take-back"].isEnabled())
        act.enable("redo", editing and history.canRedo())
        rename(
            act["undo"], f"&Undo {history.undoText().lower() if editing else document.game.wording.move_noun}".strip()
        )
        rename(act["redo"], f"&Redo {history.redoText().lower() if editing else ''}".strip())
