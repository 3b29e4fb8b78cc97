"""What acts on particles besides each other: the tube's movement, gravity, the draw of the lip, and the air."""

import math

from ...runtime.kernels import helper
from .physics import Physics
from .state import Record, Records, clamp, jitter
from .vessel_tables import VesselTable, level_of, nearest_wall

_SMOOTHING = 0.06  # seconds; poses come once a frame, so their raw acceleration is a train of jolts
_LOOKAHEAD = 0.25  # seconds
_MOST_LURCH = 0.3  # of gravity. A tube crosses the board at ten times gravity, which would empty a real one.
_FRICTION = 1.5  # a second
_IDLE_FRICTION = 5.0  # more friction, for each second that a tube has been left alone
_RISE_FRICTION = 22.0  # friction on rising, or liquid that runs back down one wall would shoot up the other
_TOP_UP_FRICTION = 30.0
_DRAG_DOWN = 0.08  # of the air's drag
_STEERING = 70.0  # acceleration for each width that a stream is off its aim
_STREAM_DRAG = 4.0  # drag, a second, which keeps it from swinging about that
_SPLASHING = 0.14  # the share of a stream that rebounds
_PLUNGE = 0.4  # the share of its speed that the rest keeps; flat liquid can't part round a stream, and would gape
_PULL = 2.0  # of gravity: the most that draws liquid to the lip
_HOLDING_BACK = 0.25  # radians by which liquid that may not leave is spared the tilt
_BRAKING = 5.0  # the fastest that such liquid nears the mouth, for each width that is left
_RUSH = 5.0  # the speed on top of that for liquid on its way out
_HEAVIEST = 3.5  # times its weight, for liquid high above its level, which must keep up with a tube that rights itself


@helper
def carry(tube: Record, glass: VesselTable, physics: Physics, progress: float) -> None:
    """Interpolate a tube between its last two orders, and find the direction that its liquid feels as up."""
    angle = tube.from_angle + (tube.angle - tube.from_angle) * progress
    tube.now_x = tube.from_x + (tube.x - tube.from_x) * progress
    tube.now_y = tube.from_y + (tube.y - tube.from_y) * progress
    due = (tube.from_holds + (tube.holds - tube.from_holds) * progress) * physics.per_unit
    tube.due, tube.pace = due, max(tube.due - due, 0.0)
    tube.cos, tube.sin = math.cos(angle), math.sin(angle)

    x, y = tube.now_x - tube.sin * glass.height / 2, tube.now_y + tube.cos * glass.height / 2
    ax = ((x - tube.middle_x) / physics.step - tube.drift_x) / _SMOOTHING
    ay = ((y - tube.middle_y) / physics.step - tube.drift_y) / _SMOOTHING
    tube.middle_x, tube.middle_y = x, y
    tube.drift_x += ax * physics.step
    tube.drift_y += ay * physics.step
    tube.spin += (angle - tube.turn - tube.spin * physics.step) / _SMOOTHING
    tube.turn = angle

    # A lurch turns gravity but never changes its strength, so that a column of liquid does not bounce.
    felt = 1 / (2 + math.sqrt(ax * ax + ay * ay) / (_MOST_LURCH * physics.gravity))
    x, y = felt * ax - physics.gravity_x, felt * ay - physics.gravity_y
    # Near the horizontal, liquid has the length of the tube to run, so it gets a head start.
    lean = angle + math.atan2(x, y) + clamp(tube.spin * _LOOKAHEAD, -0.5, 0.5) * tube.sin**4
    _lean(tube, glass, physics, lean)

    # Liquid that stood above the lip and did not spill would show that the mouth is shut.
    lip = glass.lip_right if tube.up_x < 0 else glass.lip_left
    head = tube.level - lip * tube.up_x - glass.height * tube.up_y
    if head > 0 and not tube.falling:
        turn = min(head * 0.7, _HOLDING_BACK) * max(1 - 2.5 * tube.urge, 0.0)
        _lean(tube, glass, physics, lean - math.copysign(turn, tube.up_x))


@helper
def _lean(tube: Record, glass: VesselTable, physics: Physics, lean: float) -> None:
    tube.up_x, tube.up_y = math.sin(lean), math.cos(lean)
    tube.level = level_of(glass, lean, (tube.count - tube.falling) * physics.spacing**2)


@helper
def accelerate(tube: Record, particles: Records, glass: VesselTable, physics: Physics) -> None:
    """Weight fades with depth. Deep in real liquid it is borne by a pressure that moves nothing, but particles could
    build that pressure only by being squashed, and then a tall column would sag and spring.
    """
    step, up_x, up_y, level = physics.step, tube.up_x, tube.up_y, tube.level
    pull = _PULL * physics.gravity * max(1.5 * tube.urge - 0.5 - 1.5 * tube.queue, 0.0)
    kept = 1 - (_FRICTION + _IDLE_FRICTION * tube.calm + (_TOP_UP_FRICTION if tube.hush > 0 else 0.0)) * step
    tube.hush -= step
    # Until liquid has reached the lip there is no stream at all, so a tongue of it is hurried along.
    hurry = physics.gravity * step * clamp(4 * (glass.height - tube.front - 0.2), 0.0, 3.5) if tube.urge else 0.0
    lip = (glass.lip_right if tube.side > 0 else glass.lip_left) - tube.side * physics.spacing
    heaviest = 1.5 if tube.unfed < 0.3 else _HEAVIEST  # a splash may fly
    rise_friction = _RISE_FRICTION * step if tube.unfed > 0.3 and tube.cos > 0.8 else 0.0
    # Deep liquid that rises as a whole is springing back from being squashed, which real liquid never is.
    unspring = tube.rising * (0.4 if tube.rising > 0 else 0.04)
    falling, deep, rising = 0, 1.0, 0.0
    for index in range(tube.count):
        particle = particles[index]
        depth = level - particle.x * up_x - particle.y * up_y
        if particle.falling:
            _fall(tube, particle, depth, glass, physics)
            falling += particle.falling
            vx, vy = particle.vx, particle.vy
        else:
            sunk = clamp(depth * (2 / physics.weightless_depth) - 1, 0.0, 1.0)
            deep, rising = deep + sunk, rising + sunk * (particle.vx * up_x + particle.vy * up_y)
            weight = physics.gravity * step * (clamp(0.4 - 5 * depth, 1.0, heaviest) - sunk) + unspring * sunk
            vx, vy = particle.vx * kept - weight * up_x, particle.vy * kept - weight * up_y
            vy += hurry * max(1 + 0.8 * (particle.y - tube.front), 0.0)
            # Only liquid that is level with the lip may rush at the mouth. The rest would climb it like a wall.
            free = _RUSH * clamp(2 - abs(particle.x - lip) / 0.12, 0.0, 1.0) if tube.urge else 0.0
            vy -= 0.2 * max(vy - free - _BRAKING * (glass.height - particle.y), 0.0)
            friction = 0.15 if tube.side and particle.y > glass.height - 0.5 else rise_friction
            climb = friction * max(vx * up_x + vy * up_y, 0.0)
            vx, vy = vx - climb * up_x, vy - climb * up_y
            if pull > 0:
                dx, dy = lip - particle.x, glass.height + 0.2 - particle.y
                distance = math.sqrt(dx * dx + dy * dy) + 1e-6
                draw = pull * step / (distance * (1 + distance))
                vx, vy = vx + draw * dx, vy + draw * dy
        squared = vx * vx + vy * vy
        if squared > physics.max_speed**2:
            slower = physics.max_speed / math.sqrt(squared)
            vx, vy = vx * slower, vy * slower
        particle.vx, particle.vy = vx, vy
    tube.falling, tube.rising = falling, rising / deep


@helper
def _fall(tube: Record, particle: Record, depth: float, glass: VesselTable, physics: Physics) -> None:
    step = physics.step
    astray, drag = particle.x - tube.aim, physics.air_drag + _STREAM_DRAG
    particle.vx -= (physics.gravity * tube.up_x + _STEERING * astray + drag * particle.vx) * step
    particle.vy -= (physics.gravity * max(tube.up_y, 0.5) + _DRAG_DOWN * physics.air_drag * particle.vy) * step
    if particle.y < glass.height:
        gap, _, in_y = nearest_wall(glass, particle.x, particle.y)
        if depth > -0.5 * physics.spacing or (gap < physics.spacing and in_y > 0.7):
            particle.falling, particle.fresh = 0, 1.0
            if jitter(tube) > 1 - 2 * _SPLASHING:  # particles are too coarse to throw up droplets of their own accord
                speed, way = -particle.vy, jitter(tube)
                particle.vx, particle.vy = math.copysign(0.25 * speed, way), (0.6 + 0.35 * abs(way)) * speed
                particle.x += math.copysign(physics.spacing, way)
            else:
                particle.vy *= _PLUNGE
