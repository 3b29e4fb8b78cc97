"""The level panel's fields: the selected level's name, labels and rules."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from ...core.editing import Field
from ..document import Document
from ..window import Window


class LevelFields(QObject):
    def __init__(self, window: Window, document: Document) -> None:
        super().__init__(window)
        self._canvas, self._settings, self._document = window.canvas, window.level_panel.settings, document
        self._typing = object()  # keys typed into one field make one undo step
        self._settings.field_edited.connect(self._edit_field)
        self._settings.described.connect(self._describe)
        self._settings.typing_ended.connect(self._end_typing)
        window.canvas.cursor_moved.connect(self._show)
        document.changed.connect(self._show)

    def _edit_field(self, field: Field[Any], value: Any) -> None:
        if level := self._document.level:
            spot = self._canvas.spot
            name = f"Change {field.knob.label.format(spot.column + 1).lower()}"
            self._document.change_level(name, level.with_puzzle(field.put(level.puzzle, spot, value)))

    def _describe(self, key: str, value: Any) -> None:
        if level := self._document.level:
            gesture = self._typing, level.id, key
            self._document.change_level(f"Change {key}", replace(level, **{key: value}), gesture)

    def _end_typing(self) -> None:
        self._typing = object()

    def _show(self) -> None:
        document = self._document
        self._settings.show_level(document.game.fields, document.level, self._canvas.spot, document.pack.palette)
