"""The geometry of a pour, checked against outlines that are worked out here."""

import random

import artworks
import numpy as np
import pytest
from boards import level
from shows import playing

from pourwright.core.sort.level import Move
from pourwright.core.sort.preview.liquid import UNDER_TITLE, LiquidShow
from pourwright.core.sort.preview.stream import course

SHAPES = {name: {"vessel": name} for name in ("tube", "bottle", "flask", "jar")}
SHAPES |= {"mask": {"tubeMask": artworks.flask(), "solid": False}, "mesh": {"tubeMesh": artworks.vase(), "solid": True}}
GLASS, SEEDS = 0.09, 3
shapes = pytest.mark.parametrize("shape", SHAPES)


def pouring(shape, seed, count=None):
    """A show at each frame of one random move, on a phone or a wide screen."""
    rng = random.Random(f"{shape}{seed}")
    count, capacity = count or rng.randint(2, 14), rng.choice([3, 4, 4, 6])
    source, target = rng.sample(range(count), 2)
    holds = rng.choice([capacity, rng.randint(1, capacity)])
    quantity = rng.choice([1, rng.randint(1, holds)])
    tubes = [[2, 3]] * count
    tubes[source], tubes[target] = [2] * (holds - quantity) + [1] * quantity, [1] * rng.randint(0, capacity - quantity)
    playback = playing(LiquidShow, level(*tubes, capacity=capacity), **{"solid": rng.random() < 0.5} | SHAPES[shape])
    show = playback.show
    show.aspect = rng.choice([0.66, 0.66, 1.7])
    playback.fit(show.aspect)
    playback.session.play(Move(source, target, quantity))
    while playback.advance(1 / 12) or show.left is not None:
        yield show, show.tubes[source], show.tubes[target]


def outline(show, tube):
    ys = np.linspace(0, tube.vessel.height, 80)
    walls = (np.interp(ys, tube.vessel.ys, wall) for wall in (tube.vessel.left, tube.vessel.right))
    return np.column_stack(show.pose(tube).place(np.concatenate(list(walls)), np.tile(ys, 2)))


def gap(show, one, other):
    return np.linalg.norm(outline(show, one)[:, None] - outline(show, other), axis=-1).min() - 2 * GLASS


def within(show, tube, points):
    """How far inside a vessel's walls points of the board are, across it."""
    pose = show.pose(tube)
    xs, ys = pose._replace(x=0, y=0, angle=-pose.angle).place(*(points - pose[:2]).T)
    left, right = (np.interp(ys, tube.vessel.ys, wall) for wall in (tube.vessel.left, tube.vessel.right))
    return np.minimum(xs - left, right - xs)


def assert_on_screen(show, tube):
    width, height = max(show.width, show.height * show.aspect), max(show.height, show.width / show.aspect)
    padding = show.style["padding"] / (1 - 2 * show.style["padding"])
    xs, ys = outline(show, tube).T
    assert abs(xs).max() + GLASS < width / 2 + padding * width + 0.01
    assert ys.max() + GLASS < height / 2 + padding * min(width, height) + UNDER_TITLE + 0.01


@shapes
def test_a_pouring_vessel_touches_none_of_the_targets_row_and_stays_on_the_screen(shape):
    checked = 0
    for seed in range(SEEDS):
        for show, source, target in pouring(shape, seed):
            assert_on_screen(show, source)
            if source.passing:
                row = [tube for tube in show.tubes if tube is not source and tube.y == target.y]
                assert outline(show, source)[:, 1].min() > min(tube.y for tube in row)
                assert min(gap(show, source, tube) for tube in row if abs(tube.x - target.x) < 7) > 0.1
                checked += 1
    assert checked > 5


@shapes
def test_a_stream_is_one_body_from_the_sources_liquid_through_the_mouth_to_the_targets(shape):
    whole = 0
    for seed in range(SEEDS):
        for show, source, target in pouring(shape, seed):
            if not source.passing:
                continue
            (pour,), held, caught, pose = show.pours, show.layers(source), show.layers(target), show.pose(source)
            middles, halves, gone, head, tail = course(show, pour, caught)
            widths, surface = 2 * np.hypot(*halves.T), pose.y + held.tops[-1]
            assert tail == gone[0]
            assert middles[gone <= 0, 1].min() <= surface
            assert within(show, source, middles[gone <= 0]).min() > -1e-6
            assert surface > pose.place(*source.vessel.lip(pour.side))[1]
            if len(held.tops) > 1:
                assert pose.y + held.tops[-2] < pose.place(*source.vessel.lip(pour.side))[1] + 0.15
            assert np.hypot(*np.diff(middles, axis=0).T).max() < 0.5
            assert widths[gone > -0.1].min() > 0.4 * show.stream_width(pour.move)
            inside = (middles[:, 1] < target.top) & (middles[:, 1] > target.y + 0.4)
            assert (within(show, target, middles[inside]) > widths[inside] / 2).all()
            if pour.head == 1:
                falling = widths[(gone > 1) & (gone < gone[-1] - 0.4)]
                assert falling.min(initial=1) > 0.72 * falling.max(initial=0)
                assert head >= gone[-1]
                assert middles[-1, 1] <= target.y + max(caught.tops, default=0)
                assert held.slope == 0
                whole += 1
    assert whole > 3


def test_on_its_way_along_a_row_a_vessel_arcs_over_the_others():
    playback = playing(LiquidShow, level("1", "23", "23", "23", ""))
    playback.fit(0.66)
    show = playback.show
    playback.session.play(Move(0, 4, 1))
    while playback.advance(1 / 30) or show.left is not None:
        assert min(gap(show, show.tubes[0], tube) for tube in show.tubes[1:]) > 0
