"""The shape of the stream in a layered pour, and of the drops that it throws up."""

import math
from collections.abc import Iterator

import numpy as np

from ...preview import eases
from ...preview.vessel import Floats, Vessel
from .liquid import LiquidShow, Pour

_RUN_UP = 8  # points along the source's wall
_FALL = 36
_DROPS = 9


def landing(vessel: Vessel, surface: float) -> float:
    """The x at which a stream lands, in its target's frame."""
    return sum(vessel.walls(max(surface, vessel.height / 2))) / 2


def strength(pour: Pour) -> float:
    """How hard the stream hits the target's liquid, from 0 to 1."""
    return eases.smooth(5 * pour.head - 4) * (1 - eases.smooth(2 * pour.tail - 1))


def course(show: LiquidShow, pour: Pour, surface: float) -> tuple[Floats, Floats, Floats]:
    """Points on the board, from inside the source to the target's surface; the width, and the length gone, at each."""
    vessel, source, target = pour.source.vessel, pour.source, pour.target
    pose, width = show.pose(source), show.style["streamWidth"]
    wall = vessel.right if pour.side > 0 else vessel.left
    back = np.linspace(1, 0, _RUN_UP)
    heights = vessel.height - back * min(1.2, vessel.height / 2) * (0.3 + 0.7 * pour.head)
    depths = width * 0.8 * (1 - back) ** 0.7
    inward = np.interp(heights, vessel.ys, wall) - pour.side * depths / 2
    run_up = np.array([pose.place(x * source.size, y * source.size) for x, y in zip(inward, heights, strict=True)])

    (x, y), shares = run_up[-1], np.linspace(0, 1, _FALL + 1)[1:] ** 1.5
    reach = pour.side * max(pour.side * (target.foot[0] + landing(target.vessel, surface) - x), 0.12)
    drop = max(y - target.foot[1] - surface * target.size + (0.02 if show.solid else 0.12), 0.05)
    head, tail = pour.head**2, pour.tail**2
    fallen = drop * (tail + (head - tail) * shares**1.3)
    fall = np.column_stack([x + reach * (1 - np.exp(-np.sqrt(fallen) * 2.4)), y - fallen])
    thinning = 0.72 + 0.28 * np.exp(-fallen) + 0.05 * np.sin(fallen * 7 - show.time * 38) * np.minimum(fallen, 1)
    widths = width * thinning
    if pour.head < 1:
        widths *= np.sqrt(np.minimum((1 - shares) * 8, 1))  # a rounded tip
    if pour.tail > 0:
        return fall, widths * np.sqrt(np.minimum(shares * 3, 1)) * (1 - 0.5 * pour.tail), fallen
    return np.vstack([run_up, fall]), np.concatenate([depths, widths]), np.concatenate([-back, fallen])


def droplets(time: float) -> Iterator[tuple[float, float, float, float]]:
    """For each: across, up and forward from where the stream lands, and its radius."""
    for drop in range(_DROPS):
        throw, age = divmod(time * (2.6 + 0.2 * drop) + drop * 0.618, 1)
        turn, force = (drop + throw * 3) * 2.4, 0.5 + 0.5 * ((drop + throw) * 0.382 % 1)
        out = 0.1 + 0.27 * age
        yield out * math.cos(turn), 2.4 * force * age * (1 - age), out * math.sin(turn), 0.05 * force * (1.15 - age)
