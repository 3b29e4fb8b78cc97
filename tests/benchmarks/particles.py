"""One 60 Hz frame of particle liquid, with every tube kept awake by rocking it."""

import math
import statistics
import time

from pourwright.core.motion.fill import fill_of
from pourwright.core.motion.fluid.orders import FLUID_KNOBS, Orders
from pourwright.core.motion.fluid.simulation import Fluid, warm_up
from pourwright.core.motion.vessel import Pose, round_tube


def frame_time(tubes, per_unit):
    """The particles, and the median milliseconds of one core to advance them and copy them out."""
    vessel = round_tube(3.7)
    settings = {knob.key: knob.default for knob in FLUID_KNOBS} | {"particlesPerUnit": per_unit}
    fluid = Fluid(vessel, fill_of(vessel, False).volume(0, 0.88 * vessel.height) / 4, 4, settings)
    fluid.reset([Pose(2 * tube, 0) for tube in range(tubes)], [4] * tubes)
    times = []
    for frame in range(300):
        poses = tuple(Pose(2 * tube, 0, 0.15 * math.sin(frame / (8 + tube / tubes))) for tube in range(tubes))
        began = time.thread_time()
        fluid.advance(Orders(1 / 60, poses, (4,) * tubes, ()))
        particles = fluid.particles()
        times.append((time.thread_time() - began) * 1e3)
    return sum(map(len, particles.tubes)), statistics.median(times[60:])


def measure():
    warm_up()
    count, usual = frame_time(12, 53)
    yield f"Frame of {count:,} particles in 12 tubes", f"{usual:.2f} ms"
    for tubes, per_unit in ((120, 53), (12, 400)):
        count, taken = frame_time(tubes, per_unit)
        yield f"Frame of {count:,} particles in {tubes} tubes", f"{taken:.1f} ms, {taken / usual:.1f} times as long"
