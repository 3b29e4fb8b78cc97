"""The built-in shapes of vessel. Each has a nearly straight body, so that units look equal, under a top of one size."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .vessel import BORE, Vessel, round_tube

USUAL_SHAPE = "bottle"
USUAL_FILL = 0.88  # the fill height at which liquid reaches a shoulder
_LEAST_BODY = 0.6  # of the height. A shorter vessel has a smaller top


class Shape(NamedTuple):
    """Radii and heights in widths, on the inside."""

    label: str
    corner: float  # the radius of the base's
    waist: float = BORE  # the body's radius under the shoulder
    neck: float = BORE
    shoulder_height: float = 0.0
    neck_height: float = 0.0
    fullness: float = 0.5  # the share of the shoulder that bulges; the rest is hollow


SHAPES = {
    "tube": Shape("Tube", BORE),
    "bottle": Shape("Bottle", 0.2, BORE, 0.22, 0.44, 0.36, 0.68),
    "flask": Shape("Flask", 0.3, 0.375, 0.2, 0.66, 0.34, 0.35),
    "jar": Shape("Jar", 0.14, BORE, 0.335, 0.24, 0.24, 0.6),
}


@lru_cache(maxsize=256)
def shaped(name: str, height: float, rounding: float = 1.0) -> Vessel:
    """With less `rounding` than 1, the base's corners are tighter than the shape's own."""
    shape = SHAPES[name]
    if not shape.shoulder_height:
        return round_tube(height, rounding)
    scale = min((1 - _LEAST_BODY) * height / (shape.shoulder_height + shape.neck_height), 1)
    neck = height - scale * shape.neck_height
    shoulder = neck - scale * shape.shoulder_height
    turn, corner = np.linspace(0, math.pi / 2, 7), max(shape.corner * rounding, 0.02)
    along, bend = np.linspace(0, 1, 10), shape.fullness
    narrowed = np.where(along < bend, along**2 / bend, 1 - (1 - along) ** 2 / (1 - bend))
    # A draft's mesh has every third point, so each part begins at one of those.
    ys = [corner * (1 - np.cos(turn)), np.linspace(corner, shoulder, 4)[1:-1], shoulder + (neck - shoulder) * along]
    radii = [BORE - corner + corner * np.sin(turn), np.linspace(BORE, shape.waist, 4)[1:-1]]
    radii = np.concatenate([*radii, shape.waist + (shape.neck - shape.waist) * narrowed, [shape.neck]])
    return Vessel(np.concatenate([*ys, [height]]), -radii, radii, shoulder)


def wide_necked(name: str, height: float) -> Vessel:
    """A tube with the shape's base, for balls."""
    return round_tube(height, SHAPES[name].corner / BORE)


def fill_line(vessel: Vessel, fill_height: float) -> float:
    """How far up a full vessel's liquid reaches. At the usual fill height, that is no further than its shoulder."""
    return fill_height * min(vessel.shoulder / USUAL_FILL, vessel.height)
