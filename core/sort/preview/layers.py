"""The vessels that hold liquid, and how high each of its layers stands."""

from abc import abstractmethod
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from ...preview import eases
from ...preview.artwork import HEIGHTS, masked_vessel, meshed_vessel, usable
from ...preview.clip import Clip, Clipped, clipped
from ...preview.fill import Fill, fill_of
from ...preview.shapes import fill_line, shaped
from ...preview.vessel import Pose, Vessel, stretched
from ..level import SortLevel
from .show import TubeShow
from .tubes import HIDDEN, Paint, ShownTube

MOST_LAYERS = 32
_SHORTEST, _TALLEST = 0.9, 12.0  # of a tube with its own capacity


class Layers(NamedTuple):
    colours: tuple[Paint, ...]  # bottom first
    tops: tuple[float, ...]  # the height of each, up the board from the tube's origin
    chord: tuple[float, float]  # the surface's middle and half-length
    slope: float = 0.0  # of the surface's rocking


class LayeredShow(TubeShow):
    unit = 1.0  # the volume of one

    @property
    def _round(self) -> bool:
        """Whether volumes are a round vessel's, or its outline's."""
        return self.solid

    def clipped(self, vessel: Vessel) -> Clipped | None:
        clip = None if self.solid else Clip.of(self.style)
        return clip and clipped(vessel, clip)

    def fill_of(self, vessel: Vessel) -> Fill:
        """Of the part that liquid may take."""
        part = self.clipped(vessel)
        return fill_of(part.held if part else vessel, self._round)

    def _omissions(self, position: SortLevel) -> str:
        shown = ([HIDDEN if slot in t.hidden else unit for slot, unit in enumerate(t.units)] for t in position.tubes)
        crowded = any(len(list(groupby(paints))) > MOST_LAYERS for paints in shown)
        return f"a tube shows {MOST_LAYERS} layers at most, so the lowest are drawn as one" if crowded else ""

    def _stretch_by(self, stretch: float) -> None:
        super()._stretch_by(stretch)
        vessel, units = self._measure()
        self.unit = self._full(vessel) / units

    def _full(self, vessel: Vessel) -> float:
        """The volume in a full vessel. A clip's fill height is a share of the depth that it leaves."""
        share, part = self.style["fullAt"], self.clipped(vessel)
        line = fill_line(vessel, share)
        if part:
            line = min(line, part.brim, eases.mix(part.shown.ys[0], part.shown.height, share))
            line = max(line, eases.mix(part.shown.ys[0], min(part.brim, vessel.shoulder), share))
        return _volume(self.fill_of(vessel), line)

    def holds(self, tube: ShownTube) -> float:
        """The units in a tube, counting the liquid on its way in or out."""
        return len(tube.units) + (tube.passing[1] if tube.passing else 0)

    def layers(self, tube: ShownTube) -> Layers:
        paints = tube.paints if tube.veils else tube.units
        runs: list[tuple[Paint, float]] = [(paint, len(list(run))) for paint, run in groupby(paints)]
        if tube.passing:
            colour, amount = tube.passing
            runs.append((colour, amount + (runs.pop()[1] if runs and runs[-1][0] == colour else 0)))
        colours = tuple(colour for colour, _ in runs[-MOST_LAYERS:])
        volumes = tuple(accumulate(amount * self.unit for _, amount in runs))[-MOST_LAYERS:]
        tops, chord = _levels(self.fill_of(tube.vessel), self.pose(tube).angle, volumes)
        slope = self._slope(tube, tube.away, tops[-1], chord[1]) if tube.away and tops else tube.slosh.slope
        return Layers(colours, tops, chord, slope)

    @abstractmethod
    def _slope(self, tube: ShownTube, pose: Pose, surface: float, half: float) -> float:
        """Of the surface in a carried vessel."""

    def middles(self, tube: ShownTube, angle: float = 0) -> tuple[float, ...]:
        """The height of each slot's middle. In a tilted tube, it is measured up the board from the origin."""
        volumes = tuple((slot + 0.5) * self.unit for slot in range(tube.capacity))
        return _levels(self.fill_of(tube.vessel), angle, volumes)[0]

    def _own_vessel(self) -> Vessel | None:
        if asset := self.mesh:
            return meshed_vessel(asset)[0]
        asset = None if self.solid else usable("mask", self.style["tubeMask"])
        return masked_vessel(asset) if asset else None

    @property
    def _stretches(self) -> bool:
        return self._own_vessel() is None

    def _built_in(self, height: float) -> Vessel:
        return shaped(self.style["vessel"], round(height, 3), 1.0 if self.solid else self.style["maskRadius"])

    def _measure(self) -> tuple[Vessel, float]:
        """A reference vessel and the units that fill it. A custom vessel is stretched only if it must be."""
        if own := self._own_vessel():
            return own, max(self.capacity, self.largest * own.height / _TALLEST)
        height = min(max(1.3 + 0.6 * self.largest, 2.2), HEIGHTS[1])
        return self._built_in(height * self.spread.stretch), self.largest

    def _shape(self, capacity: int) -> Vessel:
        vessel, units = self._measure()
        if capacity == units:
            return vessel
        if self._own_vessel():
            return stretched(vessel, max(vessel.height * capacity / units, _SHORTEST))
        fill, body = fill_of(vessel, self._round), min(vessel.shoulder, vessel.height)
        section = (fill.volume(0, body) - fill.volume(0, 0.5)) / (body - 0.5)
        shorter = (1 - capacity / units) * self._full(vessel) / section
        return self._built_in(max(vessel.height - shorter, _SHORTEST))


@lru_cache(maxsize=64)
def _volume(fill: Fill, height: float) -> float:
    return fill.volume(0, height)


@lru_cache(maxsize=512)
def _levels(fill: Fill, angle: float, volumes: tuple[float, ...]) -> tuple[tuple[float, ...], tuple[float, float]]:
    tops = tuple(map(float, fill.heights(angle, volumes)))
    return tops, fill.chord(angle, tops[-1]) if tops else (0.0, 0.0)
