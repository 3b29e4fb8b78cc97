"""Double-density relaxation in one tube (Clavet, Beaudoin and Poulin, 2005).

Each particle is moved to where its velocity would take it. Crowding there shoves neighbours apart, and sparseness
draws them together. The new velocity is however far the particle really went.
"""

import math
from collections.abc import Sequence

import numpy as np

from ...runtime.kernels import helper
from .physics import Physics
from .state import PAIR, PREDICTION, Record, Records, Scratch, clamp
from .vessel_tables import VesselTable, funnelled, nearest_wall

_HEADROOM = 1.5  # above the mouth, for the grid; whatever is higher shares its top row
_PAIRS_EACH = 24  # about three times what liquid needs
_CLEARANCE = 0.3  # spacings that a particle keeps from the glass
_MOST_SHOVE = 0.35  # spacings in a step
_FREE_PRESSURE = 0.001  # spacings; more would burst a stream where it leaves the lip
_WETTING = 1.8  # how much harder glass draws liquid than liquid does
_IMMERSED = 0.75  # the density of a particle under liquid and against the glass, less what the glass adds
_LOOSE_DENSITY = 0.55  # the density below which a particle is coming loose
_FRESH_FOR = 0.45  # seconds


def scratch_for(glasses: Sequence[VesselTable], physics: Physics, room: int) -> Scratch:
    columns = int(max(glass.right - glass.left for glass in glasses) / physics.reach) + 4
    rows = int((max(glass.height for glass in glasses) + _HEADROOM) / physics.reach) + 4
    pairs = np.zeros((_PAIRS_EACH + 1) * room, PAIR)
    return Scratch(np.zeros(room, PREDICTION), pairs, np.zeros(columns * rows, np.uint32))


@helper
def relax(tube: Record, particles: Records, glass: VesselTable, physics: Physics, scratch: Scratch) -> None:
    """One step. It leaves the particles in the order of the grid."""
    columns = _predict(tube.count, particles, glass, physics, scratch)
    pairs = _pair_up(tube.count, columns, physics, scratch)
    _press(tube, pairs, glass, physics, scratch)
    _shove(pairs, physics, scratch)
    _move(tube, particles, glass, physics, scratch)


@helper
def _predict(count: int, particles: Records, glass: VesselTable, physics: Physics, scratch: Scratch) -> int:
    """Sort the particles into cells by where they are heading. An empty column runs down each side of the grid."""
    starts, scale, step = scratch.starts, 1 / physics.reach, physics.step
    width, height = (glass.right - glass.left) * scale, (glass.height + _HEADROOM) * scale
    columns = int(width) + 3
    for cell in range(len(starts)):
        starts[cell] = 0
    for index in range(count):
        particle = particles[index]
        column = int(clamp((particle.x + particle.vx * step - glass.left) * scale, 0.0, width))
        row = int(clamp((particle.y + particle.vy * step) * scale, 0.0, height))
        particle.cell = row * columns + column + 1
        starts[particle.cell] += 1
    total = 0
    for cell in range(len(starts)):
        total += starts[cell]
        starts[cell] = total
    for index in range(count):
        particle = particles[np.uint32(count - 1 - index)]
        starts[particle.cell] -= 1
        predicted = scratch.predictions[starts[particle.cell]]
        predicted.x, predicted.y = particle.x + particle.vx * step, particle.y + particle.vy * step
        predicted.vx, predicted.vy = particle.vx, particle.vy
        predicted.falling, predicted.cell = particle.falling, particle.cell
        predicted.fresh, predicted.density, predicted.near = particle.fresh, 0.0, 0.0
    return columns


@helper
def _pair_up(count: int, columns: int, physics: Physics, scratch: Scratch) -> int:
    """List each two neighbours once: a particle looks only onward in its own row of cells, and at the row above."""
    predictions, pairs, starts = scratch
    limit, found = physics.reach**2, 0
    for one in range(count):
        if found + count > len(pairs):
            break
        predicted = predictions[one]
        x, y, cell = predicted.x, predicted.y, predicted.cell
        beside = starts[np.uint32(cell + 2)] - one - 1
        above = np.int64(starts[np.uint32(cell + columns - 1)])
        # Both runs in one loop, and every candidate written down, leave the processor little to mispredict.
        for at in range(beside + starts[np.uint32(cell + columns + 2)] - above):
            other = np.uint32(at + (one + 1 if at < beside else above - beside))
            dx, dy = predictions[other].x - x, predictions[other].y - y
            pair = pairs[np.uint32(found)]
            pair.one, pair.other = one, other
            found += dx * dx + dy * dy < limit
    return found


@helper
def _press(tube: Record, pairs: int, glass: VesselTable, physics: Physics, scratch: Scratch) -> None:
    """Find both densities, turn them into pressures in place, and let the walls push back."""
    predictions, scale = scratch.predictions, 1 / physics.reach
    free_tension = physics.free_tension * tube.gathering
    for index in range(pairs):
        pair = scratch.pairs[index]
        one, other = predictions[pair.one], predictions[pair.other]
        dx, dy = other.x - one.x + 1e-7, other.y - one.y  # two at one point still need a way to part
        distance = math.sqrt(dx * dx + dy * dy) + 1e-12
        closeness = 1 - distance * scale
        pair.x, pair.y, pair.closeness = dx * (1 / distance), dy * (1 / distance), closeness
        one.density += closeness * closeness
        other.density += closeness * closeness
        one.near += closeness * closeness * closeness
        other.near += closeness * closeness * closeness
    for index in range(tube.count):
        predicted = predictions[index]
        gap, in_x, in_y = nearest_wall(glass, predicted.x, predicted.y)
        if predicted.falling and predicted.y > glass.height:
            gap = 1.0
        wall = max(physics.wall_reach - max(gap, 0.0), 0.0) * scale
        # At the surface, a wall stands in for fewer neighbours, or it would push the liquid into a dome.
        behind = wall * wall * min(predicted.density * (1 / _IMMERSED), 1.0)
        pressure = physics.stiffness * (predicted.density + physics.wall_density * behind - physics.rest_density)
        near = physics.near_stiffness * (predicted.near + physics.wall_near * behind * wall)
        predicted.loose = 1 - predicted.density * (1 / _LOOSE_DENSITY)
        if predicted.falling:
            most = _FREE_PRESSURE * physics.spacing
            pressure, near = clamp(pressure, -free_tension, most), min(near, 0.15 * physics.near_stiffness)
        else:
            pressure = max(pressure, -physics.tension)
        shove = wall * (physics.wall_shove * min(pressure, _WETTING * pressure) + physics.wall_near_shove * wall * near)
        predicted.density, predicted.near = pressure, near
        predicted.gap, predicted.in_x, predicted.in_y = gap, in_x, in_y
        predicted.shove_x, predicted.shove_y = shove * in_x, shove * in_y


@helper
def _shove(pairs: int, physics: Physics, scratch: Scratch) -> None:
    predictions, drag = scratch.predictions, physics.viscosity * physics.step
    for index in range(pairs):
        pair = scratch.pairs[index]
        one, other, closeness = predictions[pair.one], predictions[pair.other], pair.closeness
        apart = closeness * (one.density + other.density + closeness * (one.near + other.near))
        x = apart * pair.x + drag * closeness * (one.vx - other.vx)
        y = apart * pair.y + drag * closeness * (one.vy - other.vy)
        one.shove_x -= x
        one.shove_y -= y
        other.shove_x += x
        other.shove_y += y


@helper
def _move(tube: Record, particles: Records, glass: VesselTable, physics: Physics, scratch: Scratch) -> None:
    most, rate, clearance = _MOST_SHOVE * physics.spacing, 1 / physics.step, _CLEARANCE * physics.spacing
    for index in range(tube.count):
        predicted, particle = scratch.predictions[index], particles[index]
        dx, dy = clamp(predicted.shove_x, -most, most), clamp(predicted.shove_y, -most, most)
        sunk = max(clearance - predicted.gap - dx * predicted.in_x - dy * predicted.in_y, 0.0)
        dx, dy = dx + sunk * predicted.in_x, dy + sunk * predicted.in_y
        x, y, vx, vy = predicted.x + dx, predicted.y + dy, predicted.vx + dx * rate, predicted.vy + dy * rate
        if predicted.falling and predicted.y > glass.height:
            x = funnelled(glass, x, y, clearance)
        particle.x, particle.y, particle.vx, particle.vy, particle.falling = x, y, vx, vy, predicted.falling
        particle.loose, particle.fresh = predicted.loose, max(predicted.fresh - physics.step * (1 / _FRESH_FOR), 0.0)
