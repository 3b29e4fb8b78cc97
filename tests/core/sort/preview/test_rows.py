import math
import random
from collections import Counter

import pytest

from pourwright.core.preview.camera import Box, Camera, Orbit
from pourwright.core.sort.preview.layouts import arrange


def test_rows_are_balanced_centred_and_as_large_as_any_choice_of_rows():
    rng = random.Random(1)
    for _ in range(300):
        count, most, aspect, height = rng.randint(1, 40), rng.randint(1, 12), rng.uniform(0.3, 3), rng.uniform(1, 9)
        rows = arrange([height] * count, (0.5, 1), most, aspect)
        members = Counter(y for _, y in rows.places)
        assert len(set(rows.places)) == count
        assert max(members.values()) <= min(most, min(members.values()) + 1)
        assert all(sum(x for x, y in rows.places if y == row) == pytest.approx(0) for row in members)
        scales = [
            min(aspect / (1.5 * across - 0.5), 1 / (math.ceil(count / across) * (height + 1)))
            for across in range(1, min(most, count) + 1)
        ]
        assert min(aspect / rows.width, 1 / rows.height) == pytest.approx(max(scales))


def test_a_row_is_as_high_as_its_tallest():
    rows = arrange([1, 5, 2, 2], (0.5, 1), 2, 0.6)
    assert (rows.height, [y for _, y in rows.places]) == (9, [-1.5, -1.5, -4.5, -4.5])


def test_a_board_stays_in_its_area_from_any_orbit_and_a_pixel_finds_its_point_again():
    rng, area = random.Random(2), Box(20, 100, 500, 700)
    for _ in range(100):
        width, height = rng.uniform(2, 30), rng.uniform(2, 30)
        orbit = rng.choice([None, Orbit().turned(rng.uniform(-90, 90), rng.uniform(-90, 90))])
        camera = Camera((width, height), area, (540, 960), orbit)
        point = rng.choice([-0.499, 0.499]) * width, rng.choice([-0.499, 0.499]) * height
        assert area.holds(*camera.pixel(*point))
        assert camera.on_board(*camera.pixel(*point)) == pytest.approx(point)
