"""The soft spots that particles are drawn as. Liquid is wherever they add up to a half. This does not load numba.

A splat is a row of seven: x and y; the x and y of its long radius; its short radius; its weight; and its freshness.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..vessel import Floats, Vessel

POOL_REACH = 2.7  # spacings; wide enough to hide the rows of particles
_POOL_WEIGHT = 3 / (math.pi * POOL_REACH**2)  # a particle stands for a spacing squared, so the bulk sums to 1
_DROP_REACH = 0.95  # spacings
_STREAM_REACH = 1.15  # spacings, across
_RUN = 0.32  # tube widths along a stream, over which its lumps are evened out

_Rows = NDArray[np.floating]


def pool_splats(held: _Rows, spacing: float, weight: float = 1) -> Floats:
    reach = spacing * POOL_REACH
    return _splats(held[:, :2], (0, reach), reach, weight * _POOL_WEIGHT, held[:, 3])


def droplet_splats(held: _Rows, spacing: float) -> Floats:
    loose = held[held[:, 2] > 0]
    reach = spacing * _DROP_REACH
    return _splats(loose[:, :2], (0, reach), reach, 0.85 * np.minimum(1.5 * loose[:, 2], 1), 0)


def stream_splats(falling: _Rows, spacing: float) -> Floats:
    """Particles in company are drawn long and close to the stream's middle, and those alone as round drops."""
    if not len(falling):
        return np.zeros((0, 7))
    xs, ys, vxs, vys = falling.T
    count = _along(ys, np.ones(len(ys)))
    middle, vxs, vys = (_along(ys, values) / count for values in (xs, vxs, vys))
    joined = np.clip((count - 1.4) / 1.4, 0, 1)
    speeds = np.hypot(vxs, vys) + 1e-6
    width = spacing * _STREAM_REACH
    drop = width * (1 + np.minimum(0.05 * speeds, 0.5))
    length = drop + joined * np.maximum(np.minimum(0.1 + 0.075 * speeds, 0.6) - drop, 0)
    places = np.column_stack([xs + 0.7 * joined * (middle - xs), ys])
    weights = 0.95 * (drop / length) ** 0.8
    return _splats(places, (vxs / speeds * length, vys / speeds * length), width, weights, 0)


def coverage(
    vessel: Vessel, box: tuple[float, float, float, float], size: tuple[int, int], spacing: float
) -> NDArray[np.float32]:
    """What each texel of a pool would sum to in a full vessel. Dividing by it lets liquid meet the glass."""
    across, up = (box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]
    xs = np.linspace(box[0] + across / 2, box[2] - across / 2, size[0], dtype=np.float64)
    ys = np.linspace(box[1] + up / 2, box[3] - up / 2, size[1], dtype=np.float64)[:, None]
    inside = np.clip(0.5 - vessel.distances(xs, ys) / across, 0, 1) * np.clip(0.5 + (vessel.height - ys) / up, 0, 1)
    reach = POOL_REACH * spacing
    columns, rows = math.ceil(reach / across), math.ceil(reach / up)
    dys, dxs = np.ogrid[-rows : rows + 1, -columns : columns + 1]
    spot = np.maximum(1 - ((dxs * across) ** 2 + (dys * up) ** 2) / reach**2, 0) ** 2
    padded = size[1] + 2 * rows, size[0] + 2 * columns
    summed = np.fft.irfft2(np.fft.rfft2(inside, padded) * np.fft.rfft2(spot / spot.sum(), padded), padded)
    return np.maximum(summed[rows:-rows, columns:-columns], 0.05).astype(np.float32)


def _along(ys: _Rows, values: _Rows) -> Floats:
    """For each particle, the sum of the values near its height. Its own counts in full."""
    bins = ((ys - ys.min()) * (8 / _RUN)).astype(np.intp)
    nearness = (1 - np.linspace(-1, 1, 17) ** 2) ** 2
    return np.convolve(np.bincount(bins, values), nearness)[bins + 8]


def _splats(places: _Rows, long: tuple[_Rows | float, _Rows | float], *short_weight_and_fresh: _Rows | float) -> Floats:
    splats = np.empty((len(places), 7))
    for column, values in enumerate((*places.T, *long, *short_weight_and_fresh)):
        splats[:, column] = values
    return splats
