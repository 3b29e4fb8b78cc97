"""Rinse's show: the queue of pours, and the nozzle."""

import math
from typing import NamedTuple

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import INSTANT, AnimatedValue, MoveQueueShow, QueuedMove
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
    position: Board

    def __init__(self, style: Style) -> None:
        super().__init__(style, Board((AIR,), (), 0), at_rest)
        self.gleam = AnimatedValue()  # a timer, for the light that crosses a washed board
        self._place = AnimatedValue()  # the nozzle's column
        self._line = AnimatedValue()  # the opacity of the aim line under it
        self._aimed: int | None = None
        self._wanted: int | None = None  # where the nozzle goes when no pour needs it
        self._won = False  # and not yet celebrated

    @property
    def extent(self) -> tuple[float, float]:
        width = self.position.width + 2 * _MARGIN * self._nozzle_size
        return max(width, _LEAST), max(self.position.height + _HEADROOM * self._nozzle_size + _MARGIN, _LEAST)

    @property
    def corner(self) -> tuple[float, float]:
        """The board's top left."""
        return -self.position.width / 2, (self.position.height + _MARGIN - _HEADROOM * self._nozzle_size) / 2

    @property
    def nozzle(self) -> Nozzle:
        place, size = self._place, self._nozzle_size
        shake = eases.shake(self._shake.share) if self._shake.moving else 0.0
        trailing = 0.25 * math.tanh(place.target - place.value) * math.sin(math.pi * place.share)
        gush = self._queue[0].animation.gush(self._queue[0].time) if self._queue else 0.0
        dry = self.position.pours_left <= 0 and not self._queue
        return Nozzle(place.value + 0.5 + 0.1 * size * shake, size, trailing + 0.3 * shake, gush, dry)

    @property
    def aim_lines(self) -> list[AimLine]:
        """The lines under the nozzle and the hint. None shows until the picture has caught up."""
        if self._queue:
            return []
        lines = {round(self._place.target): self._line.value} if self.position.pours_left > 0 else {}
        if self.hinted is not None:
            lines[self.hinted] = 1.0
        return [AimLine(x, landing(self.position, x), seen, x == self.hinted) for x, seen in lines.items() if seen]

    def caveat(self, position: Board) -> str:
        return "with this much water, a long pour ends in a time-lapse" if len(position.drops) > _FLOOD else ""

    def build(self, position: Board) -> None:
        if position.width != self.position.width:
            self._place, self._aimed = AnimatedValue(position.width // 2), None
        self.position, self.hinted, self._wanted, self._won = position, None, self._aimed, False
        self._queue.clear()
        self.finish()

    def hear(self, event: Event, position: Board) -> None:
        match event.kind:
            case EventKind.MOVED:
                self._wanted = self._aimed
            case EventKind.REFUSED if event.spot:
                self._wanted = self._column_of(event.spot)
            case EventKind.WON | EventKind.UNDONE:
                self._won = event.kind is EventKind.WON
        super().hear(event, position)

    def hint(self, move: int) -> None:
        self._wanted = self._column_of(Spot(move, 0))
        super().hint(self._wanted)
        self._move_on()

    def aim(self, spot: Spot | None, move: int | None = None) -> None:
        column = self._column_of(spot) if spot else None
        if column != self._aimed:
            self._aimed = self._wanted = column
            self._move_on()

    def advance(self, seconds: float) -> None:
        """Step to each change of speed or of the nozzle's goal, so that the frame rate makes no difference."""
        while self._queue and seconds > 0:
            queued, rate = self._queue[0], self._speed_up()
            stop = queued.animation.sprayed if _needs_nozzle(queued) and not queued.rewinds else queued.takes
            step = min(seconds, (stop - queued.gone) / rate)
            queued.gone += step * rate
            seconds -= step
            self._advance_values(step * rate)
            self._move_on()
        self._advance_values(max(seconds, 0))

    def spot_at(self, x: float, y: float) -> Spot | None:
        left, top = self.corner
        column, row = math.floor(x - left), math.floor(top - y)
        within_height = -_HEADROOM * self._nozzle_size <= top - y and row < self.position.height
        if 0 <= column < self.position.width and within_height:
            return Spot(column, max(row, 0))
        return None

    @property
    def _nozzle_size(self) -> float:
        return max(self.position.width, self.position.height, _FULL_NOZZLE) / _FULL_NOZZLE

    def _animate(self, before: Board, move: int, after: Board) -> PourAnimation:
        return PourAnimation(before, move, self.style)

    def _column_of(self, spot: Spot) -> int:
        return min(max(spot.column, 0), self.position.width - 1)

    def _move_on(self) -> None:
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
