"""Shows how a file was read, and asks what it could not say."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QMarginsF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QProgressBar, QSizePolicy, QSpinBox, QWidget

from ...core.formats.importers.cancelling import cancellable
from ...core.formats.importers.importing import Imported
from ...core.game.editing import Knob, Severity
from ...core.game.interface import obstacle
from ...core.game.registry import game_of
from ...core.game.rules import PlayState
from ...core.pack.model import Pack
from ...core.runtime.errors import FileError
from ...core.runtime.words import first_few, numbered, sentence
from ..board.skin import Scene
from ..common.knobs import FormDialog, KnobEditor, ok_or_cancel
from ..common.number_boxes import WholeBox
from ..common.parts import ElidedLabel, Mark, Tone, column, label, row
from ..common.theme import current
from ..registry import SKINS

_SLOW = 150  # ms, after which a read shows that it is under way


class Reading(NamedTuple):
    """An import, and what the dialog says of all its levels. The numbers count from 1."""

    imported: Imported
    invalid: list[int]
    changed: list[int]  # by the latest answer


def reading_of(imported: Imported, last: Pack | None = None) -> Reading:
    """It goes through every level, so it belongs on the thread that reads."""
    if not imported.questions and last is None:
        return Reading(imported, [], [])
    game, invalid, changed = game_of(imported.pack), [], []
    for number, level in enumerate(cancellable(imported.pack.levels), 1):
        if obstacle(game, level.puzzle):
            invalid.append(number)
        if last and (number > len(last.levels) or level.puzzle != last.levels[number - 1].puzzle):
            changed.append(number)
    return Reading(imported, invalid, changed)


class _Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The level as it was read")
        self.setMinimumSize(460, 280)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._shown: tuple[str, Scene] | None = None

    def show_level(self, pack: Pack | None, index: int = 0) -> None:
        self._shown = None
        if pack and pack.levels:
            game, puzzle = game_of(pack), pack.levels[index].puzzle
            problem = obstacle(game, puzzle, pack.palette)
            self._shown = (
                pack.game,
                Scene(game.rules.as_painted(puzzle), pack.palette, marked=problem.spots if problem else ()),
            )
            self.setAccessibleDescription(game.wording.describe_position(self._shown[1].position))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(current().line))
            painter.setBrush(QColor(current().stage_bottom))
            painter.drawRoundedRect(QRectF(self.rect()) - QMarginsF(0.5, 0.5, 0.5, 0.5), 6, 6)
            if self._shown:
                SKINS[self._shown[0]].paint(painter, QRectF(self.rect()) - QMarginsF(12, 8, 12, 8), self._shown[1])
            else:
                painter.setPen(QColor(current().faint))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "It can't be read this way.")


class ImportDialog(FormDialog):
    answered = Signal(object, object)  # all the answers, and the last pack read; `show_result` must follow

    def __init__(self, parent: QWidget, name: str, first: Reading) -> None:
        super().__init__(parent, "Import levels")
        self.imported: Imported | None = first.imported
        self.reading = self._accepting = False
        self.editors: dict[str, KnobEditor] = {}
        self._last = first.imported.pack  # the latest reading that worked
        self._answers: dict[str, Any] = {}
        self.progress = QWidget()
        self.progress.setLayout(column(label("Reading again…", "faint"), QProgressBar(maximum=0), spacing=2))
        self.progress.hide()
        self._slow = QTimer(self, singleShot=True, interval=_SLOW)
        self._slow.timeout.connect(self.progress.show)
        self._board, self._mark, self._name, self._total = _Board(), Mark(18), ElidedLabel(), label(role="faint")
        self.problems, self._notices = label(wrap=True), label(role="faint", wrap=True)
        self.invalid = label(wrap=True)
        self.number = WholeBox(minimum=1, prefix="Level ")
        self.number.setAccessibleName("Level on show")
        self.number.setKeyboardTracking(False)
        self.number.valueChanged.connect(self._show_level)
        self._form = QFormLayout()
        self._form.setVerticalSpacing(10)
        buttons = ok_or_cancel(self, "Import")
        self.import_button = next(b for b in buttons.buttons() if b.text() == "Import")
        about = label(f"Some things are left open in {name[:80]}. Answer until the board looks right.", wrap=True)
        side = QWidget()
        side.setFixedWidth(310)
        side.setLayout(column(about, self._form, self.progress, self.invalid, self._notices, None, spacing=14))
        verdict = row(self._mark, self.problems, grow=self.problems)
        heading = row(self.number, self._total, self._name, spacing=12, grow=self._name)
        shown = column(heading, self._board, verdict, spacing=8)
        self.setLayout(column(row(shown, side, spacing=18), buttons, spacing=12, margins=(16, 14)))
        self.resize(900, 500)
        self._show(first)
        next(iter(self.editors.values()), self.import_button).setFocus()

    def accept(self) -> None:
        """During a read, it waits for the result."""
        if isinstance(typed := self.focusWidget(), QSpinBox):
            typed.interpretText()
        if self.reading:
            self._accepting = True
        elif self.imported:
            super().accept()

    def show_result(self, result: Reading | FileError | None) -> None:
        """Of reading with the latest answers. None if that failed unexpectedly."""
        self.reading = False
        self._slow.stop()
        self.progress.hide()
        if isinstance(result, Reading):
            self._show(result)
            if result.changed and self.number.value() not in result.changed:  # an answer's effect must be seen
                self.number.setValue(result.changed[0])
        else:
            self.imported, self._accepting = None, False
            self._board.show_level(None)
            self._tell(Tone.BAD, str(result or "It can't be read this way."))
        self.import_button.setEnabled(self.imported is not None)
        if self._accepting:
            super().accept()

    def _answer(self, key: str, value: Any) -> None:
        self._answers[key] = value
        self.reading, self._accepting = True, False
        self._slow.start()
        self.import_button.setEnabled(True)
        self.answered.emit(dict(self._answers), self._last)

    def _show(self, reading: Reading) -> None:
        imported, invalid = reading.imported, reading.invalid
        self.imported, self._last = imported, imported.pack
        knobs = {question.knob.key: question.knob for question in imported.questions}
        for key, knob in knobs.items():
            (self.editors.get(key) or self._add(knob)).show_value(knob.default)
        for key, editor in self.editors.items():
            self._form.setRowVisible(editor, key in knobs)
        pack = imported.pack
        self.number.setMaximum(max(1, len(pack.levels)))
        self.invalid.setText(f"{len(invalid):,} invalid: {numbered('level', invalid)}")
        self.invalid.setHidden(not invalid or len(pack.levels) < 2)
        self._total.setText(f"of {len(pack.levels):,}")
        for widget in (self.number, self._total):
            widget.setHidden(len(pack.levels) < 2)
        self._notices.setText(_lines(list(imported.notices), "notice"))
        self._show_level()

    def _add(self, knob: Knob) -> KnobEditor:
        editor = self.editors[knob.key] = KnobEditor(knob)
        editor.edited.connect(partial(self._answer, knob.key))
        self._form.addRow(knob.label, editor)
        return editor

    def _show_level(self) -> None:
        if self.imported is None or not self.imported.pack.levels:
            return
        pack = self.imported.pack
        game, level = game_of(pack), pack.levels[self.number.value() - 1]
        self._board.show_level(pack, self.number.value() - 1)
        self._name.setText(level.name)
        problems = game.rules.problems(level.puzzle, pack.palette)
        if problems:
            bad = any(problem.severity is not Severity.WARNING for problem in problems)
            texts = [sentence(pack.palette.naming(problem.text)) for problem in problems]
            self._tell(Tone.BAD if bad else Tone.WARNING, _lines(texts, "problem"))
        elif game.rules.play_state(start := game.rules.start(level.puzzle)) is PlayState.STUCK:
            self._tell(Tone.WARNING, sentence(f"{game.rules.why_stuck(start)} at the start"))
        else:
            self._tell(Tone.GOOD, f"{sentence(game.wording.summary(level.puzzle))}, and no problems")

    def _tell(self, tone: Tone, text: str) -> None:
        self._mark.show_mark("check-circle" if tone is Tone.GOOD else "alert", tone)
        self.problems.setText(text)


def _lines(texts: list[str], noun: str) -> str:
    return "\n".join(first_few(texts, noun))
