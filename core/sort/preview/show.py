"""What all of sort's looks share: tubes in their places, and the queue of what happens to them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import partial

from ...assets import Asset
from ...editing import Spot
from ...errors import CannotShow
from ...motion import eases
from ...motion.artwork import usable
from ...motion.cues import Cue, Cues
from ...motion.rows import Rows
from ...motion.slosh import Slosh
from ...motion.timeline import Timeline, tween
from ...motion.vessel import Pose, Vessel, round_tube
from ...session import Event, Happening
from ...show import Show
from ...style import Style
from ..level import Mode, Move, SortLevel, Tube
from .custom import Look
from .director import Director
from .fittings import Flight, Refitting, changed_fittings
from .layouts import Placing, place
from .tubes import ShownTube, hidden_in

MOST_TUBES = 120
MOST_SLOTS = 256
MOST_COLOURS = 256
SPARKLE = 0.9  # seconds
LOWEST_SPOUT = 0.62  # of its own height: how far above a short target's base a tube must pour from
_TICK = 1 / 60


class TubeShow(Show, ABC):
    """The motions, from `transfer` to `reflow`, change nothing until they are played: a custom look may drop them."""

    def __init__(self, style: Style, *, solid: bool) -> None:
        self.style, self.solid = style, solid
        self.tubes: list[ShownTube] = []
        self.flights: list[Flight] = []
        self.vessel = round_tube(3.7)  # these two are of a tube with no capacity of its own
        self.capacity = self.largest = 1
        self.time = 0.0
        self.width = self.height = self._aspect = 1.0
        self.placing = Placing(Rows((), 1, 1))
        self._cues = Cues()
        self._held: int | None = None  # these two are the board's, and perhaps not yet in the picture
        self._heard = SortLevel(1, Mode.RUN, ())
        self.hinted: Move | None = None
        self._made: list[tuple[Cue, ...]] = []  # for each move that was heard, its cues
        self._urgent: Cue | None = None  # whatever is before it hurries
        self._refitting = False
        self._director: Director | None = None

    @abstractmethod
    def _shape(self, capacity: int) -> Vessel:
        """Units are as large in one tube as in any other."""

    @abstractmethod
    def _room(self, tallest: float) -> tuple[float, float]:
        """What moves need: the board's least width, and the height kept free above the top row."""

    @abstractmethod
    def middles(self, tube: ShownTube) -> tuple[float, ...]:
        """The height of the middle of each slot in an upright tube."""

    @abstractmethod
    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        """Takes units from the source's list to the target's, starting from the selected pose if there is one."""

    def ground(self, move: Move) -> None:
        """Clear away what a transfer that was cut short has left in the air."""
        for tube in (self.tubes[move.source], self.tubes[move.target]):
            tube.away, tube.passing, tube.forward = None, None, 0.0

    def direct(self, look: type[Look]) -> None:
        """Move as a custom look has it, from the next `build`."""
        self._director = Director(self, look)

    def pose(self, tube: ShownTube) -> Pose:
        x, y = tube.foot
        return tube.away or Pose(x + tube.shake, y)

    def key_place(self, tube: ShownTube, slot: int) -> tuple[float, float]:
        """On the board. A key hangs at the side, clear of its unit's symbol."""
        middles = self.middles(tube)
        height = middles[min(slot, len(middles) - 1)] - min(0.22, 0.3 * tube.vessel.height / tube.capacity)
        return self.pose(tube).place((tube.vessel.walls(height)[1] - 0.07) * tube.size, height * tube.size)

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

    @property
    def fault(self) -> str:
        return self.stand_in or (self._director.fault if self._director else "") or self.placing.fault

    @property
    def _motions(self) -> "TubeShow | Director":
        return self._director or self

    def check(self, position: SortLevel) -> None:
        slots = max([position.capacity, *(max(len(tube.units), tube.capacity or 0) for tube in position.tubes)])
        if len(position.tubes) > MOST_TUBES or slots > MOST_SLOTS or len(position.counts()) > MOST_COLOURS:
            most = f"{MOST_TUBES} tubes of {MOST_SLOTS} units, in {MOST_COLOURS} colours"
            raise CannotShow(f"the preview draws at most {most}")

    def caveat(self, position: SortLevel) -> str:
        return "; ".join(filter(None, (self.fault, self.placing.missing, self._left_out(position))))

    def _left_out(self, position: SortLevel) -> str:
        return ""

    def build(self, position: SortLevel) -> None:
        self._cues.kill()
        self._held, self.capacity, self.time = None, max(position.capacity, 1), 0.0
        self.largest = max([self.capacity, *(tube.capacity or 0 for tube in position.tubes)])
        self._heard, self._refitting = position, False
        self.vessel = self._shape(self.capacity)
        self.tubes = [self._shown(index, tube) for index, tube in enumerate(position.tubes)]
        for shown, tube in zip(self.tubes, position.tubes, strict=True):
            shown.finished = position.is_complete(tube)
        self.hinted, self._made, self.flights = None, [], []
        self._slide(len(self.tubes), 0).kill(complete=True)
        if self._director:
            self._director.begin()

    def _shown(self, index: int, tube: Tube) -> ShownTube:
        capacity = self.capacity if tube.capacity is None else max(tube.capacity, 1)
        shown = ShownTube(index, list(tube.units), capacity, self._shape(capacity), tube.tag)
        shown.wear(tube)
        return shown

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
        before, self._heard = self._heard, position
        if event.what not in (Happening.SELECTED, Happening.REFUSED):
            self.hinted = None
        match event.what:
            case Happening.RESTARTED:
                self.build(position)
            case Happening.SELECTED:
                self._select(event.spot.column if event.spot else None)
            case Happening.REFUSED if event.spot:
                self._cues.add([event.spot.column], partial(self._motions.invalid, event.spot.column))
            case Happening.MOVED if move:
                self._make(move, before, position)
            case Happening.UNDONE if move:
                self._take_back(move, before, position)
            case Happening.UNDONE | Happening.BOOSTED:
                self._select(None)
                self._urgent = self._cues.add(None, partial(self._reflow, len(position.tubes)))

    def _make(self, move: Move, before: SortLevel, after: SortLevel) -> None:
        self._select(None, keeping=move.source)
        carrying = self._cues.add(move[:2], partial(self._carry, move, undoing=False))
        self._made.append((carrying, *self._follow(move, before, after)))

    def _take_back(self, move: Move, before: SortLevel, after: SortLevel) -> None:
        """A move that the picture has not begun is never shown."""
        self._select(None)
        withdrawn = [self._cues.withdraw(cue) for cue in (self._made.pop() if self._made else ())[::-1]]
        if withdrawn and withdrawn[-1]:
            self._cues.add([move.source], partial(self._motions.select, move.source, False))
            return
        back = Move(move.target, move.source, move.quantity)
        self._urgent = self._cues.add(move[:2], partial(self._carry, back, undoing=True))
        self._follow(back, before, after)

    def _carry(self, move: Move, *, undoing: bool) -> Timeline:
        self.tubes[move.source].finished = 0.0
        return self._motions.transfer(move, undoing=undoing)

    def _follow(self, move: Move, before: SortLevel, after: SortLevel) -> list[Cue]:
        """Queue what comes of a move once its units have arrived."""
        cues, changed = [], changed_fittings(before, after)
        if after.is_complete(after.tubes[move.target]):
            cues.append(self._cues.add([move.target], partial(self._motions.completed, move.target)))
        claims: list[Hashable] = [*changed]
        if any(tube.gate and tube.gate.trigger for tube in (*before.tubes, *after.tubes)):
            claims += *move[:2], "gates"  # a gate opens only when every move before has been shown
        if claims:
            cues.append(self._cues.add(claims, partial(self._change_fittings, changed)))
        return cues

    def _change_fittings(self, wanted: dict[int, Tube]) -> Timeline:
        refitting = Refitting(self.style, self.flights, self.key_place)
        timeline = refitting.timeline({self.tubes[index]: tube for index, tube in wanted.items()})
        for index, tube in wanted.items():
            if self._director and self.tubes[index].veils.keys() != hidden_in(tube):
                timeline.call(partial(self._director.dress, self.tubes[index]))
        return timeline

    def hint(self, move: Move) -> None:
        self.hinted = move
        self._cues.add(move[:2], partial(self._motions.point_out, *move))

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
        gaps: list[tuple[float, int]] = []  # from the glass, for a layout in which tubes stand close
        for tube in self.tubes[: len(self._heard.tubes)]:
            across, up = abs(x - tube.foot[0]), y - tube.foot[1]
            if across <= reach and -0.3 <= up <= tube.vessel.height + above:
                gaps.append((across + max(-up, up - tube.vessel.height, 0), tube.index))
        return Spot(min(gaps)[1], 0) if gaps else None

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
        for tube, selected in ((self._held, False), (index, True)):
            if tube is not None and tube != keeping and self._held != index:
                self._cues.add([tube], partial(self._motions.select, tube, selected))
        self._held = index

    def select(self, index: int, selected: bool) -> Timeline:
        rise = tween(self.tubes[index], "rise", float(selected))
        return Timeline().append(self.style["selectDuration"], eases.out_cubic, rise)

    def invalid(self, index: int) -> Timeline:
        shake = tween(self.tubes[index], "shake", self.style["invalidShake"])
        return Timeline().append(self.style["invalidDuration"], eases.shake, shake)

    def point_out(self, source: int, target: int, quantity: int = 0) -> Timeline:
        timeline, takes = Timeline(), self.style["hintDuration"]
        for tube in (self.tubes[source], self.tubes[target]):
            timeline.insert(0, takes, eases.pulse, tween(tube, "scale", 1 + self.style["hintScale"]))
            timeline.join(takes, eases.pulse, tween(tube, "glow", 1))
        return timeline

    def completed(self, index: int) -> Timeline:
        tube, takes = self.tubes[index], self.style["completedDuration"]
        swell = Timeline().call(partial(setattr, tube, "sparkle", SPARKLE))
        swell.append(takes, eases.punch, tween(tube, "scale", 1 + self.style["completedPunch"]))
        return swell.join(takes, eases.out_cubic, tween(tube, "finished", 1))

    def _reflow(self, count: int) -> Timeline:
        added = [self._shown(index, Tube()) for index in range(len(self.tubes), count)]
        self.tubes += added
        places = self._rows(count).places
        for tube in added:
            (tube.x, tube.y), tube.scale = places[tube.index], 0.0
        return self._motions.reflow(count).call(lambda: setattr(self, "tubes", self.tubes[:count]))

    def reflow(self, count: int) -> Timeline:
        takes = self.style["reflowDuration"]
        timeline = self._slide(count, takes)
        for tube in self.tubes:
            stays = tube.index < count
            timeline.join(takes, eases.out_back if stays else eases.out_cubic, tween(tube, "scale", float(stays)))
        return timeline

    def _rows(self, count: int) -> Rows:
        self.placing = place([tube.vessel.height for tube in self.tubes[:count]], self.style, self._aspect)
        return self.placing.rows

    def _slide(self, count: int, takes: float) -> Timeline:
        rows, timeline = self._rows(count), Timeline()
        tallest = max((tube.vessel.height for tube in self.tubes[:count]), default=self.vessel.height)
        (least, headroom), below = self._room(tallest), 0.45  # for the shelf
        spout = max((y + LOWEST_SPOUT * tallest for _, y in rows.places), default=-math.inf)
        above = max(headroom - self.style["spacingY"], spout + headroom - rows.height / 2, 0)
        timeline.append(takes, eases.smooth, tween(self, "width", max(rows.width + 0.3, least)))
        timeline.join(takes, eases.smooth, tween(self, "height", rows.height + below + above))
        for tube, (x, y) in zip(self.tubes, rows.places, strict=False):
            timeline.join(takes, eases.smooth, tween(tube, "x", x))
            timeline.join(takes, eases.smooth, tween(tube, "y", y + (below - above) / 2))
        return timeline
