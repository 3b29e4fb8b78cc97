"""The dialog that sets a screenshot's reading beside the board that it makes."""

from dataclasses import replace

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from ....core.colour.palette import Palette
from ....core.game.editing import Spot
from ....core.runtime.words import count, first_few, sentence
from ....core.sort.level import Mode, SortLevel
from ....core.sort.problems import find_problems, tallies
from ....core.sort.screenshot.board import HIDDEN, SeenBoard
from ...board.screenshots import Area, ScreenshotReview
from ...board.skin import Scene, Skin
from ...common.number_boxes import WholeBox
from ...common.parts import Mark, Tone, column, label, row
from ...common.theme import current
from .menus import ground_menu, slot_menu, unit_icon
from .overlay import Overlay

_HOW = "Click a unit or an empty slot to correct it, or the place of a missed tube. Drag a box to read only that area."
_NO_BOARD = (
    "No board was found{}. Drag a box close round the tubes, or try a picture that shows them whole and upright."
)
_MODES = {Mode.RUN: "Water", Mode.SINGLE: "Balls"}
_MOST_SLOTS = 64


class _Board(QWidget):
    def __init__(self, skin: Skin) -> None:
        super().__init__()
        self.setAccessibleName("The board as read")
        self.setMinimumSize(380, 180)
        self._skin = skin
        self.scene: Scene | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), current().stage_top)
            if self.scene:
                self._skin.paint(painter, QRectF(self.rect()), self.scene)


class BoardReview(ScreenshotReview):
    def __init__(
        self, parent: QWidget, name: str, picture: Image.Image, palette: Palette, waiting: int, skin: Skin
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Level from {name}")
        self._palette, self._boards = palette, list[SeenBoard]()  # the last is shown, and the rest are for Undo
        self._area: Area | None = None
        self.reading = False
        self.overlay, self._board = Overlay(picture, palette), _Board(skin)
        self.capacity, self.mode = WholeBox(minimum=1, maximum=_MOST_SLOTS), QComboBox()
        self.capacity.setKeyboardTracking(False)
        self.capacity.setAccessibleName("Capacity")
        self.mode.setAccessibleName("Mode")
        self.mode.addItems(list(_MODES.values()))
        self.counts = QListWidget()
        self._set_up_counts()
        self._mark, self.findings = Mark(20), label(wrap=True)
        self.guesses = label(role="faint", wrap=True)

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.add_button = buttons.addButton("Add level", QDialogButtonBox.ButtonRole.AcceptRole)
        if waiting:
            skip = buttons.addButton(f"Skip ({waiting:,} more)", QDialogButtonBox.ButtonRole.ActionRole)
            skip.clicked.connect(lambda: self.done(self.SKIPPED))
        self.undo_button = QPushButton("Undo", autoDefault=False)
        self.undo_button.setShortcut(QKeySequence.StandardKey.Undo)
        self.whole_button = QPushButton("Read the whole picture", autoDefault=False)
        settings = row(label("Capacity"), self.capacity, label("Mode"), self.mode, None, spacing=8)
        findings = row(column(self._mark, None), self.findings, grow=self.findings)
        side = column(self._board, settings, self.counts, findings, self.guesses, spacing=8, grow=self._board)
        body = row(self.overlay, side, spacing=12)
        wide = picture.width > picture.height
        body.setStretch(0, 7 if wide else 4)
        body.setStretch(1, 5)
        foot = row(self.undo_button, self.whole_button, None, buttons)
        self.setLayout(column(label(_HOW, "faint", wrap=True), body, foot, spacing=10, margins=(12, 12), grow=body))
        self.resize(QSize(1280 if wide else 980, 900).boundedTo(self.screen().availableSize() * 0.9))

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.undo_button.clicked.connect(self._undo)
        self.whole_button.clicked.connect(lambda: self._read(None))
        self.overlay.area_dragged.connect(self._read)
        self.overlay.slot_clicked.connect(self._slot_clicked)
        self.overlay.ground_clicked.connect(self._ground_clicked)
        self.capacity.valueChanged.connect(lambda slots: self._correct(replace(self._boards[-1], capacity=slots)))
        self.mode.activated.connect(lambda at: self._correct(replace(self._boards[-1], mode=list(_MODES)[at])))
        self.add_button.setDefault(True)
        self.overlay.setFocus()

    def _set_up_counts(self) -> None:
        counts, line = self.counts, self.fontMetrics().height()
        counts.setAccessibleName("Colour counts")
        counts.setFlow(QListWidget.Flow.LeftToRight)
        counts.setWrapping(True)
        counts.setResizeMode(QListWidget.ResizeMode.Adjust)
        counts.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        counts.setGridSize(QSize(9 * line, line + 10))
        counts.setFixedHeight(5 * (line + 10) + 8)

    def show_reading(self, reading: SeenBoard | None) -> None:
        self.reading = False
        self._correct(reading)
        if reading is None:
            self._say(Tone.WARNING, _NO_BOARD.format(" in that area" if self._area else ""))

    def outcome(self) -> tuple[SortLevel, str]:
        hidden = self._boards[-1].counts()[HIDDEN]
        notes = "Read from a screenshot. The colours of its hidden units are guesses." if hidden else ""
        return self._boards[-1].level(self._palette), notes

    def _read(self, area: Area | None) -> None:
        self._area, self.reading = area, True
        self._show()
        self._say(Tone.QUIET, "Reading…")
        self.area_chosen.emit(area)

    def _slot_clicked(self, spot: Spot, place: QPoint) -> None:
        self._offer(slot_menu(self, self._boards[-1], spot, self._palette, self._correct), place)

    def _ground_clicked(self, point: QPointF, place: QPoint) -> None:
        self._offer(ground_menu(self, self._boards[-1], point, self._correct), place)

    def _offer(self, menu: QMenu, place: QPoint) -> None:
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(place)

    def _correct(self, board: SeenBoard | None) -> None:
        if board and [board] != self._boards[-1:]:
            self._boards.append(board)
        self._show()

    def _undo(self) -> None:
        self._boards.pop()
        self._show()

    def _show(self) -> None:
        board = self._boards[-1] if self._boards and not self.reading else None
        for control in (self.add_button, self.capacity, self.mode):
            control.setEnabled(board is not None)
        self.undo_button.setEnabled(board is not None and len(self._boards) > 1)
        self.whole_button.setEnabled(self._area is not None)
        self.overlay.show_board(board)
        self.counts.clear()
        self.guesses.clear()
        self._board.scene = None
        if board:
            with QSignalBlocker(self.capacity):
                self.capacity.setValue(board.capacity)
            self.mode.setCurrentText(_MODES[board.mode])
            self._describe(board, board.level(self._palette))
        self._board.update()

    def _describe(self, board: SeenBoard, level: SortLevel) -> None:
        palette, seen = self._palette, board.counts()
        problems = find_problems(level, palette)
        self._board.scene = Scene(level, palette, marked=tuple(spot for each in problems for spot in each.spots))
        for colour, (have, want) in tallies(level).items():
            amount = f"{seen[colour]} + {have - seen[colour]}?" if have > seen[colour] else f"{have}"
            text = f"{palette[colour].label} {amount}" + ("" if have == want else f", needs {want}")
            self.counts.addItem(item := QListWidgetItem(unit_icon(colour, palette), text))
            item.setData(Qt.ItemDataRole.ForegroundRole, None if have == want else QColor(current().bad))
        if hidden := seen[HIDDEN]:
            self.guesses.setText(
                f"The picture does not show the colours of {count(hidden, 'hidden unit')}. They are guesses, filled in "
                "from the counts that are missing, so the level may differ from the game's."
            )
        lines = [f"{sentence(problem.text)}." for problem in problems]
        doubts = [f"Check {count(board.doubts, 'doubtful unit')}, marked “!”."] if board.doubts else []
        whole = f"{count(len(level.tubes), 'tube')} and {count(len(level.counts()), 'colour')}, with no problems."
        tone = Tone.WARNING if lines or doubts else Tone.GOOD
        self._say(tone, " ".join([*(first_few(lines, "problem") or [whole]), *doubts]))

    def _say(self, tone: Tone, text: str) -> None:
        self._mark.show_mark({Tone.GOOD: "check-circle", Tone.WARNING: "alert"}.get(tone, "timer-sand"), tone)
        self.findings.setText(text)
