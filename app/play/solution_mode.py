"""Stepping through the selected level's solution."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from ...core.game.editing import Spot
from ...core.game.interface import equipped
from ...core.pack.model import Level
from ...core.runtime.words import count, sentence
from ...widgets.board.skin import Hit, Scene
from ..document import Document
from ..verdicts import Verdicts
from ..window.main_window import Window
from .tick_player import TickPlayer


class SolutionMode(QObject):
    redraw = Signal()
    advice = "Showing the solution. Click the board or press Esc to edit again."

    def __init__(self, window: Window, document: Document, verdicts: Verdicts, tick_player: TickPlayer) -> None:
        super().__init__(window)
        self._window, self._document, self._verdicts = window, document, verdicts
        self._tick_player = tick_player
        self._puzzle: Any = None
        self._plan: tuple[Any, ...] = ()
        self._step = 0
        self._marked: tuple[Spot, ...] = ()  # until the step changes
        self._allowed = True
        self.active = False
        act = window.act
        act.on("first-step", self.escape)
        act.on("step-back", lambda: self.go_to(self._step - 1))
        act.on("step-on", lambda: self.go_to(self._step + 1, animate=True))
        act.on("last-step", lambda: self.go_to(len(self._plan)))
        window.scrubber.moved.connect(self.go_to)
        tick_player.overran.connect(self._tick_over)
        verdicts.changed.connect(self._follow)

    @property
    def step(self) -> int:
        return self._step

    def position_in(self, level: Level) -> Any:
        """The position on show, or the level's start."""
        return self._after(self._step) if self.active else self._document.game.rules.start(level.puzzle)

    def allow(self, allowed: bool) -> None:
        self._allowed = allowed
        self.go_to(0)

    def _follow(self) -> None:
        level = self._document.level
        verdict = self._verdicts.of(level)
        showing = level.puzzle if level else None, verdict.plan if verdict else ()
        if showing != (self._puzzle, self._plan) or not self._plan:
            self._puzzle, self._plan = showing
            self.go_to(0)

    def go_to(self, step: int, *, animate: bool = False) -> None:
        was, self._step = self._step, max(0, min(step, len(self._plan)))
        self.active = self._step > 0
        noun, length = self._document.game.wording.move_noun, len(self._plan)
        words = f"{sentence(noun)} {self._step:,} of {length:,}" if self.active else f"Solution: {count(length, noun)}"
        self._window.scrubber.show_step(self._step, length, words if length else "")
        self._window.act.enable("first-step step-back", self.active)
        self._window.act.enable("step-on last-step", self._allowed and self._step < len(self._plan))
        if self._allowed:
            last = (self._after(self._step - 1), self._plan[self._step - 1]) if self.active else None
            self._tick_player.load(last, animate=animate, goes_back=self.active, goes_on=self._step < length)
            if last and animate and self._document.game.controls.news(last[0], after := self._after(self._step)):
                self._window.canvas.fade(last[0], after)
        if was != self._step:
            self._marked = ()
            self.redraw.emit()

    def point_out(self, step: int, spots: tuple[Spot, ...]) -> None:
        self.go_to(step)
        self._marked = spots
        self.redraw.emit()

    def _tick_over(self, way: int) -> None:
        """Ticks run on from one move into the next."""
        self.go_to(self._step + way)
        self._tick_player.enter(way)

    def _after(self, step: int) -> Any:
        game = self._document.game
        return game.rules.play(equipped(game, game.rules.start(self._puzzle), self._plan), self._plan[:step])

    # The board's mode

    def scene(self, level: Level) -> Scene:
        """The board after the step's move, with that move pointed out, or else some spots."""
        move = None if self._marked else self._plan[self._step - 1]
        return Scene(self._after(self._step), self._document.pack.palette, marked=self._marked, move=move)

    def press(self, hit: Hit | None, secondary: bool) -> None:
        self.go_to(0)

    def escape(self) -> None:
        self.go_to(0)
