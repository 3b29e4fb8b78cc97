"""The ticks of the latest move, in play and in the solution: running by themselves, or stepped through."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer, Signal

from ...widgets.board.scrubber import Scrubber
from ...widgets.board.skin import Scene
from ..shell.controller import Controller, Services

_LONGEST = 2500  # ms for one move, as far as the display allows
_MOST_SHOWN = 80  # ticks of a move that runs by itself; a longer one passes some over


class TickPlayer(Controller):
    redraw = Signal()
    stepped_past_end = Signal(int)  # a step past the last tick (1), or before the first (-1)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._before: Any = None
        self._ticks: Sequence[Any] = ()
        self._tick = 0  # how many have passed; after the last, the board is at rest
        self._position: Any = None  # None at rest
        self._goes_back = self._goes_on = False
        self._at_rest: Callable[[], None] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self._show(self._tick + 1 + len(self._ticks) // _MOST_SHOWN))
        self._act.add("tick-back", "Previous tick", lambda: self._step(-1), "step-backward", "[")
        self._act.add("tick-on", "Next tick", lambda: self._step(1), "step-forward", "]")
        self.bar = Scrubber("Tick of the move", self._act.some("tick-back tick-on"))
        self.bar.moved.connect(self._go_to)
        self._document.game_replaced.connect(self._adopt_game)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def load(self, last: tuple[Any, Any] | None, *, animate: bool = False) -> None:
        """`last` is a position and the move made from it."""
        part = self._document.game.ticks
        ticks = part.of(*last) if part and last else ()
        self._timer.stop()
        self._at_rest = None
        self._before, self._ticks = last and last[0], ticks
        if animate and part and ticks and not self._act["reduced-motion"].isChecked():
            self._timer.start(min(round(1000 * part.seconds), _LONGEST // min(len(ticks), _MOST_SHOWN)))
        self._show(1 if self.running else len(self._ticks), redraw=self._position is not None or self.running)

    def allow_past_ends(self, goes_back: bool, goes_on: bool) -> None:
        """Say whether other moves lie beyond this one's ends."""
        self._goes_back, self._goes_on = goes_back, goes_on
        self._show(self._tick, redraw=False)

    def enter(self, way: int) -> None:
        """Show the first tick, coming from the move before, or the last but one, coming from the move after."""
        self._go_to(1 if way > 0 else len(self._ticks) - 1)

    def at_rest(self, call: Callable[[], None]) -> None:
        """Call this once the move has been seen to its end, unless another takes its place."""
        self._at_rest = call
        self._show(self._tick, redraw=False)

    def decorate(self, scene: Scene) -> Scene:
        return scene if self._position is None else replace(scene, position=self._position, ghost=None, marks=())

    def _adopt_game(self) -> None:
        for part in (self.bar, *self._act.some("tick-back tick-on")):
            part.setVisible(self._document.game.ticks is not None)

    def _step(self, way: int) -> None:
        if 0 <= self._tick + way <= len(self._ticks):
            self._go_to(self._tick + way)
        else:
            self.stepped_past_end.emit(way)

    def _go_to(self, tick: int) -> None:
        self._timer.stop()
        self._show(tick)

    def _show(self, tick: int, *, redraw: bool = True) -> None:
        length, noun = len(self._ticks), self._document.game.wording.move_noun
        self._tick = tick = max(0, min(tick, length))
        self._position = None if tick == length else self._ticks[tick - 1] if tick else self._before
        self.bar.show_step(tick, length, f"Tick {tick:,} of {length:,}" if length else f"No {noun} yet")
        self._act.enable("tick-back", tick > 0 or self._goes_back)
        self._act.enable("tick-on", tick < length or self._goes_on)
        if tick == length:
            self._timer.stop()
            call, self._at_rest = self._at_rest, None
            if call:
                call()
        if redraw:
            self.redraw.emit()
