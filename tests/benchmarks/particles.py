"""One 60 Hz frame of particle liquid, with every tube kept awake by rocking it."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice

from pourwright.core.preview.fill import fill_of
from pourwright.core.preview.fluid.messages import FLUID_KNOBS, FluidSetup, Orders, TubeSize
from pourwright.core.preview.fluid.simulation import Fluid, warm_up
from pourwright.core.preview.vessel import Pose, round_tube

BOARDS = (12, 53), (120, 53), (12, 400)  # tubes, and particles to a unit


def frames(tubes, per_unit):
    """For each frame, the particles and the milliseconds of one core to advance them and copy them out."""
    vessel = round_tube(3.7)
    settings = {knob.key: knob.default for knob in FLUID_KNOBS} | {"particlesPerUnit": per_unit}
    unit = fill_of(vessel, False).volume(0, 0.88 * vessel.height) / 4
    homes = [Pose(2 * tube, 0) for tube in range(tubes)]
    fluid = Fluid(FluidSetup(unit, settings, [TubeSize(vessel, 4)] * tubes, homes, [4] * tubes))
    for frame in range(400):
        poses = tuple(Pose(2 * tube, 0, 0.15 * math.sin(frame / (8 + tube / tubes))) for tube in range(tubes))
        began = time.thread_time()
        fluid.advance(Orders(1 / 60, poses, (4,) * tubes, ()))
        particles = fluid.particles()
        yield sum(map(len, particles.tubes)), (time.thread_time() - began) * 1e3


def starting(home):
    began = time.perf_counter()
    code = "from pourwright.core.preview.fluid.simulation import warm_up; warm_up()"
    subprocess.run([sys.executable, "-c", code], check=True, env=os.environ | {"POURWRIGHT_HOME": home})
    return f"{time.perf_counter() - began:.1f} s"


def measure():
    warm_up()
    # The boards take turns, so that other load hits all alike, in runs long enough to warm the processor's caches.
    runs, results = [frames(*board) for board in BOARDS], [[] for _ in BOARDS]
    for _ in range(10):
        for run, result in zip(runs, results, strict=True):
            result += islice(run, 40)
    times = [statistics.median(taken for _, taken in result[60:]) for result in results]
    for (tubes, _), ((count, _), *_), taken in zip(BOARDS, results, times, strict=True):
        ratio = f", {taken / times[0]:.1f} times as long" if taken != times[0] else ""
        yield f"Frame of {count:,} particles in {tubes} tubes", f"{taken:.2f} ms{ratio}"
    with tempfile.TemporaryDirectory() as home:
        yield "Starting the simulation, first time", starting(home)
        yield "Starting the simulation, later", starting(home)
