"""One play-through of a level. It works on positions of its own and never edits the level."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ..pack.stars import StarMoves, stars_earned
from ..runtime.words import sentence
from .boosters import boosted, boosters_left
from .editing import Spot
from .interface import AnyGame
from .limits import limit_of
from .parts import Gauge
from .rules import PlayState


class Clock:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.now = now
        self._banked = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self.now() - self._since)

    def run(self) -> None:
        self._banked, self._since = self.seconds, self.now()

    def stop(self) -> None:
        self._banked, self._since = self.seconds, None

    def reset(self) -> None:
        self._banked, self._since = 0.0, None

    def __str__(self) -> str:
        return "{}:{:02}".format(*divmod(int(self.seconds), 60))


class EventKind(Enum):
    SELECTED = auto()  # `held` changed, perhaps to nothing
    MOVED = auto()
    REFUSED = auto()
    UNDONE = auto()
    RESTARTED = auto()
    BOOSTED = auto()
    JUMPED = auto()  # to a position any number of steps away
    WON = auto()
    STUCK = auto()


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    move: Any = None
    spot: Spot | None = None
    reason: str = ""


class Session:
    """Listeners are called with each event after the session has been updated."""

    def __init__(self, game: AnyGame, puzzle: Any) -> None:
        self.game = game
        self.puzzle = puzzle
        self.position = game.rules.start(puzzle)
        self.held: Spot | None = None
        self.hand = 0  # the index of the game's tool that a tap uses
        self._chosen = 0  # the player's own choice, which comes back when its gauge is no longer empty
        self.clock = Clock()  # the caller starts it. A win stops it; undo and restart do not
        self._stopped_by_win = False
        self.listeners: list[Callable[[Event], None]] = []
        self._history: list[tuple[Any, Any]] = []  # (position before, move); None for a booster
        self._choose_usable_hand()

    @property
    def moves(self) -> tuple[Any, ...]:
        return tuple(move for _, move in self._history if move is not None)

    @property
    def steps(self) -> tuple[Any, ...]:
        """The moves, with None wherever a booster was used."""
        return tuple(move for _, move in self._history)

    @property
    def last(self) -> tuple[Any, Any] | None:
        """The latest step's move and the position before it, unless that step was a booster."""
        before, move = self._history[-1] if self._history else (None, None)
        return None if move is None else (before, move)

    @property
    def play_state(self) -> PlayState:
        return self.game.rules.play_state(self.position)

    @property
    def why_over(self) -> str:
        """Why only undo or a restart can help, as when the moves have run out; else empty."""
        why = self.game.limits.why_over(self.position) if self.game.limits else ""
        return why if why and self.play_state is not PlayState.WON else ""

    @property
    def gauges(self) -> tuple[Gauge, ...]:
        """The game's own, and then the moves left, whose full number only the puzzle knows."""
        own, limit = self.game.controls.gauges(self.position), limit_of(self.game.limits, self.puzzle)
        if limit is None or limit < 1:
            return tuple(own)
        return *own, Gauge(sentence(f"{self.game.wording.move_noun}s left"), limit - len(self.moves), limit)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def can_boost(self) -> bool:
        return (
            boosters_left(self.game, self.position) > 0 and self.play_state is not PlayState.WON and not self.why_over
        )

    @property
    def points_if_won(self) -> int:
        """The points for a win at this moment, with no more tools spent."""
        return self.game.points(self.position, self.clock.seconds) if self.game.points else 0

    @property
    def hand_count(self) -> int:
        return len(self.game.hands.tools) if self.game.hands else 0

    def stars(self, within: StarMoves) -> int:
        """Those that the win has earned, or before it the most that are still to be had."""
        return stars_earned(len(self.moves) + (self.play_state is not PlayState.WON), within)

    def take(self, hand: int) -> None:
        self.hand = self._chosen = hand
        self._emit(Event(EventKind.SELECTED, spot=self.held))

    def take_hand_for(self, move: Any) -> None:
        self.take(self.game.hands.of_move(move) if self.game.hands else 0)

    def would(self, spot: Spot) -> Any:
        """The move that a tap would make, if any."""
        if self.play_state is PlayState.WON:
            return None
        return self.game.controls.tap(self.position, self.held, spot, self.hand).move

    def tap(self, spot: Spot, hand: int | None = None) -> None:
        if self.play_state is PlayState.WON:
            return
        tap = self.game.controls.tap(self.position, self.held, spot, self.hand if hand is None else hand)
        if tap.move is not None:
            self.play(tap.move)
        elif tap.refusal:
            if tap.held is None:
                self.let_go()
            self.held = tap.held
            self._emit(Event(EventKind.REFUSED, spot=spot, reason=tap.refusal))
        else:
            self.held = tap.held
            self._emit(Event(EventKind.SELECTED, spot=tap.held))

    def let_go(self) -> None:
        if self.held is not None:
            self.held = None
            self._emit(Event(EventKind.SELECTED))

    def play(self, move: Any) -> None:
        """Raises IllegalMove, and changes nothing, if the rules refuse it."""
        after = self.game.rules.play(self.position, [move])
        self._history.append((self.position, move))
        self._arrive(after, Event(EventKind.MOVED, move))

    def boost(self) -> bool:
        if not self.can_boost:
            return False
        self._history.append((self.position, None))
        self._arrive(boosted(self.game, self.position), Event(EventKind.BOOSTED))
        return True

    def undo(self) -> bool:
        """Take back the last move or booster."""
        if not self._history:
            return False
        before, move = self._history.pop()
        self._arrive(before, Event(EventKind.UNDONE, move))
        return True

    def restart(self) -> None:
        self._history.clear()
        self._arrive(self.game.rules.start(self.puzzle), Event(EventKind.RESTARTED))

    def go_to(self, steps: Sequence[Any]) -> None:
        """Jump to the position after these steps from the start. Raises IllegalMove, and changes nothing, as `play`."""
        history, position = [], self.game.rules.start(self.puzzle)
        for step in steps:
            history.append((position, step))
            position = boosted(self.game, position) if step is None else self.game.rules.play(position, [step])
        self._history = history
        self._arrive(position, Event(EventKind.JUMPED))

    def _arrive(self, position: Any, event: Event) -> None:
        self.position, self.held = position, None
        play_state = self.play_state
        if play_state is PlayState.WON and self.clock.running:
            self.clock.stop()
            self._stopped_by_win = True
        elif play_state is not PlayState.WON and self._stopped_by_win:
            self.clock.run()
            self._stopped_by_win = False
        self._choose_usable_hand()
        self._emit(event)
        if play_state is not PlayState.PLAYING:
            self._emit(Event(EventKind.WON if play_state is PlayState.WON else EventKind.STUCK))

    def _choose_usable_hand(self) -> None:
        stocks = [gauge.left for gauge in self.game.controls.gauges(self.position)][: self.hand_count]
        if any(stocks):
            self.hand = self._chosen if stocks[self._chosen] else next(hand for hand, left in enumerate(stocks) if left)

    def _emit(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)
