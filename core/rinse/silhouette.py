"""A picture's shape as a board of clean tiles."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.editing import Knob, Spot
from ..pack.assets import Asset
from ..runtime.errors import FileError
from .edits import empty, stamped
from .level import AIR, MAX_SIDE, TILE, RinseLevel

SIZE = Knob("size", "Size", 12, 2, MAX_SIDE - 2, hint="Cells along its longer side. It is never scaled up.")

_COVERED = 0.45  # of a cell; a little under half, so that thin parts survive
_NEAR = 0.6  # enlarged pixel art keeps its own grid if that gives at least this much of the size asked for


def from_picture(like: RinseLevel, asset: Asset, knobs: Mapping[str, Any]) -> RinseLevel:
    """With a margin of air all round, for the water to get in and run down the sides."""
    from PIL import Image  # it would slow every command's start

    from ..preview.artwork import shape_in

    shape = Image.fromarray(shape_in(asset).astype(np.uint8) * 255)
    if (box := shape.getbbox()) is None:
        raise FileError(asset.name, "shows no shape; draw it on a clear or plain ground")
    shape = shape.crop(box)
    scale = min(1, knobs[SIZE.key] / max(shape.size))
    if _NEAR * scale <= (own := 1 / _pixel_size(np.asarray(shape))) <= scale:
        scale = own
    width, height = (max(1, round(side * scale)) for side in shape.size)
    cover = np.asarray(shape.resize((width, height), Image.Resampling.BOX))
    rows = ["".join(row) for row in np.where(cover >= _COVERED * cover.max(), TILE, AIR)]
    return stamped(empty(width + 2, height + 2, like.tank), rows, Spot(1, 1))


def _pixel_size(pixels: NDArray[np.uint8]) -> int:
    edges = (np.flatnonzero(np.diff(pixels, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1))
    return int(np.gcd.reduce(np.concatenate([*edges, pixels.shape])))
