"""What all of sort's looks share: tubes in rows, and the queue of what happens to them."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import partial

from ...assets import Asset
from ...editing import Spot
from ...errors import CannotShow
from ...motion import eases
from ...motion.artwork import usable
from ...motion.cues import Cue, Cues
from ...motion.rows import Rows, arrange
from ...motion.slosh import Slosh
from ...motion.timeline import Timeline, tween
from ...motion.vessel import Pose, Vessel, round_tube
from ...session import Event, Happening
from ...show import Show
from ...style import Style
from ..level import Move, SortLevel

MOST_TUBES = 120
MOST_SLOTS = 256
MOST_COLOURS = 256
SPARKLE = 0.9  # seconds
_TICK = 1 / 60


@dataclass(eq=False)
class TubeView:
    units: list[int]  # those at rest in it, bottom first
    x: float = 0.0  # its place in the rows
    y: float = 0.0
    rise: float = 0.0  # 1 when selected
    shake: float = 0.0
    scale: float = 1.0
    glow: float = 0.0
    finished: float = 0.0  # 1 while it is full of one colour
    sparkle: float = 0.0  # seconds left
    away: Pose | None = None  # while it travels
    forward: float = 0.0  # towards the camera
    passing: tuple[int, float] | None = None  # liquid on its way in or out: the colour, and how many units
    slosh: Slosh = field(default_factory=Slosh)


class TubeShow(Show, ABC):
    def __init__(self, style: Style, *, solid: bool) -> None:
        self.style, self.solid = style, solid
        self.tubes: list[TubeView] = []
        self.vessel = round_tube(3.7)
        self.capacity = 1
        self.time = 0.0
        self.width = self.height = self._aspect = 1.0
        self._cues = Cues()
        self._held: int | None = None  # these two are the board's, and perhaps not yet in the picture
        self._tube_count = 0
        self.hinted: Move | None = None
        self._made: list[tuple[Cue, ...]] = []  # for each move that was heard, its cues
        self._urgent: Cue | None = None  # whatever is before it hurries
        self._refitting = False

    @abstractmethod
    def _shape(self) -> Vessel: ...

    @abstractmethod
    def _transfer(self, move: Move, *, undoing: bool) -> Timeline:
        """Takes units from the source's list to the target's, starting from the selected pose if there is one."""

    @abstractmethod
    def _room(self) -> tuple[float, float]:
        """What moves need: the board's least width, and the height kept free above the top row."""

    def pose(self, tube: TubeView) -> Pose:
        return tube.away or Pose(tube.x + tube.shake, tube.y)

    @property
    def mesh(self) -> Asset | None:
        """The designer's own glass, if it is in use."""
        return usable("mesh", self.style["tubeMesh"]) if self.solid else None

    @property
    def extent(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def left(self) -> float | None:
        return self._cues.left if self._cues else None

    @property
    def restless(self) -> bool:
        return bool(self._cues) or any(tube.sparkle or not tube.slosh.calm for tube in self.tubes)

    def check(self, position: SortLevel) -> None:
        slots = max([position.capacity, *(len(tube.units) for tube in position.tubes)])
        if len(position.tubes) > MOST_TUBES or slots > MOST_SLOTS or len(position.counts()) > MOST_COLOURS:
            most = f"{MOST_TUBES} tubes of {MOST_SLOTS} units, in {MOST_COLOURS} colours"
            raise CannotShow(f"the preview draws at most {most}")

    def caveat(self, position: SortLevel) -> str:
        return ""

    def build(self, position: SortLevel) -> None:
        self._cues.kill()
        self._held, self.capacity, self.time = None, max(position.capacity, 1), 0.0
        self._tube_count, self._refitting = len(position.tubes), False
        self.vessel = self._shape()
        self.tubes = [TubeView(list(t.units), finished=position.is_complete(t)) for t in position.tubes]
        self.hinted, self._made = None, []
        self._slide(len(self.tubes), 0).kill(complete=True)

    def fit(self, aspect: float) -> None:
        if aspect == self._aspect:
            return
        self._aspect = aspect
        if not self._cues:
            self._slide(len(self.tubes), 0).kill(complete=True)
            self._calm()
        elif not self._refitting:
            self._refitting = True
            self._cues.add(None, self._refit)

    def _refit(self) -> Timeline:
        self._refitting = False
        return self._slide(len(self.tubes), self.style["reflowDuration"])

    def hear(self, event: Event, position: SortLevel) -> None:
        move: Move | None = event.move
        self._tube_count = len(position.tubes)
        if event.what not in (Happening.SELECTED, Happening.REFUSED):
            self.hinted = None
        match event.what:
            case Happening.RESTARTED:
                self.build(position)
            case Happening.SELECTED:
                self._select(event.spot.column if event.spot else None)
            case Happening.REFUSED if event.spot:
                self._cues.add([event.spot.column], partial(self._refuse, event.spot.column))
            case Happening.MOVED if move:
                self._make(move, completes=position.is_complete(position.tubes[move.target]))
            case Happening.UNDONE if move:
                self._take_back(move, completes=position.is_complete(position.tubes[move.source]))
            case Happening.UNDONE | Happening.BOOSTED:
                self._select(None)
                self._urgent = self._cues.add(None, partial(self._reflow, len(position.tubes)))

    def _make(self, move: Move, *, completes: bool) -> None:
        self._select(None, keeping=move.source)
        cues = [self._cues.add(move[:2], partial(self._carry, move, undoing=False))]
        if completes:
            cues.append(self._cues.add([move.target], partial(self._complete, move.target)))
        self._made.append(tuple(cues))

    def _take_back(self, move: Move, *, completes: bool) -> None:
        """A move that the picture has not begun is never shown."""
        self._select(None)
        withdrawn = [self._cues.withdraw(cue) for cue in (self._made.pop() if self._made else ())[::-1]]
        if withdrawn and withdrawn[-1]:
            self._cues.add([move.source], partial(self._raise, move.source, 0.0))
            return
        back = Move(move.target, move.source, move.quantity)
        self._urgent = self._cues.add(move[:2], partial(self._carry, back, undoing=True))
        if completes:
            self._cues.add([move.source], partial(self._complete, move.source))

    def _carry(self, move: Move, *, undoing: bool) -> Timeline:
        self.tubes[move.source].finished = 0.0
        return self._transfer(move, undoing=undoing)

    def hint(self, move: Move) -> None:
        self.hinted = move
        self._cues.add(move[:2], partial(self._point_out, move))

    def advance(self, seconds: float) -> None:
        behind = 8 if self._urgent in self._cues.waiting else len(self._cues.waiting) - 2
        seconds *= 1 + min(max(behind, 0), 8) / 4  # catch up with quick fingers
        ticks = math.ceil(seconds / _TICK - 1e-6)
        for _ in range(ticks):
            self._tick(seconds / ticks)

    def finish(self) -> None:
        self._cues.finish()
        self._calm()

    def spot_at(self, x: float, y: float) -> Spot | None:
        reach, above = 0.5 + min(self.style["spacingX"], 1) / 2, 0.7 * min(self.style["spacingY"], 1.5)
        for index, tube in enumerate(self.tubes[: self._tube_count]):
            if abs(x - tube.x) <= reach and -0.3 <= y - tube.y <= self.vessel.height + above:
                return Spot(index, 0)
        return None

    @property
    def _reach(self) -> float:
        """The height that settings are shares of. Very tall tubes would otherwise fly off the screen."""
        return min(self.vessel.height, 5)

    @property
    def _lift(self) -> float:
        return self.style["liftHeight"] * self._reach

    def _tick(self, seconds: float) -> None:
        self.time += seconds
        self._cues.advance(seconds)
        for tube in self.tubes:
            tube.sparkle = max(tube.sparkle - seconds, 0.0)

    def _calm(self) -> None:
        for tube in self.tubes:
            tube.slosh, tube.sparkle = Slosh(), 0.0

    def _select(self, index: int | None, keeping: int | None = None) -> None:
        """A move keeps its source up, and lowers it itself."""
        for tube, rise in ((self._held, 0.0), (index, 1.0)):
            if tube is not None and tube != keeping and self._held != index:
                self._cues.add([tube], partial(self._raise, tube, rise))
        self._held = index

    def _raise(self, index: int, rise: float) -> Timeline:
        return Timeline().append(self.style["selectDuration"], eases.out_cubic, tween(self.tubes[index], "rise", rise))

    def _refuse(self, index: int) -> Timeline:
        shake = tween(self.tubes[index], "shake", self.style["invalidShake"])
        return Timeline().append(self.style["invalidDuration"], eases.shake, shake)

    def _point_out(self, move: Move) -> Timeline:
        timeline, takes = Timeline(), self.style["hintDuration"]
        for tube in (self.tubes[move.source], self.tubes[move.target]):
            timeline.insert(0, takes, eases.pulse, tween(tube, "scale", 1 + self.style["hintScale"]))
            timeline.join(takes, eases.pulse, tween(tube, "glow", 1))
        return timeline

    def _complete(self, index: int) -> Timeline:
        tube, takes = self.tubes[index], self.style["completedDuration"]
        tube.sparkle = SPARKLE
        swell = Timeline().append(takes, eases.punch, tween(tube, "scale", 1 + self.style["completedPunch"]))
        return swell.join(takes, eases.out_cubic, tween(tube, "finished", 1))

    def _reflow(self, count: int) -> Timeline:
        takes = self.style["reflowDuration"]
        added = [TubeView([], x, y, scale=0) for x, y in self._rows(count).places[len(self.tubes) :]]
        self.tubes += added
        timeline = self._slide(count, takes)
        for tube in added:
            timeline.join(takes, eases.out_back, tween(tube, "scale", 1))
        for tube in self.tubes[count:]:
            timeline.join(takes, eases.out_cubic, tween(tube, "scale", 0))
        return timeline.call(lambda: setattr(self, "tubes", self.tubes[:count]))

    def _rows(self, count: int) -> Rows:
        gap = self.style["spacingX"], self.style["spacingY"]
        return arrange(count, self.vessel.height, gap, self.style["maxPerRow"], self._aspect)

    def _slide(self, count: int, takes: float) -> Timeline:
        rows, timeline = self._rows(count), Timeline()
        (least, headroom), below = self._room(), 0.45  # for the shelf
        width, above = max(rows.width + 0.3, least), max(headroom - self.style["spacingY"], 0)
        timeline.append(takes, eases.smooth, tween(self, "width", width))
        timeline.join(takes, eases.smooth, tween(self, "height", rows.height + below + above))
        for tube, (x, y) in zip(self.tubes, rows.places, strict=False):
            timeline.join(takes, eases.smooth, tween(tube, "x", x))
            timeline.join(takes, eases.smooth, tween(tube, "y", y + (below - above) / 2))
        return timeline
