"""A picture's shape as a board of clean tiles."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..assets import Asset
from ..editing import Knob, Spot
from ..errors import FileError
from .edits import empty, stamped
from .level import AIR, MAX_SIDE, TILE, RinseLevel

SIZE = Knob("size", "Size", 12, 2, MAX_SIDE - 2, hint="Cells along its longer side. It is never scaled up.")

_COVERED = 0.45  # of a cell; a little under half, so that thin parts survive


def from_picture(like: RinseLevel, asset: Asset, knobs: Mapping[str, Any]) -> RinseLevel:
    """With a margin of air all round, for the water to get in and run down the sides."""
    from PIL import Image  # it would slow every command's start

    from ..motion.artwork import shape_in

    shape = Image.fromarray(shape_in(asset).astype(np.uint8) * 255)
    if (box := shape.getbbox()) is None:
        raise FileError(asset.name, "shows no shape; draw it on a clear or plain ground")
    shape = shape.crop(box)
    scale = min(1, knobs[SIZE.key] / max(shape.size))
    width, height = (max(1, round(side * scale)) for side in shape.size)
    cover = np.asarray(shape.resize((width, height), Image.Resampling.BOX))
    rows = ["".join(row) for row in np.where(cover >= _COVERED * cover.max(), TILE, AIR)]
    return stamped(empty(width + 2, height + 2, like.tank), rows, Spot(1, 1))
