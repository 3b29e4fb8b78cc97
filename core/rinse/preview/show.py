"""Rinse in motion: the queue of pours, and the nozzle."""

import math
from typing import NamedTuple

from ...game.editing import Spot
from ...game.session import Event, EventKind
from ...pack.style import Style
from ...preview import eases
from ...preview.move_queue import INSTANT, ReelShow, Showing
from ...preview.ramps import Glide
from ..level import AIR, Board
from ..rules import landing
from .pour_animation import Reel, Scene, at_rest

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


class Guide(NamedTuple):
    """A dotted line down a column."""

    column: int
    landing: int
    opacity: float
    hinted: bool


class RinseShow(ReelShow[Reel, Scene]):
    def __init__(self, style: Style) -> None:
        super().__init__(style, at_rest)
        self.board = Board((AIR,), (), 0)  # the session's
        self.hinted: int | None = None
        self.pulse, self.gleam = Glide(), Glide()
        self._place, self._shake = Glide(), Glide()  # the nozzle's
        self._line = Glide()  # the opacity of the guide under it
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
    def scene(self) -> Scene:
        return self._scene(self.board)

    @property
    def nozzle(self) -> Nozzle:
        place, size = self._place, self._nozzle_size
        shake = eases.shake(self._shake.share) if self._shake.moving else 0.0
        trailing = 0.25 * math.tanh(place.target - place.value) * math.sin(math.pi * place.share)
        gush = self._cues[0].reel.gush(self._cues[0].time) if self._cues else 0.0
        dry = self.board.pours_left <= 0 and not self._cues
        return Nozzle(place.value + 0.5 + 0.1 * size * shake, size, trailing + 0.3 * shake, gush, dry)

    @property
    def guides(self) -> list[Guide]:
        """Where water would land is not known to the eye until the picture has caught up."""
        if self._cues:
            return []
        lines = {round(self._place.target): self._line.value} if self.board.pours_left > 0 else {}
        if self.hinted is not None:
            lines[self.hinted] = 1.0
        return [Guide(x, landing(self.board, x), seen, x == self.hinted) for x, seen in lines.items() if seen]

    def caveat(self, position: Board) -> str:
        return "with this much water, a long pour ends in a time-lapse" if len(position.drops) > _FLOOD else ""

    def build(self, position: Board) -> None:
        if position.width != self.board.width:
            self._place, self._aimed = Glide(position.width // 2), None
        self.board, self.hinted, self._wanted, self._won = position, None, self._aimed, False
        self._cues.clear()
        self.finish()

    def fit(self, aspect: float) -> None:
        """A board has one layout."""

    def hear(self, event: Event, position: Board) -> None:
        match event.kind:
            case EventKind.RESTARTED:
                self.build(position)
            case EventKind.MOVED:
                reel = Reel(self.board, event.move, self.style)
                self._cues.append(Showing(reel, 0, reel.length, reel.length))
                self.hinted, self._wanted = None, self._aimed
            case EventKind.UNDONE:
                self._take_back(lambda: Reel(position, event.move, self.style))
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
        while self._cues and seconds > 0:
            cue, hurry = self._cues[0], self._hurry()
            stop = cue.reel.sprayed if _needs_nozzle(cue) and not cue.rewinds else cue.takes
            step = min(seconds, (stop - cue.gone) / hurry)
            cue.gone += step * hurry
            seconds -= step
            self._advance_glides(step * hurry)
            self._move_on()
        self._advance_glides(max(seconds, 0))

    def finish(self) -> None:
        while self._cues:
            self._cues[0].gone = self._cues[0].takes
            self._move_on()
        self._move_on()
        self._advance_glides(math.inf)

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
    def _glides(self) -> tuple[Glide, ...]:
        return self._place, self._line, self._shake, self.pulse, self.gleam

    def _column_of(self, spot: Spot) -> int:
        return min(max(spot.column, 0), self.board.width - 1)

    def _move_on(self) -> None:
        """Drop the cues that are over, and send the nozzle where it is wanted now."""
        takes = self.style["nozzleGlideDuration"]
        while self._cues and self._cues[0].over:
            done = self._cues.popleft()
            if self._wanted is None:
                self._place.head_for(done.reel.column, takes)
        goal = next((cue.reel.column for cue in self._cues if _needs_nozzle(cue)), self._wanted)
        if goal is not None:
            self._place.head_for(goal, takes)
        self._line.head_for(float(self._aimed is not None and not self._cues), takes)
        if self._won and not self._cues:
            self._won = False
            self.gleam.run(self.style["gleamDuration"])


def _needs_nozzle(cue: Showing[Reel]) -> bool:
    return cue.rewinds or cue.gone < cue.reel.sprayed - INSTANT
