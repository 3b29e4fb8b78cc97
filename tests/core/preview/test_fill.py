"""Volumes are checked by counting points inside the vessel, which shares no arithmetic with the code under test."""

import math

import artworks
import numpy as np
import pytest

from pourwright.core.preview.artwork import masked_vessel, meshed_vessel
from pourwright.core.preview.fill import Fill
from pourwright.core.preview.vessel import round_tube

VESSELS = {
    "flat": lambda: (round_tube(3.7), False),
    "flat with a square base": lambda: (round_tube(2.2, 0), False),
    "flask": lambda: (masked_vessel(artworks.flask()), False),
    "round": lambda: (round_tube(3.7), True),
    "round and tall": lambda: (round_tube(9.0), True),
    "vase": lambda: (meshed_vessel(artworks.vase())[0], True),
}


def weighted_points(vessel, solid):
    """An evenly scattered cloud over the outline, each point weighted by the vessel's depth there."""
    order = np.arange(500_000)
    x, y = (order * (math.sqrt(5) - 1) / 2) % 1 - 0.5, (order + 0.5) / len(order) * vessel.height
    left, right = np.interp(y, vessel.ys, vessel.left), np.interp(y, vessel.ys, vessel.right)
    depth = 2 * np.sqrt(np.maximum(((right - left) / 2) ** 2 - x**2, 0)) if solid else 1.0 * ((left < x) & (x < right))
    return x, y, depth * vessel.height / len(order)


@pytest.mark.parametrize("name", VESSELS)
def test_each_layer_keeps_its_volume_within_half_a_percent_at_every_tilt(name):
    vessel, solid = VESSELS[name]()
    x, y, weight = weighted_points(vessel, solid)
    fill, layers = Fill(vessel, solid=solid), 0.85 * weight.sum() * np.array([1, 2, 1, 3, 1]) / 8
    for angle in np.radians([*range(-150, 151, 10), 0.3, 45, 89.5]):
        tops = fill.heights(angle, np.cumsum(layers))
        found = np.bincount(np.searchsorted(tops, x * math.sin(angle) + y * math.cos(angle)), weight)
        assert found[:5] == pytest.approx(layers, rel=0.005), math.degrees(angle)


@pytest.mark.parametrize("name", VESSELS)
def test_at_the_spill_angle_the_surface_is_at_the_lip(name):
    vessel, solid = VESSELS[name]()
    fill = Fill(vessel, solid=solid)
    for side in (-1, 1):
        for share in (0.2, 0.5, 0.8):
            volume = share * fill.volume(0, vessel.height)
            angle, (x, y) = -side * float(fill.spill_angles(volume, side)), vessel.lip(side)
            assert fill.heights(angle, [volume])[0] == pytest.approx(
                x * math.sin(angle) + y * math.cos(angle), abs=0.02
            )
