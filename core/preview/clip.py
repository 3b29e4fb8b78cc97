"""A rounded rectangle that keeps a flat look's liquid to a part of its vessel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..pack.style import AddedKnob, Style
from .vessel import BORE, Floats, Vessel

CLIP_KNOBS = (
    AddedKnob("clipX", "Centre, across", 0.0, -0.15, 0.15, hint="To the right of the tube's middle", unit=" widths"),
    AddedKnob("clipY", "Centre, up", 0.5, 0.2, 0.8, hint="Above the base", unit=" heights"),
    AddedKnob("clipHalfWidth", "Half width", BORE, 0.25, 0.6, hint=f"The inside's is {BORE}", unit=" widths"),
    AddedKnob("clipHalfHeight", "Half height", 0.5, 0.15, 0.8, hint="The inside's is 0.5", unit=" heights"),
    AddedKnob("clipRadius", "Corner radius", 0.0, 0, 0.6, unit=" widths"),
)

_LEAST_DEPTH = 0.3  # of the liquid in a full vessel
_RAMP = 0.1  # the height over which the rectangle's sides lead out to the glass


class Clip(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float
    radius: float

    @staticmethod
    def of(style: Style) -> "Clip | None":
        """None while it is the box round the inside, which clips nothing."""
        values = [style[knob.key] for knob in CLIP_KNOBS]
        return None if values == [knob.default for knob in CLIP_KNOBS] else Clip(*values)


class Clipped(NamedTuple):
    """Both shapes are in the vessel's frame, and begin at the rectangle's floor."""

    shown: Vessel  # what the vessel and the rectangle have in common: no liquid is drawn outside it
    held: Vessel  # the same, but open to the vessel's mouth, so that it can be poured from
    brim: float  # the height to which the two are the same, and so the most that it can be filled


@lru_cache(maxsize=256)
def clipped(vessel: Vessel, clip: Clip) -> Clipped:
    """On a vessel too short for it, the rectangle reaches as much further as the liquid needs."""
    height, radius = vessel.height, min(clip.radius, clip.half_width, clip.half_height * vessel.height)
    top = max((clip.y + clip.half_height) * height, _LEAST_DEPTH + max(radius, _RAMP))
    brim = min(top - max(radius, _RAMP), height - 1.5 * _RAMP)
    bottom = min((clip.y - clip.half_height) * height, min(brim, vessel.shoulder) - _LEAST_DEPTH)

    def walls(ys: Floats) -> tuple[Floats, Floats]:
        into_corner = np.clip(np.maximum(bottom + radius - ys, ys - top + radius), 0, radius)
        half = clip.half_width - radius + np.sqrt(radius**2 - into_corner**2)
        left, right = np.interp(ys, vessel.ys, vessel.left), np.interp(ys, vessel.ys, vessel.right)
        least = np.minimum(right - left, 0.1)  # an outline of one's own may bend out of the rectangle
        low = np.clip(clip.x - half, left, right - least)
        return low, np.clip(clip.x + half, low + least, right)

    corner = radius * (1 - np.cos(np.linspace(0, np.pi / 2, 9)))
    ys = np.concatenate([vessel.ys, bottom + corner, top - corner, [brim]])
    ys = np.unique(np.clip(ys, max(bottom, 0), min(top, height)).round(6))
    below, above = ys[ys <= brim + 1e-6], np.append(brim + _RAMP, vessel.ys[vessel.ys > brim + 1.01 * _RAMP])
    glass = np.interp(above, vessel.ys, vessel.left), np.interp(above, vessel.ys, vessel.right)
    sides = (np.append(own, open_) for own, open_ in zip(walls(below), glass, strict=True))
    return Clipped(Vessel(ys, *walls(ys)), Vessel(np.append(below, above), *sides, shoulder=vessel.shoulder), brim)
