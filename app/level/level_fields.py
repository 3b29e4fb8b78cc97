"""The level panel's fields: the selected level's name, labels and rules."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...core.game.editing import Field, Spot
from ...core.pack.model import Level
from ...widgets.board.canvas import Canvas
from ...widgets.level.level_panel import LevelSettings
from ..play.play_mode import PlayMode
from ..shell.controller import Controller, Services
from ..shell.undo_notice import UndoNotice


class _FieldEdits(NamedTuple):
    """Changes of one field, with no other edit between them."""

    field: Field[Any]
    spot: Spot
    base: Level  # as the first of them found it
    result: Level
    gesture: object


class LevelFields(Controller):
    def __init__(self, services: Services, settings: LevelSettings, canvas: Canvas, play_mode: PlayMode) -> None:
        super().__init__(services)
        self._settings, self._canvas = settings, canvas
        self._typing = object()  # keys typed into one field make one undo step
        self._run: _FieldEdits | None = None
        self._notice = UndoNotice(services)
        settings.field_edited.connect(self._edit_field)
        settings.described.connect(self._describe)
        settings.typing_ended.connect(self._end_typing)
        canvas.cursor_moved.connect(self._show)
        self._document.changed.connect(self._show)
        play_mode.redraw.connect(lambda: settings.setEnabled(not play_mode.active and self._document.level is not None))

    def _edit_field(self, field: Field[Any], value: Any) -> None:
        """A run is one undo step, worked out from where it began, so stepping down and up again loses nothing."""
        level, spot, run = self._document.level, self._canvas.spot, self._run
        if level is None:
            return
        if field.cut:  # a size, which may push the cursor to another cell
            spot = Spot(0, 0)
        if not (run and (run.field, run.spot, run.result) == (field, spot, level) and self._document.modified):
            run = _FieldEdits(field, spot, level, level, object())
        result = run.base.with_puzzle(field.put(run.base.puzzle, spot, value))
        self._run = run._replace(result=result)
        name = field.knob.label.format(spot.column + 1).lower()
        self._document.change_level(f"Change {name}", result, run.gesture)
        if field.cut and (lost := field.cut(run.base.puzzle, result.puzzle)):
            self._notice.say(f"Setting the {name} to {value} cut off {lost}.")

    def _describe(self, key: str, value: Any) -> None:
        if level := self._document.level:
            gesture = self._typing, level.id, key
            self._document.change_level(f"Change {key}", replace(level, **{key: value}), gesture)

    def _end_typing(self) -> None:
        self._typing = object()

    def _show(self) -> None:
        fields, document = self._document.game.editing.fields, self._document
        self._settings.show_level(fields, document.level, self._canvas.spot, document.pack.palette)
