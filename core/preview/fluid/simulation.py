"""The liquid of a whole board: applies each frame's orders, steps the tubes that are awake, and takes snapshots."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..vessel import Floats, Pose, round_tube
from .messages import FLUID_KNOBS, Flow, FluidSetup, Orders, Particles, TubeSize
from .physics import particles_per_unit, physics_of
from .relaxation import scratch_for
from .rest_positions import RestFinder, RestPositions
from .state import PARTICLE, TUBE
from .stepping import copy_out, run
from .vessel_tables import stack_tables, table_of

_CALM = 1.0  # seconds for which a tube that is left alone goes on sloshing
_EASING = 0.5  # seconds in which its particles then move to their rest positions
_LONGEST = 0.25  # seconds simulated for one order, so that a stall does not cause another
_STILL = 1e-7
_PLAIN_TUBE = round_tube(1.5)

_rest_finder = lru_cache(maxsize=128)(RestFinder)


@cache
def warm_up() -> None:
    """Compile the kernels, or load them."""
    defaults = {knob.key: knob.default for knob in FLUID_KNOBS}
    fluid = Fluid(FluidSetup(0.2, defaults, [TubeSize(_PLAIN_TUBE, 1)], [Pose(0, 0)], [1]))
    fluid.advance(Orders(0.02, (Pose(0.1, 0),), (1,), ()))
    fluid.particles()


class Fluid:
    """Not thread-safe. Each tube is awake, or easing towards its rest positions, or asleep in them."""

    def __init__(self, setup: FluidSetup) -> None:
        self._sizes = sizes = setup.sizes
        self._capacities = np.array([size.capacity for size in sizes], int)
        self._vessels = list(dict.fromkeys(size.vessel for size in sizes)) or [_PLAIN_TUBE]
        tables = [table_of(vessel) for vessel in self._vessels]
        per_unit = particles_per_unit(setup.unit_area, int(self._capacities.sum()), setup.settings)
        self._room = int(self._capacities.max(initial=1)) * per_unit  # particles to a tube
        self._physics = physics_of(setup.unit_area, per_unit, setup.settings)
        self._tables, self._scratch = stack_tables(tables), scratch_for(tables, self._physics, self._room)
        self.reset(setup.poses, setup.holds)

    def reset(self, poses: Sequence[Pose], holds: Sequence[float]) -> None:
        """Put everything at rest at once."""
        self._tubes = np.zeros(len(poses), TUBE)
        self._tubes["kind"] = [self._vessels.index(size.vessel) for size in self._sizes]
        self._particles = np.zeros((len(poses), self._room), PARTICLE)
        self._spare = 0.0  # seconds ordered but not yet simulated
        self._easing: dict[int, tuple[Floats, Floats]] = {}  # where its particles start, and where they end
        self._asleep = np.ones(len(poses), bool)
        self._pictures: dict[int, NDArray[np.float32]] = {}  # of sleeping tubes
        self._take(poses, holds, ())
        self._tubes["rng"] = np.arange(len(poses)) * 7919 + 1
        self._tubes["unfed"] = 1
        for index, count in enumerate(self._wanted().tolist()):
            self._put_to_rest(index, count)

    def advance(self, orders: Orders) -> None:
        tubes = self._tubes
        disturbed = self._take(orders.poses, orders.holds, orders.flows)
        wanted = self._wanted()
        wrong = wanted != tubes["count"]
        if wrong.any():
            # Jumping to rest positions looks calmest, for an undo or for a change of most of a tube.
            sudden = (abs(wanted - tubes["count"]) > self._capacities * self._physics.per_unit / 5) & ~self._flowing()
            for index in np.flatnonzero(wrong & (sudden | self._asleep & ~disturbed)).tolist():
                self._put_to_rest(index, int(wanted[index]))
                wrong[index] = False
        disturbed &= (wanted > 0) | self._flowing()
        disturbed |= wrong
        for index in np.flatnonzero(disturbed & (tubes["awake"] == 0)).tolist():
            self._wake(index)
        if self._asleep.all():
            return
        seconds = min(orders.seconds, _LONGEST)
        tubes["calm"] = np.where(disturbed, 0, tubes["calm"] + seconds)
        tubes["calm"] = np.where(tubes["falling"], np.minimum(tubes["calm"], _CALM / 3), tubes["calm"])
        self._simulate(seconds)
        for index in np.flatnonzero(~self._asleep & (tubes["calm"] > _CALM)).tolist():
            self._ease(index)

    def particles(self) -> Particles:
        tubes, pictures, falling = self._tubes, dict(self._pictures), {}
        wanted = [index for index in range(len(tubes)) if index not in pictures]
        if wanted:
            counts, in_air = tubes["count"].tolist(), tubes["falling"].tolist()
            out, start = np.empty((sum(counts[index] for index in wanted), 4), np.float32), 0
            copy_out(tubes, self._particles, self._tables, np.array(wanted, np.intp), out)
            for index in wanted:
                end = start + counts[index]
                pictures[index] = out[start : end - in_air[index]].copy()
                if in_air[index]:
                    falling[index] = out[end - in_air[index] : end].copy()
                if self._asleep[index]:
                    self._pictures[index] = pictures[index]
                start = end
        held = tuple(pictures[index] for index in range(len(tubes)))
        return Particles(held, falling, self._physics.spacing, self._physics.per_unit, tuple(self._asleep.tolist()))

    def _take(self, poses: Sequence[Pose], holds: Sequence[float], flows: Sequence[Flow]) -> NDArray[np.bool_]:
        """Record new orders, and return which tubes they move or pour."""
        tubes = self._tubes
        if not len(poses) == len(holds) == len(tubes):
            raise ValueError(f"The fluid has {len(tubes)} tubes. Make a new one for another number.")
        moved = np.zeros(len(tubes), bool)
        for name, values in zip(("x", "y", "angle"), zip(*poses, strict=True), strict=False):
            tubes["from_" + name] = tubes[name]
            tubes[name] = values
            moved |= abs(tubes[name] - tubes["from_" + name]) > _STILL
        tubes["from_holds"] = tubes["holds"]
        tubes["holds"] = np.clip(holds, 0, self._capacities)
        tubes["side"] = tubes["fed"] = 0
        for flow in flows:
            source = tubes[flow.source]
            source["target"], source["side"] = range(len(tubes))[flow.target], flow.side
            source["keeps"] = max(flow.left, 0) * self._physics.per_unit
            tubes["fed"][flow.target] = 1
        return moved | self._flowing()

    def _wanted(self) -> NDArray[np.int64]:
        return (self._tubes["holds"] * self._physics.per_unit + 0.5).astype(np.int64)

    def _flowing(self) -> NDArray[np.bool_]:
        return (self._tubes["side"] | self._tubes["fed"]) != 0

    def _simulate(self, seconds: float) -> None:
        step = self._physics.step
        count = int((self._spare + seconds) / step + 1e-6)
        if count and seconds > 0:
            steps = np.minimum((np.arange(1, count + 1) * step - self._spare) / seconds, 1)
            run(self._tubes, self._particles, self._tables, self._physics, self._scratch, steps)
        self._spare += seconds - count * step

    def _wake(self, index: int) -> None:
        tube = self._tubes[index]
        pose = Pose(tube["from_x"], tube["from_y"], tube["from_angle"])
        tube["middle_x"], tube["middle_y"] = pose.place(0, self._sizes[index].vessel.height / 2)
        tube["drift_x"] = tube["drift_y"] = tube["spin"] = tube["rising"] = tube["overtime"] = tube["urge"] = 0
        tube["turn"], tube["queue"] = pose.angle, 0
        tube["awake"], self._asleep[index] = 1, False
        self._easing.pop(index, None)
        self._pictures.pop(index, None)

    def _rest_positions(self, index: int, count: int) -> RestPositions:
        finder = _rest_finder(self._sizes[index].vessel, self._physics.spacing)
        lean = float(self._tubes["angle"][index]) + math.atan2(-self._physics.gravity_x, -self._physics.gravity_y)
        return finder.positions(count, round(lean, 3))

    def _put_to_rest(self, index: int, count: int) -> None:
        tube = self._tubes[index]
        tube["count"], tube["falling"], tube["awake"], self._asleep[index] = count, 0, 0, True
        self._place(index, self._rest_positions(index, count).places)
        self._easing.pop(index, None)
        self._pictures.pop(index, None)

    def _place(self, index: int, places: Floats) -> None:
        held = self._particles[index, : len(places)]
        held["x"], held["y"] = places.T
        held["vx"] = held["vy"] = held["falling"] = held["loose"] = held["fresh"] = 0

    def _ease(self, index: int) -> None:
        tube = self._tubes[index]
        count, progress = int(tube["count"]), (tube["calm"] - _CALM) / _EASING
        if progress >= 1 or count == 0:
            self._put_to_rest(index, count)
            return
        if index not in self._easing:
            held = self._particles[index, :count]
            start = np.column_stack([held["x"], held["y"]])
            self._easing[index] = start, self._rest_positions(index, count).assigned_to(start)
            tube["awake"] = 0
        start, end = self._easing[index]
        self._place(index, start + (end - start) * progress**2 * (3 - 2 * progress))
