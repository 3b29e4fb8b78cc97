import random

import numpy as np
import pytest

from pourwright.core.preview.clip import CLIP_KNOBS, Clip, clipped
from pourwright.core.preview.shapes import SHAPES, shaped


def test_any_clip_of_any_vessel_holds_liquid_inside_the_glass_and_pours_over_its_lip():
    rng = random.Random(5)
    for _ in range(60):
        vessel = shaped(rng.choice(list(SHAPES)), rng.choice([0.9, 2.2, 4.2, 9]), 1.0)
        clip = Clip(*(rng.choice([knob.low, knob.high, rng.uniform(knob.low, knob.high)]) for knob in CLIP_KNOBS))
        shown, held, brim = clipped(vessel, clip)
        for shape in (shown, held):
            assert np.all(np.diff(shape.ys) > 0)
            assert np.all(shape.right[1:-1] > shape.left[1:-1])
            assert vessel.distances(*shape.outline.T).max() < 1e-5
        assert (held.lip(-1), held.lip(1)) == (vessel.lip(-1), vessel.lip(1))
        assert brim - shown.ys[0] > 0.29
        for y in np.linspace(shown.ys[0], brim, 5):
            assert held.walls(y) == pytest.approx(shown.walls(y), abs=1e-4)
