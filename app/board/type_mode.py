"""The Type tool: entering a board at one key a cell."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Signal

from ...core.game.editing import COLOUR_KEYS, Spot, Typed, Typing
from ...core.pack.model import Level
from ...widgets.board.canvas import Canvas
from ...widgets.board.palette_panel import PalettePanel
from ...widgets.board.type_input import TypeInput
from ..shell.actions import rename
from ..shell.controller import Controller, Services

TYPE = "type"  # the tool's key


class _Key(NamedTuple):
    """What Backspace goes back to."""

    level: Level
    caret: Spot
    gesture: object
    character: str


class TypeMode(Controller):
    redraw = Signal()
    left = Signal()  # another level is on show, which stray keys must not overwrite

    def __init__(self, services: Services, canvas: Canvas, palette: PalettePanel) -> None:
        super().__init__(services)
        self._canvas, self._palette = canvas, palette
        self.caret = Spot(0, 0)
        self._level: Level | None = None  # as the last key left it. None while another tool is in hand
        self._keys: list[_Key] = []
        self._carets: dict[Any, Spot] = {}  # by puzzle, for Undo and Redo
        self._run = object()  # keys with nothing else between them
        self._input = TypeInput(canvas)
        self._input.typed.connect(self._type)
        self._input.taken_back.connect(self._take_back)
        self._input.arrow.connect(self._on_arrow)
        act = self._act
        act.add(
            "type-level", "&Type a new level", self._begin, "keyboard-outline", "Ctrl+Shift+Y", short="Type a level"
        )
        self._reverse = act.add("type-reversed", "", self._turn, "sort-ascending", checkable=True)
        self._reverse.setChecked(self._preferences.get("type-reversed", False))
        self._document.game_replaced.connect(self._adopt_game)
        self._document.changed.connect(self._follow)

    @property
    def active(self) -> bool:
        return self._level is not None

    @property
    def advice(self) -> str:
        return f"{self._part.hint} Backspace takes back. Esc leaves."

    @property
    def _part(self) -> Typing[Any]:
        assert self._document.game.editing.typing
        return self._document.game.editing.typing

    def _adopt_game(self) -> None:
        typing = self._document.game.editing.typing
        for action in self._act.some("type-level type-reversed"):
            action.setVisible(typing is not None)
        if typing:
            self._input.characters = {*COLOUR_KEYS, *typing.keys}
            rename(self._reverse, typing.reverse_label)
            self._reverse.setToolTip(typing.reverse_hint)

    def _begin(self) -> None:
        """A board that nobody has touched yet serves as the new one."""
        document, editing, level = self._document, self._document.game.editing, self._document.level
        self._act["edit"].trigger()
        fresh, name = self._part.fresh(editing.blank(level and level.puzzle)), "Type a new level"
        if level and level.puzzle in (fresh, editing.blank()):
            document.change_level(name, level.with_puzzle(fresh))
        else:
            level = Level(next(document.pack.new_ids()), fresh)
            document.change(name, document.pack.inserting(document.row + 1, [level]), [level.id])
        self._act.group("tools")[TYPE].trigger()

    def start(self) -> None:
        self._act["first-step"].trigger()  # in case the solution is on show
        self._level = self._document.level
        self._palette.show_keys(self.active)
        self._canvas.setFocus()
        self.move_to(self._canvas.spot)

    def stop(self) -> None:
        self._level, self._keys, self._carets = None, [], {}
        self._palette.show_keys(False)

    def move_to(self, spot: Spot, *, exact: bool = False) -> None:
        if self._level:
            state = Typed(self._level.puzzle, spot, self._reverse.isChecked())
            self._keys, self._run = [], object()
            self._place(spot if exact else self._part.enter(state).caret)

    def _place(self, caret: Spot) -> None:
        self.caret = caret
        self._canvas.move_cursor(caret)
        self.redraw.emit()

    def _on_arrow(self, right: int, up: int) -> None:
        if not (right < 0 and self.caret.column > self._canvas.spot.column):  # which stays on the board
            self._canvas.move_cursor(self._canvas.spot, right, up)
        self.move_to(self._canvas.spot, exact=bool(up))

    def _turn(self) -> None:
        self._preferences.set("type-reversed", self._reverse.isChecked())
        self._carets = {}
        self.move_to(self.caret)

    def _type(self, character: str) -> None:
        stroke = self._part.keys.get(character) or (lambda state: self._part.put(state, COLOUR_KEYS.index(character)))
        if not (level := self._level):
            return
        if character.isspace() and self._column_just_filled:  # people type a space between tubes, full or not
            self._keys.append(_Key(level, self.caret, self._keys[-1].gesture, character))
            return
        after = self._after(level, stroke)
        stays = after.caret == self.caret and self._keys  # and so it belongs with the key before
        key = _Key(level, self.caret, self._keys[-1].gesture if stays else (self._run, self.caret.column), character)
        if (after.puzzle, after.caret) != (level.puzzle, self.caret):
            self._keys.append(key)
            self._change(level.with_puzzle(after.puzzle), after.caret, key.gesture)

    @property
    def _column_just_filled(self) -> bool:
        last = next((key for key in reversed(self._keys) if key.caret != self.caret or key.character.isspace()), None)
        return last is not None and not last.character.isspace() and last.caret.column != self.caret.column

    def _take_back(self) -> None:
        if self._keys:
            key = self._keys.pop()
            self._change(key.level, key.caret, key.gesture)
        elif level := self._level:
            after = self._after(level, self._part.back)
            self._change(level.with_puzzle(after.puzzle), after.caret, (self._run, after.caret.column))

    def _after(self, level: Level, stroke: Callable[[Typed[Any]], Typed[Any]]) -> Typed[Any]:
        self._carets[level.puzzle] = self.caret
        return stroke(Typed(level.puzzle, self.caret, self._reverse.isChecked()))

    def _change(self, level: Level, caret: Spot, gesture: object) -> None:
        self._level, self.caret = level, caret
        self._carets[level.puzzle] = caret
        self._document.change_level("Typing", level, gesture)
        self._place(caret)

    def _follow(self) -> None:
        """After any other edit, Backspace must not bring an old board back."""
        level, last = self._document.level, self._level
        if last is None or level == last:
            return
        if level is None or level.id != last.id:
            self.left.emit()
            return
        self._level = level
        known = self.caret if level.puzzle == last.puzzle else self._carets.get(level.puzzle)
        self.move_to(known or self.caret, exact=known is not None)
