"""Stepping through the selected level's solution."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from ..core.game import equipped
from ..core.pack import Level
from ..widgets.skin import Hit, Scene
from .document import Document
from .verdicts import Verdicts
from .window import Window


class Scrubbing(QObject):
    redraw = Signal()
    advice = "Showing the solution. Click the board or press Esc to edit again."

    def __init__(self, window: Window, document: Document, verdicts: Verdicts) -> None:
        super().__init__(window)
        self._window, self._document, self._verdicts = window, document, verdicts
        self._puzzle: Any = None
        self._plan: tuple[Any, ...] = ()
        self._step = 0
        self._allowed = True
        self.active = False
        act = window.act
        act.on("first-step", self.escape)
        act.on("step-back", lambda: self.go_to(self._step - 1))
        act.on("step-on", lambda: self.go_to(self._step + 1))
        act.on("last-step", lambda: self.go_to(len(self._plan)))
        window.scrubber.moved.connect(self.go_to)
        verdicts.changed.connect(self._follow)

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

    def go_to(self, step: int) -> None:
        was, self._step = self._step, max(0, min(step, len(self._plan)))
        self.active = self._step > 0
        self._window.scrubber.show_step(self._step, len(self._plan))
        self._window.act.enable("first-step step-back", self.active)
        self._window.act.enable("step-on last-step", self._allowed and self._step < len(self._plan))
        if was != self._step:
            self.redraw.emit()

    # The board's mode

    def scene(self, level: Level) -> Scene:
        """The board after the step's move, with that move pointed out."""
        game, made = self._document.game, self._plan[: self._step]
        position = game.play(equipped(game, game.start(self._puzzle), self._plan), made)
        return Scene(position, self._document.pack.palette, move=made[-1])

    def press(self, hit: Hit | None, secondary: bool) -> None:
        self.go_to(0)

    def escape(self) -> None:
        self.go_to(0)
