"""Rinse in motion: the queue of pours, and the nozzle."""

import math
from typing import NamedTuple

from ...editing import Spot
from ...motion import eases
from ...motion.ramps import Glide
from ...motion.reels import INSTANT, ReelShow, Showing
from ...session import Event, Happening
from ...style import Style
from ..level import AIR, Board
from ..rules import landing
from .reel import Reel, Scene, at_rest

_MARGIN = 0.55  # cells beside and below the board, where water is seen to leave
_HEADROOM = 1.6  # nozzles
_LEAST = 5.0  # cells across the picture, so that a tiny board is not huge
_FULL_NOZZLE = 18  # on boards with a longer side, the nozzle is wider than a cell
_FLOOD = 500  # drops


class _Cue(Showing[Reel]):
    @property
    def needs_nozzle(self) -> bool:
        return self.rewinds or self.gone < self.reel.sprayed - INSTANT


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


class RinseShow(ReelShow[_Cue, Scene]):
    def __init__(self, style: Style) -> None:
        super().__init__(style, at_rest)
        self.board = Board((AIR,), (), 0)  # the session's
        self.hinted: int | None = None
        self.pulse, self.gleam = Glide(), Glide()
        self._place, self._line, self._shake = Glide(), Glide(), Glide()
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
        if self._cues:
            return self._cues[0].reel.at(self._cues[0].time)
        return self._resting(self.board)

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

    def check(self, position: Board) -> None:
        """Every board that a file may hold can be drawn."""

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
        match event.what:
            case Happening.RESTARTED:
                self.build(position)
            case Happening.MOVED:
                reel = Reel(self.board, event.move, self.style)
                self._cues.append(_Cue(reel, 0, reel.length, reel.length))
                self.hinted, self._wanted = None, self._aimed
            case Happening.UNDONE:
                self._take_back(position, event.move)
                self.hinted, self._won = None, False
            case Happening.REFUSED:
                self._shake.run(self.style["invalidDuration"])
                self._wanted = self._column_of(event.spot) if event.spot else self._wanted
            case Happening.WON:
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
            cue, hurry = self._cues[0], self._cues.hurry()
            stop = cue.reel.sprayed if cue.needs_nozzle and not cue.rewinds else cue.takes
            step = min(seconds, (stop - cue.gone) / hurry)
            cue.gone += step * hurry
            seconds -= step
            self._pass(step * hurry)
            self._move_on()
        self._pass(max(seconds, 0))

    def finish(self) -> None:
        while self._cues:
            self._cues[0].gone = self._cues[0].takes
            self._move_on()
        self._move_on()
        self._pass(math.inf)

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

    def _take_back(self, before: Board, column: int) -> None:
        """A pour runs back from as far as it has come. One that has not begun is never shown."""
        if self._cues and not self._cues[-1].rewinds:
            cue = self._cues.pop()
            reel, reached = cue.reel, cue.gone
        else:
            reel = Reel(before, column, self.style)
            reached = reel.length
        if reached:
            self._cues.append(_Cue(reel, reached, 0, min(self.style["rewindDuration"], reached)))

    def _move_on(self) -> None:
        takes = self.style["nozzleGlideDuration"]
        while self._cues and self._cues[0].over:
            done = self._cues.popleft()
            if self._wanted is None:
                self._place.head_for(done.reel.column, takes)
        goal = next((cue.reel.column for cue in self._cues if cue.needs_nozzle), self._wanted)
        if goal is not None:
            self._place.head_for(goal, takes)
        self._line.head_for(float(self._aimed is not None and not self._cues), takes)
        if self._won and not self._cues:
            self._won = False
            self.gleam.run(self.style["gleamDuration"])
