import math

import numpy as np

from pourwright.core.preview.slosh import SLOSH_KNOBS, Slosh


def slopes(**settings):
    """While a tube speeds up to the right for a quarter of a second, stops, and then stands."""
    slosh, style = Slosh(), {knob.key: knob.default for knob in SLOSH_KNOBS} | settings
    for frame in range(900):
        slosh.follow(1 / 60, 30 * min(frame / 60, 0.25) ** 2, 0, style)
        yield slosh.slope
    assert slosh.calm


def test_liquid_piles_up_behind_then_rocks_at_the_springs_pace_and_dies_down():
    seen = np.array(list(slopes()))
    turns = np.flatnonzero(seen[60:180] * seen[61:181] < 0)
    assert seen[12] < -0.05
    assert abs(np.diff(turns).mean() / 60 - math.pi / math.sqrt(32 - 1.1**2)) < 0.02
    assert np.abs(seen[180:]).max() < np.abs(seen[:60]).max() / 4


def test_the_surface_never_leans_past_its_limit():
    assert 9 < math.degrees(math.atan(max(map(abs, slopes(sloshResponse=10, sloshMaxTilt=10))))) <= 10
