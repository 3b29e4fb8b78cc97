import random

import numpy as np
import pytest

from pourwright.core.preview.camera import Box, Camera, Orbit


def test_a_board_stays_in_its_area_from_any_orbit_and_a_pixel_finds_its_point_again():
    rng, area = random.Random(2), Box(20, 100, 500, 700)
    for _ in range(100):
        width, height = rng.uniform(2, 30), rng.uniform(2, 30)
        orbit = rng.choice([None, Orbit().turned(rng.uniform(-90, 90), rng.uniform(-90, 90))])
        camera = Camera((width, height), area, (540, 960), orbit)
        point = rng.choice([-0.499, 0.499]) * width, rng.choice([-0.499, 0.499]) * height
        assert area.holds(*camera.pixel(*point))
        assert camera.on_board(*camera.pixel(*point)) == pytest.approx(point)


def test_verticals_stay_vertical_rows_are_equally_tall_and_billboards_are_square():
    rng = random.Random(3)
    for _ in range(50):
        camera = Camera((9, 14), Box(20, 100, 500, 700), (540, 960), Orbit(rng.uniform(-60, 60), rng.uniform(0, 55)))
        place = np.array([rng.uniform(-4, 4), rng.uniform(-7, 0), rng.uniform(-1, 1)])
        seen = np.array([camera.pixel(*place + up * np.eye(3)[1]) for up in (0, 1, 6, 7)])
        tall = seen[0, 1] - seen[1, 1]
        assert seen[:, 0] == pytest.approx(seen[0, 0])
        assert seen[2, 1] - seen[3, 1] == pytest.approx(tall)
        assert camera.pixel(*place + camera.plane[0]) == pytest.approx(seen[0] + (tall, 0))
        assert camera.pixel(*(place + camera.eye) / 2) == pytest.approx(seen[0])  # the shaders' rays start at the eye
