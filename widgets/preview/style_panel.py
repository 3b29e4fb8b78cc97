"""Every setting of the look on show, as a form."""

import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QScrollArea, QToolButton, QWidget

from ...core.editing import Knob
from ...core.style import KnobGroup, Style
from ..knobs import KnobEditor
from ..parts import button, column, label
from ..pickers import AssetPicker, ColourPicker
from ..theme import icon

Editor = KnobEditor | ColourPicker | AssetPicker

_RUN = 0.8  # seconds: changes of a number this close together are one gesture


class Line(NamedTuple):
    knob: Knob
    editor: Editor
    reset: QToolButton


def _editor(knob: Knob) -> Editor:
    if knob.file:
        return AssetPicker(knob.label, knob.file)
    return ColourPicker(knob.label) if knob.is_colour else KnobEditor(knob)


class StylePanel(QScrollArea):
    edited = Signal(object, object, object)  # a knob, its value, and the gesture that this is part of, if any

    def __init__(self, reset_all: QAction) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines: dict[str, Line] = {}
        self._reset_all = reset_all
        self._groups: Sequence[KnobGroup] = ()
        self._run, self._edited_at = object(), 0.0

    def show_style(self, groups: Sequence[KnobGroup], style: Style) -> None:
        if groups != self._groups:
            self._build(groups)
        for knob, editor, reset in self.lines.values():
            editor.show_value(style[knob.key])
            reset.setVisible(style[knob.key] != knob.default and not knob.file)

    def _announce(self, knob: Knob, editor: Editor, value: object) -> None:
        if time.monotonic() - self._edited_at > _RUN:
            self._run = object()
        self._edited_at = time.monotonic()
        stepped = (self._run, knob.key) if knob.high else None
        self.edited.emit(knob, value, editor.gesture if isinstance(editor, ColourPicker) else stepped)

    def _build(self, groups: Sequence[KnobGroup]) -> None:
        self._groups, self.lines = groups, {}
        grid, page = QGridLayout(), QWidget()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(2, 30)
        about = label("Saved with the pack. These are the settings of the look on show.", "faint", wrap=True)
        page.setLayout(column(about, grid, button(self._reset_all, text=True), None, margins=(10, 6)))
        for group in groups:
            title = label(group.title, "headline")
            title.setContentsMargins(0, 8, 0, 2)
            grid.addWidget(title, grid.rowCount(), 0, 1, 3)
            for knob in group.knobs:
                self._add_line(grid, knob)
        self.setWidget(page)

    def _add_line(self, grid: QGridLayout, knob: Knob) -> None:
        place, name, editor = grid.rowCount(), label(knob.label), _editor(knob)
        name.setToolTip(f"{knob.hint}\nIn the file: {knob.key}".strip())
        editor.edited.connect(partial(self._announce, knob, editor))
        restore = QAction(icon("restore"), f"Back to {knob.default}", editor)
        restore.triggered.connect(lambda: self.edited.emit(knob, knob.default, None))
        self.lines[knob.key] = line = Line(knob, editor, button(restore))
        grid.addWidget(name, place, 0)
        grid.addWidget(editor, place, 1, 1, 2 if knob.file else 1)
        grid.addWidget(line.reset, place, 2)
        grid.setRowMinimumHeight(place, line.reset.sizeHint().height())
