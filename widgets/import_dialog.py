"""Shows how a file was read, and asks what it could not say."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QSpinBox, QWidget

from ..core.editing import Knob, Severity
from ..core.errors import FileError
from ..core.formats.importing import Answers, Imported
from ..core.game import Standing, obstacle
from ..core.games import game_of
from ..core.pack import Pack
from ..core.words import first_few, numbered, sentence
from .knobs import FormDialog, KnobEditor, ok_or_cancel
from .parts import ElidedLabel, Mark, Tone, column, label, row
from .skin import Scene
from .skins import SKINS
from .theme import current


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
                Scene(game.as_painted(puzzle), pack.palette, marked=problem.spots if problem else ()),
            )
            self.setAccessibleDescription(game.describe_position(self._shown[1].position))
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
    def __init__(self, parent: QWidget, name: str, first: Imported, read: Callable[[Answers], Imported]) -> None:
        """`read` is called again whenever an answer changes."""
        super().__init__(parent)
        self.setWindowTitle("Import levels")
        self.imported: Imported | None = first
        self.editors: dict[str, KnobEditor] = {}
        self._last = first.pack  # the latest reading that worked
        self._read, self._answers = read, dict[str, Any]()
        self._board, self._mark, self._name, self._total = _Board(), Mark(18), ElidedLabel(), label(role="faint")
        self.problems, self._notices = label(wrap=True), label(role="faint", wrap=True)
        self.invalid = label(wrap=True)
        self.number = QSpinBox(minimum=1, prefix="Level ")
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
        side.setLayout(column(about, self._form, self.invalid, self._notices, None, spacing=14))
        verdict = row(self._mark, self.problems)
        verdict.setStretchFactor(self.problems, 1)
        heading = row(self.number, self._total, self._name, spacing=12)
        heading.setStretchFactor(self._name, 1)
        shown = column(heading, self._board, verdict, spacing=8)
        self.setLayout(column(row(shown, side, spacing=18), buttons, spacing=12, margins=(16, 14)))
        self.resize(900, 500)
        self._show(first)
        next(iter(self.editors.values()), self.import_button).setFocus()

    def accept(self) -> None:
        if isinstance(typed := self.focusWidget(), QSpinBox):
            typed.interpretText()
        if self.imported:
            super().accept()

    def _answer(self, key: str, value: Any) -> None:
        self._answers[key] = value
        try:
            self.imported = self._read(self._answers)
        except FileError as error:
            self.imported = None
            self._board.show_level(None)
            self._tell(Tone.BAD, str(error))
        else:
            self._show(self.imported)
            self._go_to_a_change(self.imported.pack)
        self.import_button.setEnabled(self.imported is not None)

    def _go_to_a_change(self, pack: Pack) -> None:
        """An answer may concern only some levels, and its effect must be seen."""
        old, self._last = self._last.levels, pack
        changed = [n + 1 for n, level in enumerate(pack.levels) if n >= len(old) or level.puzzle != old[n].puzzle]
        if changed and self.number.value() not in changed:
            self.number.setValue(changed[0])

    def _show(self, imported: Imported) -> None:
        knobs = {question.knob.key: question.knob for question in imported.questions}
        for key, knob in knobs.items():
            (self.editors.get(key) or self._add(knob)).show_value(knob.default)
        for key, editor in self.editors.items():
            self._form.setRowVisible(editor, key in knobs)
        pack, game = imported.pack, game_of(imported.pack)
        self.number.setMaximum(max(1, len(pack.levels)))
        invalid = [n for n, level in enumerate(pack.levels, 1) if obstacle(game, level.puzzle)]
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
        problems = game.problems(level.puzzle, pack.palette)
        if problems:
            bad = any(problem.severity is not Severity.WARNING for problem in problems)
            texts = [sentence(pack.palette.naming(problem.text)) for problem in problems]
            self._tell(Tone.BAD if bad else Tone.WARNING, _lines(texts, "problem"))
        elif game.standing(start := game.start(level.puzzle)) is Standing.STUCK:
            self._tell(Tone.WARNING, sentence(f"{game.why_stuck(start)} at the start"))
        else:
            self._tell(Tone.GOOD, f"{sentence(game.summary(level.puzzle))}, and no problems")

    def _tell(self, tone: Tone, text: str) -> None:
        self._mark.show_mark("check-circle" if tone is Tone.GOOD else "alert", tone)
        self.problems.setText(text)


def _lines(texts: list[str], noun: str) -> str:
    return "\n".join(first_few(texts, noun))
