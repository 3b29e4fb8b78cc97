"""Keeps each tube's count to its orders: over the lip during a pour, and at the surface otherwise."""

import math

from ...kernels import helper
from .glass import Glass, nearest_wall
from .physics import Physics
from .state import Record, Records, clamp, scatter

# Areas of liquid by which a pour is ahead of its orders, or behind them.
_LEAD = 0.04  # the mouth shuts
_FULL_PULL = 0.12  # the lip draws its hardest
_MOST_LAG = 0.25  # liquid is fetched to the lip, as from behind the shoulder of a flask

_PULL = 2.0  # of gravity
_OVERTIME = 0.17  # seconds that a pour has for catching up at its end
_MOST_FETCHED = 3.0  # area a second, beyond which a stream would be a solid block
_LONGEST_FALL = 0.9  # seconds
_LEAVING_SPEED = 2.2  # downward, at least; slower liquid would pile up in the air


@helper
def spill(source: Record, held: Records, target: Record, caught: Records, glass: Glass, physics: Physics) -> None:
    """Let out what has reached the lip, as far as the orders allow, and turn back the rest."""
    area, allowed, opening = physics.spacing**2, 0, 0.0
    lip = glass.lip_right if source.side > 0 else glass.lip_left
    source.pull = 0.0
    if source.side:
        behind = (source.count - max(source.due, source.keeps)) * area
        allowed = source.count - max(source.keeps, int(source.due - _LEAD / area))
        opening = max(0.3, 2 * physics.spacing) + 2 * max(behind, 0.0)
        source.overtime = source.overtime + physics.step if source.due <= source.keeps + 1e-6 else 0.0
        if allowed > 0:
            source.pull = _PULL * physics.gravity * clamp((behind + _LEAD) / (_FULL_PULL + _LEAD), 0.0, 1.0)
    brim, index = glass.height - 0.2 * physics.spacing, 0
    while index < source.count:
        particle = held[index]
        if particle.y > brim and not particle.falling:
            if allowed > 0 and abs(particle.x - lip) < opening:
                _launch(source, particle, target, caught, lip, physics)
                _remove(source, held, index)
                allowed -= 1
                continue
            particle.y, particle.vy = brim, min(particle.vy, 0.0)
        index += 1
    if source.side:
        lag = _MOST_LAG / area * max(1 - source.overtime / _OVERTIME, 0.0)
        late = min(int(source.count - max(source.due, source.keeps) - lag), allowed)
        for _ in range(min(late, int(_MOST_FETCHED / area * physics.step + (1 + scatter(source)) / 2))):
            index = _straggler(source, held, lip, glass.height)
            particle = held[index]
            particle.x, particle.y = lip - source.side * physics.spacing * (1 + 0.6 * scatter(source)), brim
            particle.vx, particle.vy = 0.0, _LEAVING_SPEED
            _launch(source, particle, target, caught, lip, physics)
            _remove(source, held, index)


@helper
def _launch(source: Record, particle: Record, target: Record, caught: Records, lip: float, physics: Physics) -> None:
    if target.count == len(caught):
        return
    x = source.now_x + source.cos * particle.x - source.sin * particle.y - target.now_x
    y = source.now_y + source.sin * particle.x + source.cos * particle.y - target.now_y
    vx, vy = source.cos * particle.vx - source.sin * particle.vy, source.sin * particle.vx + source.cos * particle.vy
    # The speed that is lost sideways is turned downward. Liquid from higher up arcs over that from lower down.
    arc = source.side * 5 * abs(particle.x - lip)
    vy = -max(_LEAVING_SPEED, math.sqrt(vy * vy + (1 - physics.lip_keep**2) * vx * vx) * 0.7)
    vx = physics.lip_keep * vx + arc + 0.15 * scatter(source)
    new = caught[target.count]
    new.x, new.y = target.cos * x + target.sin * y, target.cos * y - target.sin * x
    new.vx, new.vy, new.falling = target.cos * vx + target.sin * vy, target.cos * vy - target.sin * vx, 1
    target.count += 1
    target.falling += 1


@helper
def _remove(tube: Record, particles: Records, index: int) -> None:
    tube.count -= 1
    tube.falling -= particles[index].falling
    particles[index] = particles[tube.count]


@helper
def _straggler(tube: Record, particles: Records, x: float, y: float) -> int:
    """The particle that will be missed least: one at the surface, and far from a point."""
    best, most = 0, -1e30
    for index in range(tube.count):
        particle = particles[index]
        score = particle.x * tube.up_x + particle.y * tube.up_y + 0.05 * (abs(particle.x - x) + abs(particle.y - y))
        if score > most:
            best, most = index, score
    return best


@helper
def top_up(tube: Record, particles: Records, glass: Glass, physics: Physics) -> None:
    """Add or remove a few particles at the surface of a tube that is in no flow."""
    if tube.falling and tube.unfed > _LONGEST_FALL:
        for index in range(tube.count - 1, -1, -1):
            if particles[index].falling:
                _remove(tube, particles, index)
    short = int(tube.due + 0.5) - tube.count
    for _ in range((abs(short) + 7) // 8):
        if short < 0:
            _remove(tube, particles, _straggler(tube, particles, 0.0, glass.height))
        elif tube.count < len(particles):
            _add(tube, particles, glass, physics)


@helper
def _add(tube: Record, particles: Records, glass: Glass, physics: Physics) -> None:
    """Try places about the surface, and take a low one with room around it."""
    spacing, new, best = physics.spacing, particles[tube.count], -1e30
    new.x, new.y = (glass.lip_left + glass.lip_right) / 2, glass.height - spacing
    new.vx, new.vy, new.falling = 0.0, 0.0, 0
    span = glass.height * abs(tube.up_x) + max(-glass.left, glass.right)
    tried = 0
    for _ in range(400):
        across, above = span * scatter(tube), spacing * (0.5 + 2 * scatter(tube))
        x, y = (
            across * tube.up_y + (tube.level + above) * tube.up_x,
            (tube.level + above) * tube.up_y - across * tube.up_x,
        )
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
