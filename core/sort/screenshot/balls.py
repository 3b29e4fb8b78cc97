"""Telling balls from liquid."""

import numpy as np
from numpy.typing import NDArray

from .outlines import Floats
from .strips import WIDTH, Strips, apart, lab_of

_DISTINCT = 18.0  # colours further apart than this


def are_balls(strips: Strips, lines: list[int], lab: Floats, ground: Floats, shown: NDArray[np.bool_]) -> bool:
    return _lower_at_the_sides(strips, lines, lab, ground, shown) or _have_waists(strips, lines, shown)


def _have_waists(strips: Strips, lines: list[int], shown: NDArray[np.bool_]) -> bool:
    """Between two balls that stand apart, something else shows at the sides and not in the middle."""
    waists = list[float]()
    for vessel, slot in np.argwhere(shown[:, 1:-1] & shown[:, 2:]) + np.array([0, 1]):
        low, high = (sum(lines[each : each + 2]) // 2 for each in (slot, slot + 1))
        columns = strips.inner[vessel, low : high + 1][:, [0, 7, -1]]
        change, whole = columns - columns[0], columns[-1] - columns[0]
        blend = ((change * whole).sum(axis=-1) / ((whole * whole).sum(axis=-1) + 1e-6)).clip(0, 1)
        other = apart(change, blend[..., None] * whole) > 10  # neither unit's colour, nor between them
        left, middle, right = other[len(other) // 4 : -len(other) // 4].sum(axis=0)
        waists.append((max(left, right) - middle) / WIDTH)
    return len(waists) > 6 and float(np.percentile(waists, 35)) > 0.135


def _lower_at_the_sides(
    strips: Strips, lines: list[int], lab: Floats, ground: Floats, shown: NDArray[np.bool_]
) -> bool:
    """A ball is plainly lower at its sides than in its middle. Only a unit between other colours can tell."""
    across, drops = [1, 6, 8, -2], list[float]()
    for vessel, slot in np.argwhere(shown[:, 1:]) + np.array([0, 1]):  # the lowest may be round from the base
        own, (low, high) = lab[vessel, slot], lines[slot : slot + 2]
        neighbours = [lab[vessel, other] for other in (slot - 1, slot + 1) if other < lab.shape[1]]
        others = np.array([*neighbours, *lab_of(ground[vessel, slot])])
        if apart(others, own).min() > _DISTINCT:
            columns = strips.inner[vessel, max(0, low - WIDTH // 5) : high + WIDTH // 4][:, across]
            its = apart(columns, own) < 0.8 * apart(columns[:, :, None], others).min(axis=2)
            left, *middle, right = (len(its) - its[::-1].argmax(axis=0) - its.argmax(axis=0)) * its.any(axis=0)
            if sides := [side for side in (left, right) if side > 0.4 * np.mean(middle)]:  # gloss may cover one
                drops.append(float(np.mean(middle) - np.mean(sides)) / WIDTH)
    return bool(drops) and float(np.percentile(drops, 65)) > 0.145
