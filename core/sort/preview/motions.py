"""Sort's tubes in their places, and the motions that all its looks share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, partial

from ...pack.assets import Asset
from ...pack.style import Style
from ...preview import eases
from ...preview.artwork import usable
from ...preview.timeline import Timeline, tween
from ...preview.vessel import Pose, Vessel, round_tube
from ..arrangement import tall_tubes
from ..level import Mode, Move, SortLevel, Tube
from .filling import Spread, as_styled, best_gaps, best_stretch
from .layouts import BESIDE, SHELF, Placing, Stage, place, staged
from .tubes import ShownTube

SPARKLE = 0.9  # seconds
_BELOW = SHELF + 0.25  # tube widths under the lowest base: a shelf, whose front reaches lower in 3D
LOWEST_SPOUT = 0.62  # of its own height: how far above a short target's base a tube must pour from


class TubeMotions(ABC):
    """Builds the timelines that move tubes. `TubeShow` decides when they are played.

    A motion is a method that returns a timeline. It changes no tube until that is played: a custom look may drop it.
    """

    def __init__(self, style: Style, *, solid: bool) -> None:
        self.style, self.solid = style, solid
        self.tubes: list[ShownTube] = []
        self.vessel = round_tube(3.7)  # these two are of a tube with no capacity of its own
        self.capacity = 1
        self.largest = 1  # of all the capacities
        self.width = self.height = self._aspect = 1.0
        self.placing = Placing(())
        self.spread = as_styled(style)
        self._built = SortLevel(1, Mode.RUN, ())  # the position that the tubes were made for

    @abstractmethod
    def _shape(self, capacity: int) -> Vessel:
        """The glass for a capacity. Units are as large in one tube as in any other."""

    @abstractmethod
    def _room(self, tallest: float) -> tuple[float, float]:
        """What moves need: the board's least width, and the height kept free above the top row."""

    @abstractmethod
    def middles(self, tube: ShownTube) -> tuple[float, ...]:
        """The height of the middle of each slot in an upright tube."""

    @abstractmethod
    def transfer(self, move: Move, *, undoing: bool) -> Timeline:
        """Takes units from the source's list to the target's, starting from the selected pose if there is one."""

    def cancel_transfer(self, move: Move) -> None:
        """Clear away what a transfer that was cut short has left in the air."""
        for tube in (self.tubes[move.source], self.tubes[move.target]):
            tube.away, tube.passing, tube.forward = None, None, 0.0

    def pose(self, tube: ShownTube) -> Pose:
        x, y = tube.foot
        return tube.away or Pose(x + tube.shake, y)

    def key_place(self, tube: ShownTube, slot: int) -> tuple[float, float]:
        """The board position of a slot's key. It hangs at the side, clear of its unit's symbol."""
        middles = self.middles(tube)
        height = middles[min(slot, len(middles) - 1)] - min(0.22, 0.3 * tube.vessel.height / tube.capacity)
        return self.pose(tube).place((tube.vessel.walls(height)[1] - 0.07) * tube.size, height * tube.size)

    @property
    def mesh(self) -> Asset | None:
        """The designer's own glass, if it is in use."""
        return usable("mesh", self.style["tubeMesh"]) if self.solid else None

    @property
    def pitch(self) -> float:
        """From one tube to the next in a row."""
        return 1 + self.spread.across

    @property
    def _stretches(self) -> bool:
        """Whether `_shape` heeds the spread's stretch."""
        return False

    @property
    def _reach(self) -> float:
        """The height that the style's heights are shares of. It is capped, or tall tubes would leave the screen."""
        return min(self.vessel.height, 5)

    @property
    def _lift(self) -> float:
        return self.style["liftHeight"] * self._reach

    def select(self, index: int, selected: bool) -> Timeline:
        rise = tween(self.tubes[index], "rise", float(selected))
        return Timeline().append(self.style["selectDuration"], eases.out_cubic, rise)

    def invalid(self, index: int) -> Timeline:
        shake = tween(self.tubes[index], "shake", self.style["invalidShake"])
        return Timeline().append(self.style["invalidDuration"], eases.shake, shake)

    def point_out(self, move: Move) -> Timeline:
        timeline, takes = Timeline(), self.style["hintDuration"]
        for tube in (self.tubes[move.source], self.tubes[move.target]):
            timeline.insert(0, takes, eases.pulse, tween(tube, "scale", 1 + self.style["hintScale"]))
            timeline.join(takes, eases.pulse, tween(tube, "glow", 1))
        return timeline

    def completed(self, index: int) -> Timeline:
        tube, takes = self.tubes[index], self.style["completedDuration"]
        swell = Timeline().call(partial(setattr, tube, "sparkle", SPARKLE))
        swell.append(takes, eases.punch, tween(tube, "scale", 1 + self.style["completedPunch"]))
        return swell.join(takes, eases.out_cubic, tween(tube, "finished", 1))

    def reflow(self, count: int) -> Timeline:
        takes = self.style["reflowDuration"]
        timeline = self._slide(count, takes)
        for tube in self.tubes:
            stays = tube.index < count
            timeline.join(takes, eases.out_back if stays else eases.out_cubic, tween(tube, "scale", float(stays)))
        return timeline

    def _measure_for(self, count: int) -> Callable[[Spread], Stage]:
        """The first `count` tubes' stage, with the room that moves need. Those beyond the position's own are extra."""
        level = self._built.with_tubes((*self._built.tubes, *[Tube()] * count)[:count])
        self.placing = place(level, self.style)
        givers, tall = self._givers(count), tall_tubes(self._built)
        tallest = max((tube.vessel.height for tube in givers), default=self.vessel.height)
        # A tall tube may leave the screen while it lies on its side. Room for that would shrink the whole board.
        ordinary = max((t.vessel.height for t in givers if t.index not in tall), default=self.vessel.height)

        room = cache(self._room)

        @cache
        def measure(spread: Spread) -> Stage:
            grown = spread.stretch / self.spread.stretch
            heights = [grown * tube.vessel.height for tube in self.tubes[:count]]
            stage = staged(level, self.placing.places, heights, spread.across, spread.down)
            least, headroom = room(grown * ordinary)
            least -= 2 * min((abs(x) for x, _ in stage.feet), default=0)  # none may stand in the very middle
            spout = max((y + LOWEST_SPOUT * grown * tallest for _, y in stage.feet), default=-math.inf)
            above = max(headroom - spread.down, spout + headroom - stage.height / 2, 0)
            feet = tuple((x, y + (_BELOW - above) / 2) for x, y in stage.feet)
            return Stage(feet, max(stage.width + BESIDE, least), stage.height + _BELOW + above)

        return measure

    def _stage(self, count: int) -> tuple[Stage, Spread]:
        measure, spread = self._measure_for(count), as_styled(self.style)
        if self.style["fitToCamera"]:
            spread = best_gaps(lambda each: measure(each)[1:], self.style, self._aspect, self.spread.stretch)
        return measure(spread), spread

    def _slide(self, count: int, takes: float) -> Timeline:
        """Take the first `count` tubes to their places, and the board to the size that they need."""
        stage, spread = self._stage(count)
        timeline = Timeline().call(partial(setattr, self, "spread", spread))
        timeline.append(takes, eases.smooth, tween(self, "width", stage.width))
        timeline.join(takes, eases.smooth, tween(self, "height", stage.height))
        for tube, (x, y) in zip(self.tubes, stage.feet, strict=False):
            timeline.join(takes, eases.smooth, tween(tube, "x", x))
            timeline.join(takes, eases.smooth, tween(tube, "y", y))
        return timeline

    def _fill_screen(self) -> None:
        """Give the tubes, which are at rest, the heights and the places that suit the screen."""
        self._stretch_by(1)
        if self._stretches and self.style["fitToCamera"]:
            measure = self._measure_for(len(self.tubes))
            self._stretch_by(best_stretch(lambda each: measure(each)[1:], self.style, self._aspect, self.vessel.height))
        self._slide(len(self.tubes), 0).kill(complete=True)

    def _stretch_by(self, stretch: float) -> None:
        self.spread = as_styled(self.style, stretch)
        self.vessel = self._shape(self.capacity)
        for tube in self.tubes:
            tube.vessel = self._shape(tube.capacity)

    def _givers(self, count: int) -> list[ShownTube]:
        """Those that may ever pour."""
        gates = (tube.gate for tube in self._built.tubes)
        takers = {index for index, gate in enumerate(gates) if gate and gate.blocks_out and not gate.trigger}
        return [tube for tube in self.tubes[:count] if tube.index not in takers]

    def _show_at_rest(self, position: SortLevel) -> None:
        """Show a board at rest."""
        self._built, self.capacity = position, max(position.capacity, 1)
        self.largest = max([self.capacity, *(tube.capacity or 0 for tube in position.tubes)])
        self.tubes = [self._shown(index, tube) for index, tube in enumerate(position.tubes)]
        for shown, tube in zip(self.tubes, position.tubes, strict=True):
            shown.finished = position.is_complete(tube)
        self._fill_screen()

    def _add_tubes(self, count: int) -> None:
        """Add empty tubes, up to this many in all. They have no size until `reflow` is played."""
        added = [self._shown(index, Tube()) for index in range(len(self.tubes), count)]
        self.tubes += added
        places = self._stage(count)[0].feet
        for tube in added:
            (tube.x, tube.y), tube.scale = places[tube.index], 0.0

    def _shown(self, index: int, tube: Tube) -> ShownTube:
        capacity = self.capacity if tube.capacity is None else max(tube.capacity, 1)
        shown = ShownTube(index, list(tube.units), capacity, self._shape(capacity), tube.tag)
        shown.set_blockers(tube)
        return shown
