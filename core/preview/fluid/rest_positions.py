"""Where particles rest: in level rows, each particle in the middle of an equal share of the liquid.

A simulation only ever comes close to this, so a tube that has calmed down is eased the rest of the way.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..vessel import Floats, Vessel
from .vessel_tables import spread

_SAMPLES = 24  # points of the inside that make up one particle's share
_ROW = 0.93  # spacings
_LOOSE_ROWS = 3  # at the top; these share out what is left over, and the rows below never depend on the count


class RestPositions(NamedTuple):
    places: Floats  # (n, 2), row by row from the bottom
    rows: NDArray[np.intp]  # (n,)
    lean: float  # radians from the vessel's own up to the liquid's, clockwise

    def assigned_to(self, places: Floats) -> Floats:
        """The rest position of each particle. Order is kept along both axes, so none has far to go."""
        across, up = _axes(self.lean)
        rising = np.argsort(places @ up, kind="stable")
        taken = np.empty_like(self.places)
        taken[rising[np.lexsort((places[rising] @ across, self.rows))]] = self.places
        return taken


class RestFinder:
    def __init__(self, vessel: Vessel, spacing: float) -> None:
        self._vessel, self._spacing = vessel, spacing
        self._points = spread(vessel, spacing / math.sqrt(_SAMPLES))
        self.positions = lru_cache(maxsize=300)(self._rest_positions)

    def _rest_positions(self, count: int, lean: float) -> RestPositions:
        if count == 0:
            return RestPositions(np.empty((0, 2)), np.empty(0, np.intp), lean)
        across, up = _axes(lean)
        rising = np.argsort(self._points @ up, kind="stable")
        wanted = count * _SAMPLES  # more than there are only if the units overfill the vessel
        points = self._points[rising[np.arange(wanted) * min(wanted, len(rising)) // wanted]]
        heights = points @ up
        rows = np.searchsorted(self._row_ends(heights), np.arange(count), side="right")
        sample_rows = np.repeat(rows, _SAMPLES)
        sideways = points @ across
        sideways = sideways[np.lexsort((sideways, sample_rows))].reshape(count, _SAMPLES).mean(axis=1)
        heights = (np.bincount(sample_rows, heights) / np.maximum(np.bincount(sample_rows), 1))[rows]
        xs, ys = (np.outer(sideways, across) + np.outer(heights, up)).T
        # The middle of a share that bends round a shoulder can be outside it.
        vessel = self._vessel
        ys = np.clip(ys, 0.002, vessel.height - 0.002)
        left, right = np.interp(ys, vessel.ys, vessel.left), np.interp(ys, vessel.ys, vessel.right)
        margin = np.minimum(0.2 * self._spacing, (right - left) / 2)
        return RestPositions(np.column_stack([np.clip(xs, left + margin, right - margin), ys]), rows, lean)

    def _row_ends(self, heights: Floats) -> Floats:
        """How many particles lie below each join between rows."""
        row = _ROW * self._spacing
        count = max(1, round((heights[-1] - heights[0]) / row))
        fixed = max(0, count - _LOOSE_ROWS)
        joins = heights[0] + row * np.arange(fixed + 1)
        joins = np.append(joins, np.linspace(joins[-1], heights[-1], count - fixed + 1)[1:])[1:-1]
        stagger = 0.25 * (-1) ** np.arange(len(joins))  # long and short rows in turn interlock
        return np.maximum.accumulate(np.round(np.searchsorted(heights, joins) / _SAMPLES + stagger))


def _axes(lean: float) -> tuple[Floats, Floats]:
    return np.array([math.cos(lean), -math.sin(lean)]), np.array([math.sin(lean), math.cos(lean)])
