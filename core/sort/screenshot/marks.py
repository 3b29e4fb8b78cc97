"""Question marks, which stand for hidden units."""

from functools import cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw
from scipy import ndimage

from .outlines import Floats
from .strips import MIDDLE, Strips

_HEIGHTS = 10, 12, 14, 16, 18, 21, 24, 28  # in rows
_SHIFT = 3  # columns that a mark may be off the axis
_FAINTEST = 2.5  # of lightness: what varies less is no mark, whatever its shape


@cache
def _glyphs(height: int) -> Floats:
    """Thin and bold, narrow and wide, with rows from the bottom up. Each has no mean and a length of 1."""
    size, glyphs = (round(0.36 * height) * 2 + 1, height + 2), []
    for weight, reach in product((0.13, 0.22), (0.19, 0.25)):
        image, em = Image.new("L", (8 * size[0], 8 * size[1])), 8 * height
        turns = np.radians(np.linspace(165, -45, 12))
        hook = [*zip(reach * np.cos(turns), 0.27 - 0.19 * np.sin(turns), strict=True), (-0.01, 0.54), (-0.02, 0.65)]
        *line, dot = ((image.width / 2 + x * em, 8 + y * em) for x, y in (*hook, (-0.02, 0.89)))
        pen = ImageDraw.Draw(image)
        pen.line(line, 255, round(weight * em), "curve")
        pen.circle(dot, 0.6 * weight * em, 255)
        glyph = ndimage.gaussian_filter(np.asarray(image.reduce(8), np.float32)[::-1], 0.6)
        glyphs.append((glyph - glyph.mean()) / np.linalg.norm(glyph - glyph.mean()))
    return np.array(glyphs)


def mark_likeness(strips: Strips) -> Floats:
    """By vessel and row, how like a light or dark question mark the place is, from 0 to 1."""
    lightness = strips.lab[..., 0]
    best = np.zeros(lightness.shape[:2], np.float32)
    for glyphs in map(_glyphs, _HEIGHTS):
        _, rows, columns = glyphs.shape
        near = lightness[:, :, MIDDLE - columns // 2 - _SHIFT : MIDDLE + columns // 2 + _SHIFT + 1]
        for vessel, strip in enumerate(near if rows <= near.shape[1] else ()):
            windows = sliding_window_view(strip, (rows, columns)).reshape(-1, 2 * _SHIFT + 1, rows * columns)
            spread = np.maximum(windows.std(axis=2), _FAINTEST) * np.sqrt(rows * columns)
            likeness = (np.abs(windows @ glyphs.reshape(len(glyphs), -1).T).max(axis=2) / spread).max(axis=1)
            centres = best[vessel, rows // 2 :][: len(likeness)]
            np.maximum(centres, likeness, out=centres)
    return best
