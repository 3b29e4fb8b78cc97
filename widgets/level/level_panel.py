"""The selected level's settings, verdict and problems."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from ...core.colour.palette import Palette
from ...core.game.editing import Field, Problem, Severity, Spot
from ...core.game.verdict import Status, Verdict
from ...core.pack.bulk_edit import labels_from, labels_text
from ...core.pack.model import Level
from ...core.runtime.words import sentence
from ..common.knobs import KnobEditor
from ..common.parts import Mark, Tone, button, clear, column, label, line_edit, row, set_tone, verdict_mark
from ..common.progress_row import ProgressRow
from ..common.theme import icon
from .clash_line import ClashLine
from .difficulty_card import DifficultyCard
from .fairness_row import FairnessRow
from .limit_row import LimitRow
from .players_card import PlayersCard
from .spares_dialog import SparesLine
from .warning_line import MarkingLine, WarningLine

_MOST_PROBLEMS = 200


class VerdictCard(QFrame):
    def __init__(self, repair: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Verdict")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._mark = Mark(26)
        self.headline = label(role="headline", wrap=True)
        font = self.headline.font()
        font.setPointSizeF(font.pointSizeF() * 1.2)
        self.headline.setFont(font)
        self.detail = label(role="faint", wrap=True)
        self.repair = button(repair, text=True)
        self.repair.hide()
        self.remedy = button(QAction(self), text=True)
        self.remedy.hide()
        words = column(row(self.headline, self.repair, self.remedy, grow=self.headline), self.detail, spacing=1)
        self.setLayout(row(self._mark, words, spacing=10, margins=(10, 7)))

    def offer(self, remedy: QAction | None) -> None:
        """The command that mends the level's first problem, if there is one."""
        if remedy and remedy is not (old := self.remedy.defaultAction()):
            self.remedy.removeAction(old)
            self.remedy.setDefaultAction(remedy)
        self.remedy.setVisible(remedy is not None)

    def show_verdict(self, verdict: Verdict | None, headline: str, detail: str) -> None:
        name, tone = verdict_mark(verdict)
        set_tone(self, tone)
        self._mark.show_mark(name, tone)
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.repair.setVisible(verdict is not None and verdict.status is Status.UNSOLVABLE)
        self.setAccessibleDescription(f"{headline}. {detail}")


class LevelSettings(QWidget):
    field_edited = Signal(object, object)  # the Field, and its new value
    described = Signal(str, object)  # "name" or "labels", and its new value, with every key typed
    typing_ended = Signal()

    def __init__(self, limits: QAction) -> None:
        super().__init__()
        self.limit = LimitRow(self, limits)
        self.name = line_edit("Level name", "Level name")
        self.labels = line_edit("Level labels", "Labels: easy, daily")
        self.name.textEdited.connect(lambda text: self.described.emit("name", text))
        self.labels.textEdited.connect(lambda: self.described.emit("labels", labels_from(self.labels.text())))
        self.name.editingFinished.connect(self.typing_ended)
        self.labels.editingFinished.connect(self.typing_ended)
        self.editors: dict[str, KnobEditor] = {}
        self._fields: Sequence[Field[Any]] = ()
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self.setLayout(column(row(self.name, self.labels), self._grid))
        self._set_fields(())

    def _set_fields(self, fields: Sequence[Field[Any]]) -> None:
        limit, limit_line = self.limit, (sum(not field.optional for field in fields) + 1) // 2
        for widget in limit.widgets:
            self._grid.removeWidget(widget)
        clear(self._grid)
        for widget, place, span in zip(limit.widgets, (0, 1, 2), (1, 1, 2), strict=True):
            self._grid.addWidget(widget, limit_line, place, 1, span)
        self._fields = fields
        self.editors = {field.knob.key: KnobEditor(field.knob) for field in fields}
        self._captions = {field.knob.key: label(role="faint") for field in fields}
        for index, field in enumerate(sorted(fields, key=lambda field: field.optional)):
            editor = self.editors[field.knob.key]
            editor.edited.connect(lambda value, field=field: self.field_edited.emit(field, value))
            line, side, span = (index + 1, 0, 2) if field.optional else (*divmod(index, 2), 1)  # those have long labels
            self._grid.addWidget(self._captions[field.knob.key], line, 2 * side, 1, span)
            self._grid.addWidget(editor, line, 2 * side + span, 1, span)
            self._grid.setColumnStretch(2 * side + 1, 1)

    def show_level(self, fields: Sequence[Field[Any]], level: Level | None, cursor: Spot, palette: Palette) -> None:
        if fields is not self._fields:
            self._set_fields(fields)
        name, labels = (level.name, level.labels) if level else ("", ())
        if self.name.text() != name:  # setting it anyway would move the caret
            self.name.setText(name)
            self.name.setCursorPosition(0)
        if labels_from(self.labels.text()) != labels:
            self.labels.setText(labels_text(labels))
            self.labels.setCursorPosition(0)
        for field in self._fields:
            value = field.get(level.puzzle, cursor) if level else None
            caption, editor = self._captions[field.knob.key], self.editors[field.knob.key]
            if value is None and field.optional and editor.isHidden():
                continue
            if field.optional:
                if value is None:
                    editor.clearFocus()  # or hiding would hand the keyboard to another field
                caption.setVisible(value is not None)
                editor.setVisible(value is not None)
            if field.knob.swatch and value is not None:
                editor.offer_colours(palette, value)
            caption.setText(field.knob.label.format(cursor.column + 1))
            editor.setEnabled(value is not None)
            editor.show_value(field.knob.default if value is None else value)


class ProblemList(QListWidget):
    chosen = Signal(object)  # the spots of a problem

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Problems")
        self.setWordWrap(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(56)
        self._problems: Sequence[Problem] = ()
        self.currentRowChanged.connect(self._choose)
        self.itemClicked.connect(lambda item: self._choose(self.row(item)))
        self.hide()

    def _choose(self, index: int) -> None:
        if 0 <= index < len(self._problems):
            self.chosen.emit(self._problems[index].spots)

    def show_problems(self, problems: Sequence[Problem]) -> None:
        if problems == self._problems:
            return
        self._problems = ()
        self.clear()
        self._problems = problems
        for problem in problems[:_MOST_PROBLEMS]:
            name, tone = ("alert", Tone.BAD) if problem.severity is Severity.INVALID else ("information", Tone.INFO)
            name, tone = ("alert", Tone.WARNING) if problem.serious and tone is Tone.INFO else (name, tone)
            self.addItem(QListWidgetItem(icon(name, tone.colour), sentence(problem.text)))
        if not problems:
            self.clearFocus()  # or hiding would hand the keyboard to a field, where a colour's digit does harm
        self.setVisible(bool(problems))


class LevelPanel(QWidget):
    def __init__(self, act: Mapping[str, QAction]) -> None:
        super().__init__()
        self.settings = LevelSettings(act["limits"])
        self.card = VerdictCard(act["repair"])
        self.progress = ProgressRow(act["cancel-validate"])
        self.stored = label(role="faint", wrap=True)
        self.problems = ProblemList()
        self.difficulty = DifficultyCard(act["easier"], act["harder"])
        self.fairness = FairnessRow()
        self.players = PlayersCard(act["suggest-limits"])
        validate, store = button(act["validate"], text=True), button(act["store"], text=True)
        self.spares = SparesLine(act["spares"])
        self.clash = ClashLine(act["separate-colours"])
        self.unheld = WarningLine("Game format check", "file-alert-outline")
        self.on_phone = MarkingLine("Safe area check", "cellphone"), MarkingLine("Tap size check", "gesture-tap")
        # A low window has to scroll, so warnings, buttons and headlines come before the details.
        warnings = self.unheld, self.clash, *self.on_phone, self.problems
        results = *warnings, self.difficulty, self.spares, self.fairness, self.players, self.difficulty.parts
        verdict = self.card, row(validate, store, self.stored, grow=self.stored), self.progress
        layout = column(self.settings, *verdict, *results, None, spacing=8, margins=(10, 2, 10, 8), grow=self.problems)
        self.setLayout(layout)
