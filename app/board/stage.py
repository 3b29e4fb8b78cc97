"""Who has the board: painting, the scrubber or play. Undo follows the same choice."""

from PySide6.QtCore import QObject, Qt

from ...widgets.board.skin import Hit
from ...widgets.registry import SKINS
from ..actions import rename
from ..document import Document
from ..window import Window
from .painting import Painting
from .playing import Playing
from .scrubbing import Scrubbing
from .ticking import Ticking
from .trap_marks import TrapMarks

_NOTICE_ROOM = 52  # pixels above the board in play, so that notices cover nothing
_IN_THE_TABLE = "Click a heading to sort. Double-click a name, labels or notes to edit them, or a board to open it."


class Stage(QObject):
    def __init__(
        self,
        window: Window,
        document: Document,
        painting: Painting,
        scrubbing: Scrubbing,
        playing: Playing,
        ticking: Ticking,
        trap_marks: TrapMarks,
    ) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._painting, self._scrubbing, self._playing = painting, scrubbing, playing
        self._ticking, self._trap_marks = ticking, trap_marks
        canvas, act = window.canvas, window.act
        canvas.pressed.connect(self._press)
        canvas.escaped.connect(lambda: self._mode.escape())
        canvas.dragged.connect(painting.drag)
        canvas.released.connect(painting.release)
        canvas.hovered.connect(painting.hover)
        canvas.hovered.connect(playing.hover)
        window.escaped.connect(lambda: scrubbing.active and scrubbing.escape())
        window.digit_typed.connect(self._digit)
        act.on("edit", lambda: self.set_playing(False))
        act.on("play", lambda: self.set_playing(not playing.active))
        act.on("table", lambda: self.set_playing(False, table=not window.tabled))
        act.on("undo", lambda: act["take-back"].trigger() if playing.active else document.undo())
        act.on("redo", document.redo)
        act.on("focus-board", lambda: window.tabled and self.set_playing(False))
        act.on("focus-board", lambda: canvas.setFocus(Qt.FocusReason.ShortcutFocusReason))
        document.leaving.connect(lambda: self.set_playing(False, table=window.tabled))
        # Undo belongs to the game while playing, so a change to the pack returns to where it can be undone.
        document.edited.connect(self._leave_play)
        document.changed.connect(window.statusBar().clearMessage)
        document.changed.connect(self._show)
        for part in (painting, scrubbing, playing, ticking, trap_marks):
            part.redraw.connect(self._show)

    @property
    def _mode(self) -> Painting | Scrubbing | Playing:
        if self._playing.active:
            return self._playing
        return self._scrubbing if self._scrubbing.active else self._painting

    def set_playing(self, playing: bool, *, table: bool = False) -> None:
        window = self._window
        window.act["play"].setChecked(playing)
        window.act["edit"].setChecked(not (playing or table))
        window.act["table"].setChecked(table)
        window.strip.setCurrentWidget(window.play_bar if playing else window.scrubber)
        window.canvas.headroom = _NOTICE_ROOM if playing else 8
        window.show_table(table)
        self._painting.escape()
        self._scrubbing.allow(not (playing or table))
        self._playing.set_active(playing)

    def _leave_play(self) -> None:
        if self._playing.active:
            self.set_playing(False)

    def _press(self, hit: Hit | None, secondary: bool) -> None:
        self._mode.press(hit, secondary)

    def _digit(self, digit: int) -> None:
        if not (self._playing.active or self._window.tabled):
            self._painting.digit(digit)

    def _show(self) -> None:
        window, document, level = self._window, self._document, self._document.level
        if level:
            scene = self._ticking.dress(self._trap_marks.dress(self._mode.scene(level)))
            window.canvas.show_scene(SKINS[document.pack.game], scene)
        else:
            window.canvas.show_nothing("This pack has no levels.\nAdd one, or shuffle one, from the Pack menu.")
        window.advice.setText(_IN_THE_TABLE if window.tabled else self._mode.advice if level else "")
        editing = not self._playing.active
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
