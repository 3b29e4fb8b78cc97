"""Keeps each tube's particle count as ordered: over the lip during a pour, and at the surface otherwise."""

import math

from ...runtime.kernels import helper
from .physics import Physics
from .state import Record, Records, clamp, jitter
from .vessel_tables import VesselTable, VesselTables, funnelled, nearest_wall, table_for, within

# Areas of liquid by which a pour is ahead of its orders, or behind them.
_TAPER = 0.15  # left to pour, when it starts to slow
_LEAD = 0.08  # the mouth shuts
_FULL_PULL = 0.12  # the lip draws its hardest
_MOST_LAG = 0.25  # liquid is fetched to the lip, as from behind the shoulder of a flask

_HASTE = 1.15  # times the ordered rate
_LEAST_URGE = 0.5  # in mid-pour, so that liquid is always waiting at the lip
_DRIBBLE = 0.055  # area that is held back to follow the stream as drops
_OVERTIME = 0.17  # seconds that a pour has for catching up at its end
_MOST_FETCHED = 3.0  # area a second, beyond which a stream would be a solid block
_LONGEST_FALL = 0.7  # seconds
_QUEUEING = 0.05  # seconds
_TOP_UP_SECONDS = 0.1  # seconds
_RIM = 0.09  # beyond the mouth, where a stream begins, so that it is seen to pass over the glass
_LEAVING_SPEED = 2.2  # downward, at least; slower liquid would pile up in the air


@helper
def spill(
    source: Record, held: Records, target: Record, caught: Records, tables: VesselTables, physics: Physics
) -> None:
    """Let out what has reached the lip, as far as the orders allow, and turn back the rest."""
    glass = table_for(tables, source)
    allowed, late, opening, source.urge = 0, 0, 0.0, 0.0
    lip = glass.lip_right if source.side > 0 else glass.lip_left
    if source.side:
        allowed, late, opening = _meter(source, target, tables, physics)
    else:
        source.credit = 1.0
    brim = glass.height - 0.2 * physics.spacing
    for _ in range(late):
        particle = held[_highest_particle(source, held, brim)]
        particle.x, particle.y = lip - source.side * physics.spacing * (1 + 0.6 * jitter(source)), glass.height
        particle.vx, particle.vy = 0.0, _LEAVING_SPEED
    source.front, waiting = 0.0, 0.0
    for index in range(source.count - 1, -1, -1):
        particle = held[index]
        source.front = max(source.front, particle.y)
        if particle.y > brim and not particle.falling:
            if allowed > 0 and abs(particle.x - lip) < opening:
                _launch(source, particle, target, caught, tables, physics)
                _remove(source, held, index)
                allowed, source.credit = allowed - 1, max(source.credit - 1, 0.0)
            else:
                particle.y, particle.vy = brim, min(particle.vy, 0.0)
                waiting = 1.0
    source.queue += (waiting - source.queue) * physics.step / _QUEUEING


@helper
def _meter(source: Record, target: Record, tables: VesselTables, physics: Physics) -> tuple[int, int, float]:
    """How many particles may leave now, how many must, and how far from the lip the mouth is open."""
    area, below = physics.spacing**2, table_for(tables, target)
    source.overtime = source.overtime + physics.step if source.due <= source.keeps + 1e-6 else 0.0
    unhurried = max(1 - source.overtime / _OVERTIME, 0.0)
    least = source.keeps + int(_DRIBBLE / area * unhurried + 0.5)
    behind = (source.count - max(source.due, float(least))) * area
    allowed = source.count - max(least, int(source.due - _LEAD / area))
    ending = (source.count - source.keeps) * area / _TAPER
    if allowed > 0:
        lead = _LEAD * min(ending, 1.0) if source.keeps else _LEAD
        source.urge = clamp((behind + lead) / (_FULL_PULL + _LEAD), 0.0, 1.0)
    if source.pace and ending > 1:
        source.urge = max(source.urge, _LEAST_URGE)
    late = min(int((behind - _MOST_LAG * unhurried) / area + 1e-6), allowed)
    late = min(late, int(_MOST_FETCHED / area * physics.step + (1 + jitter(source)) / 2))
    # Liquid comes to the lip in waves. Letting it out little faster than ordered evens them into a steady stream.
    source.credit = min(source.credit, 1.2) + source.pace * (_HASTE + 2 * max(behind, 0.0))
    if not source.overtime:
        allowed = min(allowed, max(int(source.credit), late))

    target.gathering = clamp(1.3 - ending, 0.15, 1.0)  # drops come last
    middle, slack = (below.lip_left + below.lip_right) / 2, (below.lip_right - below.lip_left) / 4
    target.aim = middle + source.side * slack * physics.lip_keep
    return allowed, late, max(0.3, 2 * physics.spacing) + 2 * max(behind, 0.0)


@helper
def _launch(
    source: Record, particle: Record, target: Record, caught: Records, tables: VesselTables, physics: Physics
) -> None:
    if target.count == len(caught):
        return
    glass, below = table_for(tables, source), table_for(tables, target)
    vx, vy = source.cos * particle.vx - source.sin * particle.vy, source.sin * particle.vx + source.cos * particle.vy
    # Some of the speed that is lost sideways is turned downward. Liquid from higher up arcs over that from lower down.
    arc = 3 * ((glass.lip_right if source.side > 0 else glass.lip_left) - particle.x)
    vy = -max(_LEAVING_SPEED, math.sqrt(vy * vy + (1 - physics.lip_keep**2) * vx * vx) / 2)
    vx = physics.lip_keep * vx + arc + 0.1 * jitter(source)
    x, y = _seen_from(target, source, particle.x, glass.height + _RIM)
    new = caught[target.count]
    new.x, new.y = funnelled(below, x, y, 0.0), max(y, below.height)
    new.vx, new.vy, new.falling = target.cos * vx + target.sin * vy, target.cos * vy - target.sin * vx, 1
    target.count += 1
    target.falling += 1


@helper
def _seen_from(target: Record, source: Record, x: float, y: float) -> tuple[float, float]:
    dx = source.now_x + source.cos * x - source.sin * y - target.now_x
    dy = source.now_y + source.sin * x + source.cos * y - target.now_y
    return target.cos * dx + target.sin * dy, target.cos * dy - target.sin * dx


@helper
def _remove(tube: Record, particles: Records, index: int) -> None:
    tube.count -= 1
    tube.falling -= particles[index].falling
    particles[index] = particles[tube.count]


@helper
def _highest_particle(tube: Record, particles: Records, below: float) -> int:
    """The index of the highest particle, of those no further up the vessel than `below`."""
    best, most = 0, -1e30
    for index in range(tube.count):
        particle = particles[index]
        score = particle.x * tube.up_x + particle.y * tube.up_y
        if score > most and particle.y <= below:
            best, most = index, score
    return best


@helper
def top_up(tube: Record, particles: Records, glass: VesselTable, physics: Physics) -> None:
    """Add or remove a few particles at the surface of a tube that is in no flow."""
    if tube.falling and (tube.unfed > _LONGEST_FALL or tube.cos < 0.97):  # or it would swing with the tube
        _land(tube, particles, glass)
    short = int(tube.due + 0.5) - tube.count
    for _ in range((abs(short) + 3) // 4):
        tube.hush = _TOP_UP_SECONDS
        if short < 0:
            _remove(tube, particles, _highest_particle(tube, particles, glass.height))
        elif tube.count < len(particles):
            _add(tube, particles, glass, physics)


@helper
def _land(tube: Record, particles: Records, glass: VesselTable) -> None:
    """What is left of a stream becomes the tube's own liquid. The count must not change, or calm would start anew."""
    for index in range(tube.count):
        particle = particles[index]
        if particle.falling:
            particle.x, particle.y = within(glass, particle.x, particle.y)
            particle.falling = 0
    tube.falling = 0


@helper
def _add(tube: Record, particles: Records, glass: VesselTable, physics: Physics) -> None:
    """Try places about the surface, and take a low one with room around it."""
    spacing, new, best = physics.spacing, particles[tube.count], -1e30
    new.x, new.y = (glass.lip_left + glass.lip_right) / 2, glass.height - spacing
    new.vx, new.vy, new.fresh, new.falling = 0.0, 0.0, 0.0, 0
    span = glass.height * abs(tube.up_x) + max(-glass.left, glass.right)
    tried = 0
    for _ in range(400):
        across, above = span * jitter(tube), spacing * (0.5 + 2 * jitter(tube))
        up = tube.level + above
        x, y = across * tube.up_y + up * tube.up_x, up * tube.up_y - across * tube.up_x
        if y > glass.height or nearest_wall(glass, x, y)[0] < 0.4 * spacing:
            continue
        nearest = spacing * spacing
        for index in range(tube.count):
            nearest = min(nearest, (particles[index].x - x) ** 2 + (particles[index].y - y) ** 2)
        score = 4 * math.sqrt(nearest) - above
        if score > best:
            best, new.x, new.y = score, x, y
        tried += 1
        if tried == 40:
            break
    tube.count += 1
