"""What acts on particles besides each other: the tube's movement, gravity, the draw of the lip, and the air."""

import math

from ...kernels import helper
from .glass import Glass, level_of, nearest_wall
from .physics import Physics
from .state import Record, Records, clamp

_SMOOTHING = 0.06  # seconds; poses come once a frame, so their raw acceleration is a train of jolts
_MOST_LURCH = 0.4  # of gravity. A tube crosses the board at ten times gravity, which would empty a real one.
_FRICTION = 0.6  # a second
_CALMING = 7.0  # more friction, for each second that a tube has been left alone
_DRAG_DOWN = 0.25  # of the air's drag
_STEERING = 60.0  # acceleration for each width that a stream is off the middle half of the mouth


@helper
def carry(tube: Record, glass: Glass, physics: Physics, progress: float) -> None:
    """Bring a tube part of the way from its former orders to its present ones, and find its liquid's way up."""
    angle = tube.from_angle + (tube.angle - tube.from_angle) * progress
    tube.now_x = tube.from_x + (tube.x - tube.from_x) * progress
    tube.now_y = tube.from_y + (tube.y - tube.from_y) * progress
    tube.due = (tube.from_holds + (tube.holds - tube.from_holds) * progress) * physics.per_unit
    tube.cos, tube.sin = math.cos(angle), math.sin(angle)

    x, y = tube.now_x - tube.sin * glass.height / 2, tube.now_y + tube.cos * glass.height / 2
    ax = ((x - tube.middle_x) / physics.step - tube.drift_x) / _SMOOTHING
    ay = ((y - tube.middle_y) / physics.step - tube.drift_y) / _SMOOTHING
    tube.middle_x, tube.middle_y = x, y
    tube.drift_x += ax * physics.step
    tube.drift_y += ay * physics.step

    # A lurch turns gravity but never changes its strength, so that a column of liquid does not bounce.
    felt = 1 / (2 + math.sqrt(ax * ax + ay * ay) / (_MOST_LURCH * physics.gravity))
    x, y = felt * ax - physics.gravity_x, felt * ay - physics.gravity_y
    length = math.sqrt(x * x + y * y)
    tube.up_x, tube.up_y = (tube.cos * x + tube.sin * y) / length, (tube.cos * y - tube.sin * x) / length
    tube.level = level_of(glass, tube.up_x, tube.up_y, (tube.count - tube.falling) * physics.spacing**2)


@helper
def accelerate(tube: Record, particles: Records, glass: Glass, physics: Physics) -> None:
    """Weight fades with depth. Deep in real liquid it is borne by a pressure that moves nothing, but particles could
    build that pressure only by being squashed, and then a tall column would sag and spring.
    """
    step, up_x, up_y, level, pull = physics.step, tube.up_x, tube.up_y, tube.level, tube.pull
    kept = 1 - (_FRICTION + _CALMING * tube.calm) * step
    lip = (glass.lip_right if tube.side > 0 else glass.lip_left) - tube.side * physics.spacing
    falling = 0
    for index in range(tube.count):
        particle = particles[index]
        depth = level - particle.x * up_x - particle.y * up_y
        if particle.falling:
            _fall(tube, particle, depth, glass, physics)
            falling += particle.falling
            vx, vy = particle.vx, particle.vy
        else:
            weight = physics.gravity * step * clamp(2 - depth * (2 / physics.weighty), 0.0, 1.0)
            vx, vy = particle.vx * kept - weight * up_x, particle.vy * kept - weight * up_y
            if pull > 0:
                dx, dy = lip - particle.x, glass.height + 0.2 - particle.y
                distance = math.sqrt(dx * dx + dy * dy) + 1e-6
                draw = pull * step / (distance * (1 + 1.5 * distance))
                vx, vy = vx + draw * dx, vy + draw * dy
        squared = vx * vx + vy * vy
        if squared > physics.max_speed**2:
            slower = physics.max_speed / math.sqrt(squared)
            vx, vy = vx * slower, vy * slower
        particle.vx, particle.vy = vx, vy
    tube.falling = falling


@helper
def _fall(tube: Record, particle: Record, depth: float, glass: Glass, physics: Physics) -> None:
    step = physics.step
    middle, slack = (glass.lip_left + glass.lip_right) / 2, (glass.lip_right - glass.lip_left) / 4
    astray = particle.x - clamp(particle.x, middle - slack, middle + slack)
    particle.vx -= (physics.gravity * tube.up_x + _STEERING * astray + physics.air_drag * particle.vx) * step
    particle.vy -= (physics.gravity * max(tube.up_y, 0.5) + _DRAG_DOWN * physics.air_drag * particle.vy) * step
    if particle.y < glass.height:
        gap, _, in_y = nearest_wall(glass, particle.x, particle.y)
        if depth > -0.5 * physics.spacing or (gap < physics.spacing and in_y > 0.7):
            particle.falling = 0
