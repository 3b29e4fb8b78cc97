"""Telling which units have one colour."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy

from .outlines import Floats
from .strips import apart

_ALIKE, _UNLIKE = 3.5, 17.0  # colours nearer than the first are one, and those farther apart than the second are two


class Grouping(NamedTuple):
    capacity: int
    groups: NDArray[np.intp]  # for each unit, from 0
    doubtful: NDArray[np.bool_]
    misfits: float  # about how many units keep the colours from filling whole vessels


def group_colours(lab: Floats, slots: NDArray[np.intp], hidden: int, capacities: range) -> Grouping:
    """Counts choose among the groupings that the colours allow. No unit is moved to make them fit."""
    if len(lab) < 2:
        return Grouping(capacities[0], np.zeros(len(lab), np.intp), np.ones(len(lab), bool), 0)
    lab = lab / (1 + 0.006 * np.hypot(lab[:, 1], lab[:, 2]))[:, None] ** np.array([0, 1, 1])  # vivid ones vary more
    _, groups, _ = _best_cut(lab, hidden, capacities)
    off = lab - _centres(lab, groups)[groups]
    lab = lab - np.array([np.median(off[slots == slot], axis=0) for slot in slots])  # the shading that a slot has
    capacity, groups, by_counts = _best_cut(lab, hidden, capacities)
    sizes = np.bincount(groups)
    distances = apart(lab[:, None], _centres(lab, groups))
    own = distances[np.arange(len(lab)), groups]
    distances[np.arange(len(lab)), groups] = np.inf
    doubtful = by_counts | (own > 0.45 * distances.min(axis=1))
    for group, size in enumerate(sizes):
        members = np.flatnonzero(groups == group)
        if size > capacity and size % capacity and not hidden:
            doubtful[members[np.argsort(own[members])[-(size % capacity) :]]] = True
        elif 2 * size <= capacity and not hidden:
            doubtful[members] = True
    return Grouping(capacity, groups, doubtful, _misfits(sizes, hidden, capacity))


def _centres(lab: Floats, groups: NDArray[np.intp]) -> Floats:
    return np.array([np.median(lab[groups == group], axis=0) for group in range(groups.max() + 1)])


def _best_cut(lab: Floats, hidden: int, capacities: range) -> tuple[int, NDArray[np.intp], NDArray[np.bool_]]:
    """Also, the units that the colours alone would have grouped otherwise."""
    tree = hierarchy.linkage(lab, "average")
    heights = np.unique(np.clip([0, *tree[:, 2], np.inf], _ALIKE, _UNLIKE))
    cuts = [hierarchy.fcluster(tree, low + 1e-6, "distance").astype(np.intp) - 1 for low in heights[:-1]]
    clearness = np.log(heights[1:] / heights[:-1])  # how far the limit could move and give the same groups

    def cost(choice: tuple[int, int]) -> float:
        capacity, cut = choice
        return _misfits(np.bincount(cuts[cut]), hidden, capacity) - 2 * clearness[cut] + 0.01 * capacity

    capacity, cut = min(((capacity, cut) for capacity in capacities for cut in range(len(cuts))), key=cost)
    groups, plain = cuts[cut], cuts[int(clearness.argmax())]
    return capacity, groups, ((groups[:, None] == groups) != (plain[:, None] == plain)).any(axis=1)


def _misfits(sizes: NDArray[np.intp], hidden: int, capacity: int) -> float:
    """Roughly, how many units would have to change for each colour to fill whole vessels, and seldom more than one."""
    missing, doubles = -sizes % capacity, 0.7 * np.sum((sizes - 1) // capacity)
    if not hidden:
        return float(np.minimum(missing, capacity - missing).sum() + doubles)
    spare = hidden - int(missing.sum())
    return float(doubles + (-spare if spare < 0 else min(spare % capacity, -spare % capacity)))
