"""A form whose knobs come and go as a file is read again."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from ...core.game.editing import Knob
from ..common.knobs import KnobEditor


class KnobForm(QWidget):
    edited = Signal(str, object)  # a knob's key, and its value

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, KnobEditor] = {}
        self._knobs: dict[str, Knob] = {}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(8)

    def show_knobs(self, knobs: Sequence[Knob]) -> None:
        """Each at its default. An editor is kept while it fits, so that it keeps the keyboard."""
        for knob in knobs:
            known = self._knobs.get(knob.key)
            if known is None or (known.label, known.choices) != (knob.label, knob.choices):
                self._put(knob)
            self.editors[knob.key].show_value(knob.default)
        wanted = {knob.key for knob in knobs}
        for key, editor in self.editors.items():
            self._form.setRowVisible(editor, key in wanted)

    def _put(self, knob: Knob) -> None:
        editor, old = KnobEditor(knob), self.editors.get(knob.key)
        editor.edited.connect(partial(self.edited.emit, knob.key))
        if isinstance(editor.control, QComboBox):  # a path may be wider than the box
            editor.control.view().setMinimumWidth(min(640, editor.control.view().sizeHintForColumn(0) + 32))
        place, focused = (list(self.editors).index(knob.key), old.control.hasFocus()) if old else (-1, False)
        if old:
            self._form.removeRow(old)
        self._form.insertRow(place, knob.label, editor)
        self.editors[knob.key], self._knobs[knob.key] = editor, knob
        if focused:
            editor.setFocus()
