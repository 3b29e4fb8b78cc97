"""Each vessel cut out upright at one scale, in colours whose distances follow how different they look."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from scipy import ndimage

from .outlines import Floats
from .vessels import Glassware

WIDTH = 40  # of a vessel, in a strip's rows and columns
_BESIDE = 6  # columns on each side
MIDDLE = WIDTH // 2 + _BESIDE
_LIGHTNESS = 0.6  # its weight, since shading changes it most
_TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]], np.float32)


class Strips(NamedTuple):
    """Arrays go by vessel, then by row from the base up."""

    rgb: Floats  # with columns
    lab: Floats
    inner: Floats  # the same, but only the columns well inside the walls
    outer: Floats  # the ground on its left and on its right
    heights: list[int]
    scale: float  # pixels for a row


def lab_of(rgb: ArrayLike) -> Floats:
    """CIELAB, with less weight on lightness."""
    share = np.asarray(rgb, np.float32) / 255
    xyz = np.where(share > 0.04045, ((share + 0.055) / 1.055) ** 2.4, share / 12.92) @ _TO_XYZ.T
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([_LIGHTNESS * (116 * y - 16), 500 * (x - y), 200 * (y - z)], -1).astype(np.float32)


def apart(one: Floats, other: Floats) -> Floats:
    return np.linalg.norm(one - other, axis=-1)


def running_median(inner: Floats, rows: int) -> Floats:
    """For each row, the colour of this many from it upwards. Symbols, gloss and bubbles hardly move it."""
    padded = np.pad(inner[:, :, ::2], ((0, 0), (0, rows - 1), (0, 0), (0, 0)), "edge")
    windows = np.moveaxis(sliding_window_view(padded, rows, axis=1), 3, 2)
    return np.median(windows.reshape(*windows.shape[:3], -1), axis=-1)


def cut_strips(pixels: Floats, glassware: Glassware) -> Strips:
    scale = glassware.width / WIDTH
    heights = [round(vessel.height / scale) for vessel in glassware.vessels]
    ups, across = np.arange(max(heights)), np.arange(-MIDDLE, MIDDLE + 1)
    xs, bases, _ = np.array(glassware.vessels, float).T[..., None, None]
    where = np.broadcast_arrays(bases - 1 - scale * ups[:, None], xs + scale * across)
    soft = ndimage.gaussian_filter(pixels, (0.4 * scale, 0.4 * scale, 0)) if scale > 1.5 else pixels
    rgb = np.stack([ndimage.map_coordinates(soft[..., c], where, order=1, mode="nearest") for c in range(3)], -1)
    lab = lab_of(rgb)
    halves = np.interp(ups * scale, np.arange(len(glassware.halves)), glassware.halves) / scale
    columns = MIDDLE + np.round(halves[:, None] * np.linspace(-0.56, 0.56, 15)).astype(int)
    # Where vessels stand close, some of the columns beside one show its neighbour's glass.
    sides = np.stack([rgb[:, :, :_BESIDE], rgb[:, :, -_BESIDE:]], 2)
    usual = np.median(sides, axis=(0, 2, 3), keepdims=True)
    plainest = apart(sides, usual).mean(axis=1, keepdims=True).argmin(axis=3)
    outer = np.take_along_axis(sides, plainest[..., None, None], 3)[:, :, :, 0]
    return Strips(rgb, lab, lab[:, ups[:, None], columns], outer, heights, scale)
