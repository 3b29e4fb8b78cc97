"""From the knobs to the numbers that the kernels use."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

MOST_PARTICLES = 60_000
_FINEST, _COARSEST = 0.035, 0.22  # spacings; beyond the coarsest, a tube is too few particles wide to flow
_REACH = 1.9  # spacings within which particles feel each other
_APART = math.sqrt(2 / math.sqrt(3))  # spacings between neighbours in a honeycomb
_ROW = 1 / _APART  # spacings between its rows


class Physics(NamedTuple):
    """The simulation's constants. A pressure is given as the distance that it moves a particle in one step."""

    per_unit: int
    spacing: float
    step: float  # seconds
    reach: float
    stiffness: float
    near_stiffness: float
    rest_density: float
    tension: float  # the strongest pull between particles in a tube
    free_tension: float  # and in the air
    viscosity: float
    wall_reach: float  # from here on, a wall stands in for the neighbours that would be behind it
    wall_density: float
    wall_near: float
    wall_shove: float
    wall_near_shove: float
    gravity_x: float
    gravity_y: float
    gravity: float
    weightless_depth: float  # the depth at which liquid has become weightless
    max_speed: float
    lip_keep: float
    air_drag: float


def particles_per_unit(unit_area: float, units: int, settings: Mapping[str, Any]) -> int:
    """`units` is what all the tubes could hold together."""
    wanted = settings["particlesPerUnit"] or round(unit_area / settings["particleSpacing"] ** 2)
    wanted = max(math.ceil(unit_area / _COARSEST**2), min(wanted, int(unit_area / _FINEST**2)))
    return max(1, min(wanted, MOST_PARTICLES // max(units, 1)))


def physics_of(unit_area: float, per_unit: int, settings: Mapping[str, Any]) -> Physics:
    spacing = math.sqrt(unit_area / per_unit)
    step = 1 / (60 * max(3, round(0.34 / spacing)))  # pressure travels about half a spacing in a step
    gravity = math.hypot(settings["gravityX"], settings["gravityY"])
    stiffness = 0.07 * spacing * settings["particleStiffness"]
    near_stiffness = 0.025 * spacing * settings["nearStiffness"]
    weightless_depth = 7 * spacing

    # The rest density is the one at which a honeycomb of exactly this spacing bears the weight above it. That is
    # what keeps the liquid's volume, whatever the knobs say.
    columns, rows = np.mgrid[-3:4, -3:4].reshape(2, -1)
    ys = rows * _ROW
    distances = np.hypot((columns + rows / 2) * _APART, ys)
    ys, distances = ys[distances > 0], distances[distances > 0]
    closeness = np.maximum(1 - distances / _REACH, 0)
    near_pressure = near_stiffness * (closeness**3).sum()
    balance = near_pressure * (closeness**2 @ distances) / (closeness @ distances)
    load = 2 * gravity * step**2 * (0.75 * weightless_depth / spacing) / (closeness @ distances)

    behind, slant = closeness[ys > 0], (ys / distances)[ys > 0]
    wall = 1 - _ROW / _REACH  # the closeness of a wall to the row beside it
    return Physics(
        per_unit=per_unit,
        spacing=spacing,
        step=step,
        reach=_REACH * spacing,
        stiffness=stiffness,
        near_stiffness=near_stiffness,
        rest_density=float((closeness**2).sum() - (load - balance) / stiffness),
        tension=float(0.7 * balance),
        free_tension=float(1.6 * balance * settings["freeCohesion"]),
        viscosity=0.004 + 0.2 * settings["viscosity"] ** 1.5,
        wall_reach=(_REACH - _ROW / 2) * spacing,
        wall_density=float((behind**2).sum() / wall**2),
        wall_near=float((behind**3).sum() / wall**3),
        wall_shove=float(2 * behind @ slant / wall),
        wall_near_shove=float(2 * behind**2 @ slant / wall**2),
        gravity_x=float(settings["gravityX"]),
        gravity_y=float(settings["gravityY"]),
        gravity=gravity,
        weightless_depth=weightless_depth,
        max_speed=float(settings["maxSpeed"]),
        lip_keep=float(settings["lipKeep"]),
        air_drag=float(settings["airDrag"]),
    )
