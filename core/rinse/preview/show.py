"""Rinse in motion: the queue of pours, and the nozzle."""

import math
from typing import NamedTuple

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import INSTANT, MoveQueueShow, QueuedMove
from ...preview.ramps import AnimatedValue
from ..level import AIR, Board
from ..rules import landing
from .animation import PourAnimation, RinseScene, at_rest

_MARGIN = 0.55  # cells beside and below the board, where water is seen to leave
_HEADROOM = 1.6  # above the board, in sizes of the nozzle
_LEAST = 5.0  # cells across the picture, so that a tiny board is not huge
_FULL_NOZZLE = 18  # on boards with a longer side, the nozzle is wider than a cell
_FLOOD = 500  # drops


class Nozzle(NamedTuple):
    x: float  # in cells from the board's left
    size: float
    tilt: float  # radians
    gush: float
    dry: bool


class AimLine(NamedTuple):
    """A dotted line down a column."""

    column: int
    landing: int
    opacity: float
    hinted: bool


class RinseShow(MoveQueueShow[PourAnimation, RinseScene]):
    def __init__(self, style: Style) -> None:
        super().__init__(style, at_rest)
        self.board = Board((AIR,), (), 0)  # the session's
        self.hinted: int | None = None
        self.pulse, self.gleam = AnimatedValue(), AnimatedValue()
        self._place, self._shake = AnimatedValue(), AnimatedValue()  # the nozzle's
        self._line = AnimatedValue()  # the opacity of the guide under it
        self._aimed: int | None = None
        self._wanted: int | None = None  # where the nozzle goes when no pour needs it
        self._won = False  # and not yet celebrated

    @property
    def extent(self) -> tuple[float, float]:
        width = self.board.width + 2 * _MARGIN * self._nozzle_size
        return max(width, _LEAST), max(self.board.height + _HEADROOM * self._nozzle_size + _MARGIN, _LEAST)

    @property
    def corner(self) -> tuple[float, float]:
        """The board's top left."""
        return -self.board.width / 2, (self.board.height + _MARGIN - _HEADROOM * self._nozzle_size) / 2

    @property
    def scene(self) -> RinseScene:
        return self._scene(self.board)

    @property
    def nozzle(self) -> Nozzle:
        place, size = self._place, self._nozzle_size
        shake = eases.shake(self._shake.share) if self._shake.moving else 0.0
        trailing = 0.25 * math.tanh(place.target - place.value) * math.sin(math.pi * place.share)
        gush = self._queue[0].animation.gush(self._queue[0].time) if self._queue else 0.0
        dry = self.board.pours_left <= 0 and not self._queue
        return Nozzle(place.value + 0.5 + 0.1 * size * shake, size, trailing + 0.3 * shake, gush, dry)

    @property
    def aim_lines(self) -> list[AimLine]:
        """Where water would land is not known to the eye until the picture has caught up."""
        if self._queue:
            return []
        lines = {round(self._place.target): self._line.value} if self.board.pours_left > 0 else {}
        if self.hinted is not None:
            lines[self.hinted] = 1.0
        return [AimLine(x, landing(self.board, x), seen, x == self.hinted) for x, seen in lines.items() if seen]

    def caveat(self, position: Board) -> str:
        return "with this much water, a long pour ends in a time-lapse" if len(position.drops) > _FLOOD else ""

    def build(self, position: Board) -> None:
        if position.width != self.board.width:
            self._place, self._aimed = AnimatedValue(position.width // 2), None
        self.board, self.hinted, self._wanted, self._won = position, None, self._aimed, False
        self._queue.clear()
        self.finish()

    def fit(self, aspect: float) -> None:
        """A board has one layout."""

    def hear(self, event: Event, position: Board) -> None:
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.MOVED:
                animation = PourAnimation(self.board, event.move, self.style)
                self._queue.append(QueuedMove(animation, 0, animation.length, animation.length))
                self.hinted, self._wanted = None, self._aimed
            case EventKind.UNDONE:
                self._take_back(lambda: PourAnimation(position, event.move, self.style))
                self.hinted, self._won = None, False
            case EventKind.REFUSED:
                self._shake.run(self.style["invalidDuration"])
                self._wanted = self._column_of(event.spot) if event.spot else self._wanted
            case EventKind.WON:
                self._won = True
        self.board = position
        self._move_on()

    def hint(self, move: int) -> None:
        self.hinted = self._wanted = self._column_of(Spot(move, 0))
        self.pulse.run(self.style["hintDuration"])
        self._move_on()

    def aim(self, spot: Spot | None, move: int | None = None) -> None:
        column = self._column_of(spot) if spot else None
        if column != self._aimed:
            self._aimed = self._wanted = column
            self._move_on()

    def advance(self, seconds: float) -> None:
        """In pieces that end wherever the pace or the nozzle's goal changes, so that slicing makes no difference."""
        while self._queue and seconds > 0:
            queued, hurry = self._queue[0], self._speed_up()
            stop = queued.animation.sprayed if _needs_nozzle(queued) and not queued.rewinds else queued.takes
            step = min(seconds, (stop - queued.gone) / hurry)
            queued.gone += step * hurry
            seconds -= step
            self._advance_values(step * hurry)
            self._move_on()
        self._advance_values(max(seconds, 0))

    def finish(self) -> None:
        while self._queue:
            self._queue[0].gone = self._queue[0].takes
            self._move_on()
        self._move_on()
        self._advance_values(math.inf)

    def spot_at(self, x: float, y: float) -> Spot | None:
        left, top = self.corner
        column, row = math.floor(x - left), math.floor(top - y)
        if 0 <= column < self.board.width and -_HEADROOM * self._nozzle_size <= top - y and row < self.board.height:
            return Spot(column, max(row, 0))
        return None

    @property
    def _nozzle_size(self) -> float:
        return max(self.board.width, self.board.height, _FULL_NOZZLE) / _FULL_NOZZLE

    @property
    def _values(self) -> tuple[AnimatedValue, ...]:
        return self._place, self._line, self._shake, self.pulse, self.gleam

    def _column_of(self, spot: Spot) -> int:
        return min(max(spot.column, 0), self.board.width - 1)

    def _move_on(self) -> None:
        """Drop the cues that are over, and send the nozzle where it is wanted now."""
        takes = self.style["nozzleGlideDuration"]
        while self._queue and self._queue[0].over:
            done = self._queue.popleft()
            if self._wanted is None:
                self._place.move_to(done.animation.column, takes)
        goal = next((queued.animation.column for queued in self._queue if _needs_nozzle(queued)), self._wanted)
        if goal is not None:
            self._place.move_to(goal, takes)
        self._line.move_to(float(self._aimed is not None and not self._queue), takes)
        if self._won and not self._queue:
            self._won = False
            self.gleam.run(self.style["gleamDuration"])


def _needs_nozzle(queued: QueuedMove[PourAnimation]) -> bool:
    return queued.rewinds or queued.gone < queued.animation.sprayed - INSTANT
