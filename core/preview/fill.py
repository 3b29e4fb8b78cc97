"""The heights of layers of liquid, of given volumes, in a tilted vessel."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .vessel import Floats, Vessel

_SHEETS = 32  # slices from the middle of a round vessel to its front
_GUESSES = np.linspace(0, 1, 17)


class Fill:
    """A flat vessel is its outline. A round one is a stack of outlines, one for each slice of its depth.

    Heights are measured along the board's up from the vessel's origin. The mouth counts as closed.
    """

    def __init__(self, vessel: Vessel, *, solid: bool) -> None:
        self.vessel = vessel
        sheets = _sheets(vessel) if solid else [(vessel.outline, 1.0)]
        self._starts = np.concatenate([outline for outline, _ in sheets])
        self._ends = np.concatenate([np.roll(outline, -1, axis=0) for outline, _ in sheets])
        self._depths = np.concatenate([np.full(len(outline), depth) for outline, depth in sheets])

    def volume(self, angle: float, height: float) -> float:
        return float(_below(self._edges(angle), np.array([height]))[0][0])

    def heights(self, angle: float, volumes: Sequence[float]) -> Floats:
        """The height below which each of the volumes lies."""
        edges, wanted = self._edges(angle), np.asarray(volumes, float)
        lowest, highest = edges[0].min(), (edges[0] + edges[1]).max()
        guesses = lowest + (highest - lowest) * _GUESSES
        known = _below(edges, guesses)[0]
        step = np.clip(np.searchsorted(known, wanted), 1, len(guesses) - 1)
        heights = np.interp(wanted, known, guesses)
        for _ in range(8):  # Newton's method, kept between the two guesses that bracket the answer
            volume, surface = _below(edges, heights)
            if np.abs(wanted - volume).max(initial=0) < 1e-6:
                break
            heights = np.clip(heights + (wanted - volume) / np.maximum(surface, 1e-3), guesses[step - 1], guesses[step])
        return heights

    def chord(self, angle: float, height: float) -> tuple[float, float]:
        """The middle and the half-length of the surface at a height, along the board's x."""
        cos, sin = math.cos(angle), math.sin(angle)
        ring = np.vstack([self.vessel.outline, self.vessel.outline[:1]])
        across, above = ring @ (cos, -sin), ring @ (sin, cos) - height
        cut = np.flatnonzero(above[:-1] * above[1:] < 0)
        if not len(cut):
            return float(across[np.abs(above).argmin()]), 0.05
        ends = across[cut] + (across[cut + 1] - across[cut]) * above[cut] / (above[cut] - above[cut + 1])
        return float(ends.max() + ends.min()) / 2, max(float(ends.max() - ends.min()) / 2, 0.05)

    def spill_angles(self, volumes: Floats | float, side: int = 1, head: float = 0) -> Floats:
        """How far the vessel tips towards a side, in radians, before each volume stands `head` above the lip."""
        return np.asarray(np.interp(-volumes, *self._spills(side, head)))

    @lru_cache(maxsize=128)  # noqa: B019  # fills are cached themselves, and small
    def _spills(self, side: int, head: float) -> tuple[Floats, Floats]:
        x, y = self.vessel.lip(side)
        tilts = np.radians(np.linspace(0, 130, 66))
        lips = y * np.cos(tilts) - side * x * np.sin(tilts)
        held = np.array([self.volume(-side * tilt, lip + head) for tilt, lip in zip(tilts, lips, strict=True)])
        held = np.minimum.accumulate(held)
        last = np.searchsorted(-held, -1e-4) + 1  # the first tilt that empties it
        return -held[:last], tilts[:last]

    def _edges(self, angle: float) -> tuple[Floats, Floats, Floats]:
        """For each edge: its lower end, its rise, and the area of its shadow, negative if it faces down."""
        across, up = np.array([math.cos(angle), -math.sin(angle)]), np.array([math.sin(angle), math.cos(angle)])
        start, end = self._starts @ up, self._ends @ up
        shadow = (self._starts - self._ends) @ across * self._depths
        return np.minimum(start, end), np.maximum(np.abs(end - start), 1e-12), shadow


def _below(edges: tuple[Floats, Floats, Floats], heights: Floats) -> tuple[Floats, Floats]:
    """The volume under each height, and the area of the surface there, by Green's theorem."""
    low, rise, shadow = edges
    under = np.clip((heights[:, None] - low) / rise, 0, 1)
    mean = under * (low + under * rise / 2) + (1 - under) * heights[:, None]
    return mean @ shadow, (1 - under) @ shadow


def _sheets(vessel: Vessel) -> list[tuple[Floats, float]]:
    radii, sheets = (vessel.right - vessel.left) / 2, []
    cuts = radii.max() * np.sin(np.linspace(0, math.pi / 2, 2 * _SHEETS + 1))  # closer where the wall turns away
    for near, middle, far in zip(cuts[:-1:2], cuts[1::2], cuts[2::2], strict=True):
        half = np.sqrt(np.maximum(radii**2 - middle**2, 0))
        sheets.append((Vessel(vessel.ys, -half, half).outline, 2 * float(far - near)))
    return sheets


@lru_cache(maxsize=256)
def fill_of(vessel: Vessel, solid: bool) -> Fill:
    return Fill(vessel, solid=solid)
