"""The scrubber under the board. It steps through the shared game, which the board then shows in place of the level."""

from typing import Any

from PySide6.QtCore import Signal

from ...core.game.editing import Spot
from ...core.game.session import Event, EventKind
from ...core.pack.model import Level
from ...core.runtime.words import count, sentence
from ...solver.hints import Advice, Hint
from ...widgets.board.canvas import Canvas
from ...widgets.board.scrubber import Scrubber
from ...widgets.board.skin import Hit, Scene
from ..shell.controller import Controller, Services
from .shared_game import CHANGES, SharedGame
from .tick_player import TickPlayer

_LOST, _OWN = "Lost game", "Your game"


class SolutionMode(Controller):
    redraw = Signal()

    def __init__(self, services: Services, canvas: Canvas, shared: SharedGame, tick_player: TickPlayer) -> None:
        super().__init__(services)
        act, self._canvas, self._shared, self._tick_player = self._act, canvas, shared, tick_player
        self._before: Any = None  # the position that the latest event left
        self._marked: tuple[Spot, ...] = ()  # until the position changes
        self._hinted: Any = None  # likewise
        self._allowed = True
        act.add("first-step", "Start of the solution", self.escape, "skip-previous", "<")
        act.add("step-back", "Previous move", lambda: self.go_to(self.step - 1), "chevron-left", ",")
        act.add("step-on", "Next move", self._step_on, "chevron-right", ".")
        act.add("last-step", "End of the solution", lambda: self.go_to(len(self._line)), "skip-next", ">")
        self.scrubber = Scrubber("Move of the solution", act.some("first-step step-back step-on last-step"))
        self.scrubber.moved.connect(self.go_to)
        tick_player.stepped_past_end.connect(self._tick_over)
        shared.replaced.connect(self._begin)
        shared.solution_changed.connect(self._show_step)
        shared.heard.connect(self._hear)
        shared.hinted.connect(self._give)

    @property
    def active(self) -> bool:
        playthrough = self._shared.playthrough
        return playthrough is not None and playthrough.session.can_undo

    @property
    def step(self) -> int:
        playthrough = self._shared.playthrough
        return playthrough.made if playthrough else 0

    @property
    def _line(self) -> tuple[Any, ...]:
        playthrough = self._shared.playthrough
        return playthrough.line if playthrough else ()

    @property
    def _title(self) -> str:
        """Of the line; empty for the solution."""
        playthrough = self._shared.playthrough
        return "" if playthrough is None or playthrough.on_solution else playthrough.title or _OWN

    @property
    def advice(self) -> str:
        shown = {"": "the solution", _LOST: "a simulated player's lost game", _OWN: "your game"}[self._title]
        return f"Showing {shown}. Space plays on from here. Click the board or press Esc to edit again."

    def allow(self, allowed: bool) -> None:
        self._allowed = allowed
        self._show_step()

    def go_to(self, step: int) -> None:
        playthrough = self._shared.playthrough
        if playthrough and (step > 0 or self.active):
            playthrough.go_to(step)

    def rewind(self) -> None:
        self._shared.rewind()

    def point_out(self, step: int, spots: tuple[Spot, ...]) -> None:
        """At this step of the solution."""
        if playthrough := self._shared.playthrough:
            playthrough.show_solution(step)
            self._marked = spots
            self.redraw.emit()

    def show_lost_game(self, moves: tuple[Any, ...]) -> None:
        """At its last move."""
        if playthrough := self._shared.playthrough:
            playthrough.show_game(moves, _LOST)

    def _step_on(self) -> None:
        if playthrough := self._shared.playthrough:
            playthrough.step_on()

    def _tick_over(self, way: int) -> None:
        """Ticks run on from one move into the next."""
        self.go_to(self.step + way)
        self._tick_player.enter(way)

    def _begin(self) -> None:
        playthrough = self._shared.playthrough
        self._before, self._marked = playthrough and playthrough.session.position, ()
        self._hinted = None
        self._tick_player.load(None)
        self._show_step()

    def _hear(self, event: Event) -> None:
        playthrough = self._shared.playthrough
        if playthrough is None or event.kind not in CHANGES:
            return
        session, self._marked, self._hinted = playthrough.session, (), None
        self._tick_player.load(session.last, animate=event.kind is EventKind.MOVED)
        if session.steps or event.kind is EventKind.UNDONE:
            self._canvas.fade(self._before, session.position)
        self._before = session.position
        self._show_step()
        self.redraw.emit()

    def _give(self, hint: Hint) -> None:
        self._hinted = hint.move if hint.advice is Advice.MOVE else None
        self.redraw.emit()

    def _show_step(self) -> None:
        noun, step, length = self._document.game.wording.move_noun, self.step, len(self._line)
        words = f"{sentence(noun)} {step:,} of {length:,}" if step else f"Solution: {count(length, noun)}"
        words = f"{self._title}: {step:,} of {length:,}" if self._title else words
        self.scrubber.show_step(step, length, words if length else "")
        goes_back, goes_on = self._allowed and self.active, self._allowed and step < length
        self._act.enable("first-step step-back", goes_back)
        self._act.enable("step-on last-step", goes_on)
        self._tick_player.allow_past_ends(goes_back, goes_on)

    # The board's mode

    def scene(self, level: Level) -> Scene:
        """The shared position, with a hint or the latest move pointed out, or else some spots."""
        playthrough = self._shared.playthrough
        assert playthrough
        session, palette = playthrough.session, self._document.pack.palette
        move = session.last[1] if session.last and not (self._marked or session.held) else None
        move = move if self._hinted is None else self._hinted
        return Scene(session.position, palette, held=session.held, marked=self._marked, move=move)

    def press(self, hit: Hit | None, secondary: bool) -> None:
        self.escape()

    def escape(self) -> None:
        self.go_to(0)
