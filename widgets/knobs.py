"""Editors for knobs, alone and as a form."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from ..core.editing import Knob
from .parts import column, label, row

_INT_LIMIT = 2**31 - 1


class _Spin(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not change a value that happens to pass under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class KnobEditor(QWidget):
    edited = Signal(object)  # only for the user's own changes, and only once a typed number is complete

    def __init__(self, knob: Knob) -> None:
        super().__init__()
        self._knob = knob
        self.control = self._make_control(knob)
        self.control.setAccessibleName(knob.label.replace(" {}", ""))
        self.control.setToolTip(knob.hint)
        self.control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.control.setMinimumWidth(60)
        self.setFocusProxy(self.control)
        self.setLayout(row(self.control))
        self.show_value(knob.default)

    def _make_control(self, knob: Knob) -> QComboBox | QCheckBox | QSpinBox | QDoubleSpinBox:
        if knob.choices:
            choice = QComboBox()
            for value, text in knob.choices:
                choice.addItem(text, value)
            choice.currentIndexChanged.connect(self._announce)
            return choice
        if isinstance(knob.default, bool):
            tick = QCheckBox()
            tick.toggled.connect(self._announce)
            return tick
        spin = QDoubleSpinBox() if isinstance(knob.default, float) else _Spin()
        spin.setRange(int(knob.low), int(knob.high))
        spin.setGroupSeparatorShown(knob.high >= 1_000_000 and knob.low >= 0)
        spin.setKeyboardTracking(False)  # typing a capacity of 12 must not trim the tubes to 1 on the way
        spin.valueChanged.connect(self._announce)
        return spin

    def _announce(self) -> None:
        self.edited.emit(self.value())

    def value(self) -> Any:
        if isinstance(self.control, QComboBox):
            return self.control.currentData()
        return self.control.isChecked() if isinstance(self.control, QCheckBox) else self.control.value()

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self.control):
            if isinstance(self.control, QComboBox):
                self.control.setCurrentIndex(self.control.findData(value))
            elif isinstance(self.control, QCheckBox):
                self.control.setChecked(value)
            elif value != self.control.value():
                # A file's value may be out of range. Show it as it is, so that any legal one is a change.
                value = max(-_INT_LIMIT, min(value, _INT_LIMIT))
                self.control.setRange(int(min(self._knob.low, value)), int(max(self._knob.high, value)))
                self.control.setValue(value)


def ok_or_cancel(dialog: QDialog, verb: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox()
    buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
    buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class KnobDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        about: str,
        verb: str,
        knobs: Sequence[Knob],
        values: Mapping[str, Any],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(340)
        self.editors = {knob.key: KnobEditor(knob) for knob in knobs}
        form = QFormLayout()
        for knob in knobs:
            self.editors[knob.key].show_value(values.get(knob.key, knob.default))
            form.addRow(knob.label, self.editors[knob.key])
        parts = label(about, "faint", wrap=True), form, ok_or_cancel(self, verb)
        self.setLayout(column(*parts, spacing=12, margins=(16, 14)))

    def values(self) -> dict[str, Any]:
        return {key: editor.value() for key, editor in self.editors.items()}
