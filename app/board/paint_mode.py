"""Editing on the board: tools, gestures and the game's own commands."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup

from ...core.game.editing import Command, Spot, Tool
from ...core.game.registry import style_of
from ...core.pack.model import Level
from ...widgets.board.canvas import Canvas
from ...widgets.board.skin import ARRANGE, MENU, Hit, Scene
from ..shell.actions import make_action
from ..shell.controller import Controller, Services
from .board_menu import BoardMenu
from .brush import Brush
from .type_mode import TYPE, TypeMode


@dataclass(eq=False)
class _Gesture:
    tool: Tool[Any]
    base: Level  # the level as the gesture found it
    path: list[Spot]
    result: Level  # what the document holds so far
    held_down: bool = True
    by_handle: bool = False
    visited: set[Spot] = field(default_factory=set)


class PaintMode(Controller):
    redraw = Signal()
    tool_chosen = Signal()

    def __init__(self, services: Services, canvas: Canvas, brush: Brush) -> None:
        super().__init__(services)
        document, self.canvas, self.brush = self._document, canvas, brush
        self.tool = document.game.editing.tools[0]
        self._gesture: _Gesture | None = None
        self._hover: Hit | None = None
        self._marked: tuple[Any, tuple[Spot, ...]] = None, ()  # the puzzle, and the spots marked on it
        self._tools = QActionGroup(self)
        self.menu = BoardMenu(services, canvas, self._run)
        self.typing = TypeMode(services, canvas, brush.panel)
        self.typing.redraw.connect(self.redraw)
        self.typing.left.connect(self._leave_typing)
        canvas.dragged.connect(self.drag)
        canvas.released.connect(self.release)
        canvas.hovered.connect(self.hover)
        document.game_replaced.connect(self._adopt_game)
        document.leaving.connect(lambda: self.hover(None))
        document.changed.connect(self._drop_stale_gesture)
        brush.picked.connect(self._on_brush)

    def _adopt_game(self) -> None:
        game = self._document.game
        self.tool = game.editing.tools[0]
        tools, commands = {}, {}

        def add(key: str, label: str, choose: Callable[[], None], icon: str, keys: str, short: str = "") -> None:
            text, short = f"{label} tool", short or label
            tools[key] = make_action(self._tools, text, choose, icon, keys, checkable=True, short=short)

        for tool in game.editing.tools:
            add(tool.key, tool.label, partial(self._choose, tool), tool.icon, tool.shortcut, tool.short)
            if game.editing.typing and tool is self.tool:
                add(TYPE, "Type", self._type, "keyboard-outline", "Y")
        if game.arranging:
            add(ARRANGE, "Arrange", self._change_tool, "view-grid-plus-outline", "A")
        for command in game.editing.commands:
            run, keys = partial(self._run, command), command.shortcut
            commands[command.key] = make_action(self, command.label, run, command.icon, keys, short=command.short)
        tools[self.tool.key].setChecked(True)
        self._act.set_group("tools", tools)
        self._act.set_group("commands", commands)
        buttons = self.menu.adopt(game.editing.menu)
        buttons += [commands[command.key] for command in game.editing.commands if command.button]
        self.brush.panel.set_tools(list(tools.values()), buttons)

    def _choose(self, tool: Tool[Any]) -> None:
        self.tool = tool
        self._act.group("tools")[tool.key].setChecked(True)
        self._change_tool()

    def _change_tool(self) -> None:
        self._gesture = None
        self.typing.stop()
        self.tool_chosen.emit()
        self.redraw.emit()

    def _type(self) -> None:
        self._change_tool()
        self.typing.start()

    def _leave_typing(self) -> None:
        if self.typing.active:
            self._choose(self.tool)

    @property
    def arranging(self) -> bool:
        """Whether the Arrange tool is in hand. It has a mode of its own."""
        action = self._act.group("tools").get(ARRANGE)
        return bool(self._document.game.arranging and action and action.isChecked())

    def _on_brush(self) -> None:
        """Picking a colour means painting with it."""
        self._choose(self.tool if self.tool.uses_brush else self._document.game.editing.tools[0])

    def _run(self, command: Command[Any], spot: Spot | None = None) -> None:
        """At the cursor, unless a spot is given."""
        self._events.finish_typing.emit()
        if level := self._document.level:
            spot = spot or self.canvas.spot
            puzzle, cursor = command.apply(self._basis(level, lambda old: command.apply(old, spot)[0]), spot)
            self._document.change_level(command.label, level.with_puzzle(puzzle))
            self.canvas.move_cursor(cursor)
            self.typing.move_to(self.canvas.spot)

    def _basis(self, level: Level, edit: Callable[[Any], Any]) -> Any:
        """The puzzle to edit. An edit that stores a layout must store the one on show, which the style may decide."""
        arranging, pack = self._document.game.arranging, self._document.pack
        if arranging is None or not pack.preview:
            return level.puzzle
        style, edited = style_of(pack), edit(level.puzzle)
        return arranging.laid_out(level.puzzle, style) if arranging.laid_out(edited, style) is edited else level.puzzle

    def _drop_stale_gesture(self) -> None:
        """Undo, or another level, ends a gesture: carrying on would bring its old board back."""
        if self._gesture and self._gesture.result != self._document.level:
            self._gesture = None

    def mark(self, spots: tuple[Spot, ...]) -> None:
        if level := self._document.level:
            self._marked = level.puzzle, spots
            self.redraw.emit()

    def marked_on(self, level: Level) -> tuple[Spot, ...]:
        return self._marked[1] if self._marked[0] is level.puzzle else ()

    # The board's mode

    @property
    def advice(self) -> str:
        if self.typing.active:
            return self.typing.advice
        if self._gesture and not self._gesture.held_down:
            return "Now click the second place. Esc cancels."
        game, digits = self._document.game, ""
        if game.colours or game.editing.materials:
            digits = f"digits pick a {'colour' if game.colours else 'material'}, "
        return f"{self.tool.hint}  Keys: {digits}arrows move, Enter applies, Backspace removes."

    def scene(self, level: Level) -> Scene:
        game, gesture, hover = self._document.game, self._gesture, self._hover
        marked = self.marked_on(level)
        scene = Scene(game.rules.as_painted(level.puzzle), self._document.pack.palette, editing=True, marked=marked)
        if gesture and gesture.tool.pair and not (gesture.by_handle and len(set(gesture.path)) == 1):
            preview = gesture.tool.apply(level.puzzle, gesture.path, self.brush.colour)
            pair = gesture.tool.key, gesture.path[0], gesture.path[-1]
            return replace(scene, position=game.rules.as_painted(preview), pair=pair)
        if self.typing.active:
            return replace(scene, caret=self.typing.caret)
        tool = self.tool
        on_a_cell = hover and not (gesture or hover.command or hover.tool)
        if hover and on_a_cell and (tool.uses_brush or tool.stamp or tool.ghosted):
            ghost = tool.apply(level.puzzle, [hover.spot], self.brush.colour)
            return replace(scene, ghost=game.rules.as_painted(ghost))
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
        elif self.typing.active and not (secondary or hit.tool):
            self.typing.move_to(hit.spot)
        else:
            usual = game.editing.secondary_tool if secondary else self.tool
            tool = next((tool for tool in game.editing.tools if tool.key == hit.tool), usual)
            self._gesture = _Gesture(tool, level, [hit.spot] if tool.pair else [], level, by_handle=tool is not usual)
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
        self._leave_typing()
        self._gesture, self._marked = None, (None, ())
        self.redraw.emit()

    def _commit(self, gesture: _Gesture) -> None:
        def stroke(puzzle: Any) -> Any:
            return gesture.tool.apply(puzzle, gesture.path, self.brush.colour)

        gesture.result = gesture.base.with_puzzle(stroke(self._basis(gesture.base, stroke)))
        self._document.change_level(gesture.tool.label, gesture.result, gesture)
        self.canvas.move_cursor(gesture.path[-1])
