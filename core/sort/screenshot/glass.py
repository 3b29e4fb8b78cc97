"""Telling empty glass from a unit, on any ground."""

from itertools import pairwise

import numpy as np
from scipy import ndimage

from .outlines import Floats
from .strips import WIDTH, Strips, apart, lab_of


def unlike_glass(strips: Strips, steps: Floats, lines: list[int], lab: Floats, ground: Floats) -> Floats:
    """From -1 for a slot that plainly shows the ground through glass, to 1 for one that plainly does not."""
    beside = lab_of(ground)
    tinted = [ground + share * (255 - ground) for share in (0, 0.06, 0.12, 0.18)] + [0.9 * ground]
    distance = apart(lab_of(tinted), lab[:, :, None]).min(axis=(0, 3))
    busy = float(np.median(apart(beside[:, 1:], beside[:, :-1]))) if len(lines) > 2 else 0.0
    # An empty vessel is near the ground's colour, and has no line that the ground lacks.
    outside = lab_of(strips.outer)
    behind = np.pad(apart(outside[:, 4:], outside[:, :-4]).max(axis=2), ((0, 0), (2, 2)))
    rows = np.arange(steps.shape[1])
    body = (rows > 0.3 * lines[0] + 0.7 * lines[1]) & (rows < np.array(strips.heights)[:, None] - WIDTH // 2)
    lined = ((steps - ndimage.maximum_filter1d(behind, WIDTH // 3, axis=1)) * body).max(axis=1) > 9 + 2 * busy
    tints = np.median(distance[:, : (len(lines) + 1) // 2], axis=1) + 100 * lined
    clearest = np.sort(distance, axis=None)[:3].max() + 8 + busy  # or a vessel full of grey might pass
    if (empty := tints < min(30, clearest, tints.min() + 5)).any():  # these show what the glass really does
        moved = lab[empty, None] + (beside - beside[empty, None]).mean(axis=3)
        like_empty = np.minimum(apart(lab, lab[empty, None]), apart(lab, moved)).min(axis=0)
        distance = np.minimum(like_empty, distance + (5 if busy > 4 else 12))
    evidence = np.clip(distance / (9 + busy) - 1, -1, 1)
    if busy > 4:  # a unit is smoother than such a ground, and its colour comes back exactly
        grain = apart(strips.inner[:, 2:], strips.inner[:, :-2])
        rough = np.stack([np.median(grain[:, low + 2 : high - 4], axis=(1, 2)) for low, high in pairwise(lines)], 1)
        twins = (apart(lab[:, :, None], lab.reshape(-1, 3)) < 2.5).sum(axis=2) - 1
        signs = 0.4 * np.minimum(twins, 2) - 0.4 * (twins == 0) + 1.2 * (rough < 0.3 * np.median(rough[tints.argmin()]))
        evidence = np.clip(evidence + signs * (distance > 3), -1, 1)
    return evidence
