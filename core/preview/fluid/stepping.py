"""The kernels that Python calls."""

import math

import numpy as np
from numpy.typing import NDArray

from ...runtime.kernels import loose_kernel
from ..vessel import Floats
from .forces import accelerate, carry
from .metering import spill, top_up
from .physics import Physics
from .relaxation import relax
from .state import Records, Scratch, clamp
from .vessel_tables import VesselTables, table_for, within

_CLEAR = 1 / 0.12  # only a particle well above the level counts as a droplet


@loose_kernel
def run(
    tubes: Records, particles: Records, tables: VesselTables, physics: Physics, scratch: Scratch, steps: Floats
) -> None:
    """`particles` is (tubes, room). `steps` says how far each step is from the former orders to the present ones."""
    for progress in steps:
        for index in range(len(tubes)):
            if tubes[index].awake:
                carry(tubes[index], table_for(tables, tubes[index]), physics, progress)
        for index in range(len(tubes)):
            tube, held = tubes[index], particles[index]
            if not tube.awake:
                continue
            glass = table_for(tables, tube)
            tube.unfed = 0.0 if tube.fed else tube.unfed + physics.step
            if not (tube.side or tube.fed):
                top_up(tube, held, glass, physics)
            accelerate(tube, held, glass, physics)
            relax(tube, held, glass, physics, scratch)
            spill(tube, held, tubes[tube.target], particles[tube.target], tables, physics)


@loose_kernel
def copy_out(
    tubes: Records, particles: Records, tables: VesselTables, wanted: NDArray[np.intp], out: NDArray[np.float32]
) -> None:
    """Fill rows of four, tube after tube: first what it holds, then what is falling into it."""
    start = 0
    for index in wanted:
        tube = tubes[index]
        glass = table_for(tables, tube)
        first, last = start, start + tube.count - 1
        cos, sin = math.cos(tube.angle), math.sin(tube.angle)
        for at in range(tube.count):
            each = particles[index, at]
            x, y = (each.x, each.y) if each.falling and each.y >= glass.height else within(glass, each.x, each.y)
            if each.falling:
                out[last, 0] = tube.x + cos * x - sin * y
                out[last, 1] = tube.y + sin * x + cos * y
                out[last, 2] = cos * each.vx - sin * each.vy
                out[last, 3] = sin * each.vx + cos * each.vy
                last -= 1
            else:
                out[first, 0], out[first, 1] = x, y
                clear = clamp((x * tube.up_x + y * tube.up_y - tube.level) * _CLEAR, 0.0, 1.0)
                out[first, 2], out[first, 3] = clamp(each.loose, 0.0, 1.0) * clear, each.fresh
                first += 1
        start += tube.count
