"""Editing on the board: tools, gestures and the game's own commands."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup

from ...core.game.editing import Command, Spot, Tool
from ...core.game.interface import AnyGame
from ...core.pack.model import Level
from ...widgets.board.skin import MENU, Hit, Scene
from ..document import Document
from ..shell.actions import Spec, make_action
from ..window.main_window import Window
from .board_menu import BoardMenu
from .brush import Brush

_KEYS = "Keys: {}arrows move, Enter applies, Backspace removes."


@dataclass(eq=False)
class _Gesture:
    tool: Tool[Any]
    base: Level  # the level as the gesture found it
    path: list[Spot]
    result: Level  # what the document holds so far
    held_down: bool = True
    by_handle: bool = False
    visited: set[Spot] = field(default_factory=set)


class PaintMode(QObject):
    redraw = Signal()

    def __init__(self, window: Window, document: Document, brush: Brush) -> None:
        super().__init__(window)
        self._window, self._document, self._brush = window, document, brush
        self._game: AnyGame | None = None
        self._gesture: _Gesture | None = None
        self._hover: Hit | None = None
        self._marked: tuple[Any, tuple[Spot, ...]] = None, ()  # the puzzle, and the spots marked on it
        self._tools = QActionGroup(self)
        self.menu = BoardMenu(window, document, self._run)
        self._adopt_game()
        document.replaced.connect(self._adopt_game)
        document.leaving.connect(lambda: self.hover(None))
        document.changed.connect(self._drop_stale_gesture)
        brush.picked.connect(self._on_brush)

    def _adopt_game(self) -> None:
        game = self._document.game
        if game is self._game:
            return
        self._game, self.tool = game, game.editing.tools[0]
        tools, commands = {}, {}
        for tool in game.editing.tools:
            spec = Spec(f"{tool.label} tool", tool.icon, (tool.shortcut,), checkable=True, short=tool.label)
            tools[tool.key] = action = make_action(self._tools, spec)
            action.setActionGroup(self._tools)
            action.triggered.connect(partial(self._choose, tool))
        for command in game.editing.commands:
            commands[command.key] = action = make_action(self, Spec(command.label, command.icon, (command.shortcut,)))
            action.triggered.connect(lambda _=False, command=command: self._run(command, self._window.canvas.spot))
        tools[self.tool.key].setChecked(True)
        self._window.offer("tools", tools)
        self._window.offer("commands", commands)
        buttons = self.menu.adopt(game.editing.menu) + [
            commands[command.key] for command in game.editing.commands if command.button
        ]
        self._window.palette_panel.set_tools(
            list(tools.values()), buttons, worded=not (game.colours or game.editing.materials)
        )

    def _choose(self, tool: Tool[Any], _checked: bool = True) -> None:
        self.tool, self._gesture = tool, None
        self._window.offered[tool.key].setChecked(True)
        self.redraw.emit()

    def _on_brush(self) -> None:
        """Picking a colour means painting with it."""
        self._choose(self.tool if self.tool.uses_brush else self._document.game.editing.tools[0])

    def _run(self, command: Command[Any], spot: Spot) -> None:
        self._window.finish_typing()
        if level := self._document.level:
            puzzle, cursor = command.apply(level.puzzle, spot)
            self._document.change_level(command.label, level.with_puzzle(puzzle))
            self._window.canvas.move_cursor(cursor)

    def _drop_stale_gesture(self) -> None:
        """Undo, or another level, ends a gesture: carrying on would bring its old board back."""
        if self._gesture and self._gesture.result != self._document.level:
            self._gesture = None

    def mark(self, spots: tuple[Spot, ...]) -> None:
        if level := self._document.level:
            self._marked = level.puzzle, spots
            self.redraw.emit()

    # The board's mode

    @property
    def advice(self) -> str:
        waiting = self._gesture and not self._gesture.held_down
        game = self._document.game
        keys = _KEYS.format(
            "digits pick a colour, " if game.colours else "digits pick a material, " * bool(game.editing.materials)
        )
        return "Now click the second place. Esc cancels." if waiting else f"{self.tool.hint}  {keys}"

    def scene(self, level: Level) -> Scene:
        game, gesture, hover = self._document.game, self._gesture, self._hover
        marked = self._marked[1] if self._marked[0] is level.puzzle else ()
        scene = Scene(game.rules.as_painted(level.puzzle), self._document.pack.palette, editing=True, marked=marked)
        if gesture and gesture.tool.pair and not (gesture.by_handle and len(set(gesture.path)) == 1):
            preview = gesture.tool.apply(level.puzzle, gesture.path, self._brush.colour)
            return replace(
                scene,
                position=game.rules.as_painted(preview),
                pair=(gesture.tool.key, gesture.path[0], gesture.path[-1]),
            )
        tool = self.tool
        if (
            not gesture
            and hover
            and not (hover.command or hover.tool)
            and (tool.uses_brush or tool.stamp or tool.ghosted)
        ):
            return replace(
                scene, ghost=game.rules.as_painted(tool.apply(level.puzzle, [hover.spot], self._brush.colour))
            )
        return scene

    def press(self, hit: Hit | None, secondary: bool) -> None:
        game, level, waiting = self._document.game, self._document.level, self._gesture
        self._gesture, self._marked = None, (None, ())
        if hit is None or level is None or (secondary and waiting):
            pass
        elif hit.command == MENU or (secondary and (hit.command or hit.tool)):
            self.menu.open(hit)
        elif waiting:
            self._commit(replace(waiting, path=[waiting.path[0], hit.spot]))
        elif hit.command:
            self._run(next(command for command in game.editing.commands if command.key == hit.command), hit.spot)
        else:
            usual = game.editing.secondary_tool if secondary else self.tool
            tool = next((tool for tool in game.editing.tools if tool.key == hit.tool), usual)
            self._gesture = _Gesture(tool, level, [hit.spot] * tool.pair, level, by_handle=tool is not usual)
            self.drag([hit])
        self.redraw.emit()

    def drag(self, hits: list[Hit]) -> None:
        gesture = self._gesture
        if gesture is None or not gesture.held_down:
            return
        if gesture.tool.pair:
            gesture.path[1:] = [hit.spot for hit in hits[-1:]] or gesture.path[1:]
            self.redraw.emit()
            return
        length = len(gesture.path)
        for spot in (hit.spot for hit in hits if not (hit.command or hit.tool)):
            if gesture.path[-1:] != [spot] and (gesture.tool.retraces or spot not in gesture.visited):
                gesture.path.append(spot)
                gesture.visited.add(spot)
        if len(gesture.path) > length:
            self._commit(gesture)

    def release(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.tool.pair:
            if gesture.path[0] != gesture.path[-1] or gesture.tool.stamp:
                self._commit(gesture)
            elif not gesture.by_handle:  # a click, so wait for a second one
                self._gesture = replace(gesture, held_down=False)
        self.redraw.emit()

    def hover(self, hit: Hit | None) -> None:
        self._hover = hit
        if self._gesture and not self._gesture.held_down:
            self._gesture.path[1:] = [hit.spot] if hit else []
        self.redraw.emit()

    def escape(self) -> None:
        self._gesture, self._marked = None, (None, ())
        self.redraw.emit()

    def digit(self, digit: int) -> None:
        self._brush.type_digit(digit)

    def _commit(self, gesture: _Gesture) -> None:
        puzzle = gesture.tool.apply(gesture.base.puzzle, gesture.path, self._brush.colour)
        gesture.result = gesture.base.with_puzzle(puzzle)
        self._document.change_level(gesture.tool.label, gesture.result, gesture)
        self._window.canvas.move_cursor(gesture.path[-1])
