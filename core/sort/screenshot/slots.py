"""The heights at which one unit ends and the next begins, which all vessels share.

A run of one colour shows no line, so the lines of all vessels are pooled. Slots are about as high as their neighbours,
though a round base or a narrowing flask stretches them.
"""

import numpy as np
from scipy import ndimage

from .outlines import Floats
from .strips import WIDTH, Strips, apart, running_median

_SLOTS = np.arange(round(0.24 * WIDTH), round(1.9 * WIDTH))  # the heights that one may have
_LINE_COST = 0.3
_MOST_DIVISIONS = 4
_UNEVEN, _UNEVEN_FIRST = 7.0, 2.5  # the cost of a slot's differing from the one below


def steps_of(strips: Strips) -> Floats:
    """By vessel and row, how much the colour changes there and stays changed."""

    def change(colours: Floats, rows: int) -> Floats:
        return np.pad(apart(colours[:, rows:], colours[:, :-rows]), ((0, 0), (rows, 0)))

    lasting, sharp = round(0.32 * WIDTH), round(0.12 * WIDTH)
    means = ndimage.uniform_filter1d(strips.inner.mean(axis=2), sharp, axis=1, origin=-(sharp // 2))
    found = np.minimum(change(running_median(strips.inner, lasting), lasting), 1.5 * change(means, sharp))
    return found * (np.arange(found.shape[1]) < np.array(strips.heights)[:, None] - 0.1 * WIDTH)


def _extent(strips: Strips) -> tuple[int, int]:
    """The rows that contents lie between. Shelves, bases and rims look alike in all vessels."""
    colours = strips.inner[:, : int(np.median(strips.heights))].mean(axis=2)
    spread = np.sort(apart(colours, np.median(colours, axis=0)), axis=0)[-2:].mean(axis=0)
    spread = ndimage.median_filter(spread, 5)
    ahead = ndimage.minimum_filter1d(spread, WIDTH // 3, origin=-(WIDTH // 6))[: round(1.4 * WIDTH)]
    floor = int(np.argmax(ahead > 0.42 * ahead.max())) if ahead.max() > 8 else 2
    wide = ndimage.minimum_filter1d(spread, WIDTH // 4) >= 0.3 * np.percentile(spread, 80)
    return floor, min(len(spread), len(spread) - int(np.argmax(wide[::-1])) + WIDTH // 3)


def slot_lines(strips: Strips, steps: Floats, marks: Floats) -> list[tuple[float, list[int]]]:
    """The likely divisions, each with its score. One lists rows, from the floor to the last line that shows."""
    floor, rows = _extent(strips)
    if (shown := (marks > 0.7).any(axis=0)).any():  # a hidden unit may be as dark as the ground
        heights = np.flatnonzero(np.diff(shown * 1) > 0) + 1
        half = round(np.clip(np.diff(heights).min(initial=WIDTH) / 2, 0.3 * WIDTH, 0.5 * WIDTH))
        floor = floor if floor < shown.argmax() - 0.2 * WIDTH else max(0, int(shown.argmax()) - half)
    local = ndimage.maximum_filter1d(steps, WIDTH // 2, axis=1)
    peaks = ndimage.maximum_filter1d(np.clip((local - 6) / 40, 0, 1) * (steps / (local + 1e-6)) ** 3, 3, axis=1)
    lines = (0.2 * peaks.max(axis=0) + peaks.mean(axis=0))[:rows]
    lines /= lines[floor + _SLOTS[0] :].max(initial=0.2)
    marked = ndimage.gaussian_filter1d(ndimage.maximum_filter1d(shown * 1.0, 3), 2)[:rows]
    gains = lines - _LINE_COST - ndimage.maximum_filter1d(marked, WIDTH // 4)
    each, uneven = np.arange(len(_SLOTS)), np.log(_SLOTS[:, None] / _SLOTS) ** 2

    # By a slot's top and its height: the best score of the slots up to it, and the height of the one below
    score, below = np.full((rows, len(_SLOTS)), -np.inf), np.full((rows, len(_SLOTS)), -1)
    for top in range(floor + _SLOTS[0], rows):
        bottoms = np.maximum(top - _SLOTS, 0)
        weights = np.where(below[bottoms] < 0, _UNEVEN_FIRST, _UNEVEN)
        options = score[bottoms] - weights * uneven
        first = top - _SLOTS == floor
        below[top] = np.where(first, -1, options.argmax(axis=1))
        score[top] = np.where(first, 0, options[each, below[top]]) + gains[top] + marked[(bottoms + top) // 2]
    divisions: dict[int, tuple[float, list[int]]] = {}  # by how many slots would fill the rows
    for slot in np.argsort(-score.max(axis=0)).tolist():
        found, best = [int(score[:, slot].argmax())], float(score[:, slot].max())
        while slot >= 0 and found[-1] > floor:
            found.append(found[-1] - int(_SLOTS[slot]))
            slot = int(below[found[-2], slot])
        if best > -np.inf:
            divisions.setdefault(round((rows - floor) * (len(found) - 1) / (found[0] - floor)), (best, found[::-1]))
    return list(divisions.values())[:_MOST_DIVISIONS]
