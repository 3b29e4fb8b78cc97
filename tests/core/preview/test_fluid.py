import math
import random
import subprocess
import sys
from itertools import zip_longest

import numpy as np
import pytest

from pourwright.core.preview.fill import fill_of
from pourwright.core.preview.fluid.messages import FLUID_KNOBS, Flow, FluidSetup, Orders, TubeSize
from pourwright.core.preview.fluid.simulation import Fluid, warm_up
from pourwright.core.preview.fluid.splats import coverage, pool_splats
from pourwright.core.preview.vessel import Pose, Vessel, round_tube

DEFAULTS = {knob.key: knob.default for knob in FLUID_KNOBS}
TUBE = round_tube(3.7)
FLASK = Vessel(
    np.array([0, 0.15, 1.6, 2.3, 3.0]),
    np.array([-0.3, -0.43, -0.43, -0.17, -0.17]),
    np.array([0.3, 0.43, 0.43, 0.17, 0.17]),
)
LOPSIDED = Vessel(np.array([0, 0.5, 1.0, 1.5]), np.array([-0.1, -0.43, -0.2, -0.05]), np.array([0.1, 0.2, 0.43, 0.43]))


def ease(progress):
    return progress * progress * (3 - 2 * progress)


def between(one, other, progress):
    return Pose(*(a + (b - a) * progress for a, b in zip(one, other, strict=True)))


class Table:
    """Tubes in rows of seven, and a stand-in for the preview's choreography. Gestures yield each frame's particles."""

    def __init__(self, holds, vessel=TUBE, capacity=4, frame=1 / 60, **settings):
        warm_up()
        self.vessel, self.fill, self.frame = vessel, fill_of(vessel, False), frame
        self.unit = self.fill.volume(0, 0.88 * vessel.height) / capacity
        self.homes = [Pose(index % 7 * 1.7, index // 7 * -(vessel.height + 1.5)) for index in range(len(holds))]
        self.poses, self.holds, self.flows = list(self.homes), list(holds), {}
        sizes = [TubeSize(vessel, capacity)] * len(holds)
        self.fluid = Fluid(FluidSetup(self.unit, DEFAULTS | settings, sizes, self.poses, holds))

    def tick(self):
        self.fluid.advance(Orders(self.frame, tuple(self.poses), tuple(self.holds), tuple(self.flows.values())))
        return self.fluid.particles()

    def during(self, seconds):
        frames = max(1, round(seconds / self.frame))
        return [(frame + 1) / frames for frame in range(frames)]

    def pouring(self, source, target, units, pace=1.0, tilt=None, beyond=10, aside=0.15):
        """Sets the scene for each frame in turn."""
        home, had, got = self.homes[source], self.holds[source], self.holds[target]
        side = 1 if self.homes[target].x >= home.x else -1
        x, y = self.homes[target].place(sum(self.vessel.walls(self.vessel.height)) / 2, self.vessel.height)

        def tipped(angle):
            return Pose.pinning(self.vessel.lip(side), (x - side * aside, y + 0.44), -side * angle)

        def angle(holds):
            spill = math.degrees(self.fill.spill_angles(holds * self.unit, side))
            return math.radians(tilt or min(118, spill + beyond + 18 * max(0, 1 - holds * self.unit / 0.4)))

        lifted = home._replace(y=home.y + 0.67)
        first = min(0.68 * angle(had - units), angle(had) - (0 if tilt else math.radians(beyond - 3)))
        for start, end, seconds in ((home, lifted, 0.18), (lifted, tipped(first), 0.55)):
            for progress in self.during(seconds * pace):
                self.poses[source] = between(start, end, ease(progress))
                yield
        self.flows[source] = Flow(source, target, side, had - units)
        for progress in self.during(0.75 * units * pace):
            self.holds[source], self.holds[target] = had - units * progress, got + units * progress
            self.poses[source] = tipped(
                first + (angle(self.holds[source]) - first) * ease(min(1, 5 * units * progress))
            )
            yield
        self.holds[source], self.holds[target] = had - units, got + units
        yield from self.during(0.2 * pace)
        del self.flows[source]
        start = self.poses[source]
        for progress in self.during(0.5 * pace):
            self.poses[source] = between(start, home, ease(progress))
            yield

    def pour(self, *move, **style):
        return [self.tick() for _ in self.pouring(*move, **style)]

    def settle(self):
        for _ in self.during(2):
            if not (particles := self.tick()).animating:
                return particles
        raise AssertionError("still awake")

    def check(self, particles):
        """Every tube holds exactly its particles."""
        assert [len(held) for held in particles.tubes] == [units * particles.per_unit for units in self.holds]
        assert not particles.falling
        self.check_inside(particles)

    def check_inside(self, particles):
        xs, ys, *shares = np.concatenate(particles.tubes).T
        vessel = self.vessel
        assert all(((share >= 0) & (share <= 1)).all() for share in shares)
        assert ((ys > 0) & (ys < vessel.height)).all()
        assert ((xs > np.interp(ys, vessel.ys, vessel.left)) & (xs < np.interp(ys, vessel.ys, vessel.right))).all()
        for target, falling in particles.falling.items():
            assert np.isfinite(falling).all()
            pose = self.poses[target]
            xs, ys = Pose(0, 0, -pose.angle).place(*(falling[:, :2] - pose[:2]).T)
            xs, ys = xs[ys < vessel.height - 0.001], ys[ys < vessel.height - 0.001]
            assert (vessel.distances(xs, ys) < 0.001).all()


@pytest.mark.parametrize(("had", "units"), [(4, 1), (4, 4), (3, 2), (2, 1), (1, 1)])
def test_a_stream_follows_the_orders_and_loses_nothing(had, units):
    table, streaming = Table([had, 0]), []
    for _ in table.pouring(0, 1, units):
        particles = table.tick()
        kept, caught, falling = *map(len, particles.tubes), len(particles.falling.get(1, ()))
        assert kept + caught + falling == had * particles.per_unit
        assert kept >= (had - units) * particles.per_unit
        assert kept / particles.per_unit == pytest.approx(table.holds[0], abs=0.45)
        if table.flows:
            streaming.append(falling > 0)
    assert all(streaming[12:-6])


@pytest.mark.parametrize("vessel", [TUBE, round_tube(9), FLASK, LOPSIDED])
def test_liquid_keeps_its_height_asleep_and_awake(vessel):
    table = Table([1, 2, 3, 4], vessel)
    asleep = table.tick()
    levels = table.fill.heights(0, [units * table.unit for units in table.holds])
    for held, level in zip(asleep.tubes, levels, strict=True):
        top = held[held[:, 1] == held[:, 1].max()]
        left, right = vessel.walls(top[0, 1])
        assert top[0, 1] + asleep.spacing / 2 == pytest.approx(level, abs=0.04)
        assert np.diff([left, *np.sort(top[:, 0]), right]).max() < 1.6 * asleep.spacing
    for frame in range(40):
        table.poses = [home._replace(y=home.y + 0.67 * ease(min(1, frame / 11))) for home in table.homes]
        for awake, held in zip(table.tick().tubes, asleep.tubes, strict=True):
            assert awake[:, 1].mean() == pytest.approx(held[:, 1].mean(), abs=0.03)


@pytest.mark.parametrize("vessel", [TUBE, FLASK, LOPSIDED])
def test_resting_splats_add_up_to_a_level_body_that_meets_the_glass(vessel):
    table = Table([2], vessel)
    particles, box, size = table.tick(), (-0.5, -0.1, 0.5, vessel.height + 0.1), (40, 160)
    xs = box[0] + (np.arange(size[0]) + 0.5) / size[0] * (box[2] - box[0])
    ys = box[1] + (np.arange(size[1])[:, None] + 0.5) / size[1] * (box[3] - box[1])
    field = sum(
        weight * np.maximum(1 - ((xs - x) ** 2 + (ys - y) ** 2) / reach**2, 0) ** 2
        for x, y, _, _, reach, weight, _ in pool_splats(particles.tubes[0], particles.spacing)
    )
    wet, level = (
        field / coverage(vessel, box, size, particles.spacing) > 0.5,
        table.fill.heights(0, [2 * table.unit])[0],
    )
    clear = (vessel.distances(xs, ys) < 0) & (abs(ys - level) > particles.spacing / 2)
    assert (wet == (ys < level))[clear].all()


def test_only_tubes_that_are_disturbed_wake():
    table = Table([4, 1, 3])
    before = table.tick()
    assert not before.animating
    assert all(frame.tubes[2] is before.tubes[2] and frame.animating for frame in table.pour(0, 1, 1))
    after = table.settle()
    assert all(one is other for one, other in zip(after.tubes, table.tick().tubes, strict=True))
    assert np.array_equal(after.tubes[0], before.tubes[2])


@pytest.mark.parametrize("awake", [False, True])
def test_an_undo_changes_the_tops_calmly(awake):
    table = Table([4, 1])
    table.pour(0, 1, 2)
    for _ in range(40 if awake else 120):
        table.tick()
    for progress in table.during(0.25):
        table.holds = [2 + 2 * progress, 3 - 2 * progress]
        particles = table.tick()
        levels = table.fill.heights(0, [units * table.unit for units in table.holds])
        assert not particles.falling
        assert [held[:, 1].max() for held in particles.tubes] == pytest.approx(levels, abs=0.3)
    table.check(table.settle())


def test_two_pours_run_at_once():
    table = Table([4, 0, 2, 3])
    frames = [table.tick() for _ in zip_longest(table.pouring(0, 1, 2), table.pouring(3, 2, 1))]
    assert any(set(frame.falling) == {1, 2} for frame in frames)
    table.check(table.settle())


def test_the_same_orders_give_the_same_particles_after_a_reset():
    table = Table([4, 1])
    first = table.pour(0, 1, 1)[-1]
    table.holds = [4, 1]
    table.fluid.reset(table.poses, table.holds)
    assert all(map(np.array_equal, first.tubes, table.pour(0, 1, 1)[-1].tubes))


@pytest.mark.parametrize("seed", [0, 7, 19, 32, 34, 41, 44, 51, 87, 111, 115, 174])
def test_everything_lands_at_any_extreme(seed):
    rng = random.Random(seed)
    settings = {knob.key: knob.nearest(rng.choice([knob.low, knob.high, knob.default])) for knob in FLUID_KNOBS}
    if seed % 4:  # the finest liquid is slow
        settings |= {"particleSpacing": rng.choice([0.115, 0.2]), "particlesPerUnit": rng.choice([0, 1])}
    vessel, capacity = rng.choice([TUBE, round_tube(1.5), round_tube(9), FLASK, LOPSIDED]), rng.choice([1, 4, 256])
    table = Table([capacity, 0, 0], vessel, capacity, rng.choice([0.004, 1 / 60, 0.1]), **settings)
    units = rng.randint(1, capacity)
    for source, target in ((0, 2), (2, 1)):
        style = {"tilt": rng.choice([None, 118]), "aside": rng.choice([-1, 0.05, 2])}
        for _ in table.pouring(source, target, units, rng.choice([0, 0.1, 0.6]) / units, **style):
            table.check_inside(table.tick())
    table.check(table.settle())


def test_sideways_gravity_leans_the_liquid():
    table = Table([2], gravityX=10.0)
    particles = table.settle()
    table.check(particles)
    assert particles.tubes[0][particles.tubes[0][:, 1].argmax(), 0] > 0.25


def test_a_huge_board_gets_coarser_liquid():
    particles = Table([4] * 120, round_tube(9), particleSpacing=0.05).tick()
    assert 50_000 < sum(map(len, particles.tubes)) <= 60_000


def test_orders_for_another_board_are_refused():
    with pytest.raises(ValueError, match="Make a new one"):
        Table([1, 2]).fluid.advance(Orders(0.01, (Pose(0, 0),), (1,), ()))


def test_orders_and_splats_do_without_numba():
    code = "import sys; from pourwright.core.preview.fluid import splats, worker; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)
