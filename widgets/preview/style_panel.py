"""Every setting of the look on show, as a form."""

import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QLabel, QToolButton, QWidget

from ...core.game.editing import Knob
from ...core.pack.style import KnobGroup, Style
from ..common.knobs import KnobEditor
from ..common.parts import button, column, label, line_edit, row, scrolling
from ..common.pickers import AssetPicker, ColourPicker
from ..common.theme import icon
from .theme_picker import ThemePicker

Editor = KnobEditor | ColourPicker | AssetPicker

_RUN = 0.8  # seconds: changes of a number this close together are one gesture


class Line(NamedTuple):
    knob: Knob
    title: QLabel  # its group's
    name: QLabel
    editor: Editor
    reset: QToolButton


def _editor(knob: Knob) -> Editor:
    if knob.file:
        return AssetPicker(knob.label, knob.file)
    return ColourPicker(knob.label) if knob.is_colour else KnobEditor(knob)


class StylePanel(QWidget):
    edited = Signal(object, object, object)  # a knob, its value, and the gesture that this is part of, if any

    def __init__(self, reset_all: QAction, themes: Sequence[QAction]) -> None:
        super().__init__()
        self.lines: dict[str, Line] = {}
        self.search = line_edit("Find a setting", "Find a setting")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._filter)
        self._scroller = scrolling()
        self.themes = ThemePicker(themes)
        finding = row(self.search, button(reset_all), margins=(10, 2))
        self.setLayout(column(self.themes, finding, self._scroller, spacing=0))
        self._style: Style = {}
        self._groups: Sequence[KnobGroup] = ()
        self._run, self._edited_at = object(), 0.0

    def show_style(self, groups: Sequence[KnobGroup], style: Style) -> None:
        if groups != self._groups:
            self._build(groups)
        self._style = style
        for key, line in self.lines.items():
            line.editor.show_value(style[key])
        self._filter()

    def _filter(self) -> None:
        words, titles = self.search.text().lower().split(), {line.title: False for line in self.lines.values()}
        for knob, title, name, editor, reset in self.lines.values():
            found = all(word in f"{title.text()} {knob.label} {knob.key}".lower() for word in words)
            titles[title] |= found
            name.setVisible(found)
            editor.setVisible(found)
            reset.setVisible(found and self._style[knob.key] != knob.default and not knob.file)
        for title, found in titles.items():
            title.setVisible(found)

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
        page.setLayout(column(grid, None, margins=(10, 2)))
        for group in groups:
            title = label(group.title, "headline")
            title.setContentsMargins(0, 8, 0, 2)
            grid.addWidget(title, grid.rowCount(), 0, 1, 3)
            for knob in group.knobs:
                self._add_line(grid, title, knob)
        place = self._scroller.verticalScrollBar().value()
        self._scroller.setWidget(page)
        self._scroller.verticalScrollBar().setValue(place)

    def _add_line(self, grid: QGridLayout, title: QLabel, knob: Knob) -> None:
        place, name, editor = grid.rowCount(), label(knob.label), _editor(knob)
        span = f"From {knob.low:g} to {knob.high:g}. " if knob.high else ""
        name.setToolTip(f"{knob.hint}\n{span}In the file: {knob.key}".strip())
        editor.edited.connect(partial(self._announce, knob, editor))
        restore = QAction(icon("restore"), f"Back to {knob.default}", editor)
        restore.triggered.connect(lambda: self.edited.emit(knob, knob.default, None))
        self.lines[knob.key] = line = Line(knob, title, name, editor, button(restore))
        grid.addWidget(name, place, 0)
        grid.addWidget(editor, place, 1, 1, 2 if knob.file else 1)
        grid.addWidget(line.reset, place, 2)
        name.setMinimumHeight(line.reset.sizeHint().height())
