"""Dialogs that edit levels: many at once, or one's notes."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFormLayout, QPlainTextEdit, QWidget

from ...core.game.editing import Field, Spot
from ...core.pack.bulk_edit import BulkEdit, labels_from
from ..common.knobs import FormDialog, KnobEditor, choice, ok_or_cancel, read_control
from ..common.parts import column, label, line_edit


class BulkDialog(FormDialog):
    def __init__(self, parent: QWidget, levels: str, fields: Sequence[Field[Any]], like: Any) -> None:
        """`like` is the puzzle whose settings are shown at first."""
        super().__init__(parent, f"Edit {levels}")
        self.name = line_edit("Name", "World 2-{i}")
        self.add_labels, self.remove_labels = line_edit("Add labels", "easy, daily"), line_edit("Remove labels", "")
        self.note = line_edit("Add a note", "")
        self.pinned = choice("Pin", ((None, "Leave as they are"), (True, "Pin"), (False, "Unpin")))
        form = QFormLayout()
        form.addRow("Name", self.name)
        fields_hint = "{n} is the level's number, {i} counts the rows from 1, and {name} is its old name."
        form.addRow("", label(fields_hint, "faint"))
        for editor in (self.add_labels, self.remove_labels, self.note, self.pinned):
            form.addRow(editor.accessibleName(), editor)
        self.settings: dict[str, tuple[Field[Any], QCheckBox, KnobEditor]] = {}
        for field in fields:
            tick, editor, value = QCheckBox(field.knob.label), KnobEditor(field.knob), field.get(like, Spot(0, 0))
            editor.show_value(field.knob.default if value is None else value)
            editor.edited.connect(lambda _, tick=tick: tick.setChecked(True))
            form.addRow(tick, editor)
            self.settings[field.knob.key] = field, tick, editor
        about = label("What is empty or unticked stays as it is. A changed board loses its stored solution.")
        self.setLayout(column(about, form, ok_or_cancel(self, "Apply"), spacing=14, margins=(16, 14)))

    def edit(self) -> BulkEdit:
        chosen = [(f, read_control(editor.control)) for f, tick, editor in self.settings.values() if tick.isChecked()]
        added, removed = labels_from(self.add_labels.text()), labels_from(self.remove_labels.text())
        return BulkEdit(self.name.text() or None, added, removed, self.note.text(), self.pinned.currentData(), chosen)


class NotesDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, notes: str) -> None:
        super().__init__(parent, title)
        self.text = QPlainTextEdit(notes, tabChangesFocus=True)
        self.text.setAccessibleName("Notes")
        self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self.accept)
        self.setLayout(column(self.text, ok_or_cancel(self, "Apply"), spacing=10, margins=(14, 12)))
        self.resize(460, 260)
