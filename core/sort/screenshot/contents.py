"""What each slot of each vessel holds."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .balls import are_balls
from .glass import unlike_glass
from .marks import mark_likeness
from .outlines import Floats
from .slots import slot_lines, steps_of
from .strips import WIDTH, Strips, apart

_MARK, _FAINT_MARK = 0.72, 0.5  # the likeness of a question mark; the second, on the colour of other hidden units
_SAME = 6.0  # colours nearer than this are one


class Contents(NamedTuple):
    """Arrays go by vessel, then by slot."""

    lines: list[int]  # rows, with a slot between each two, up to the mouth
    lab: Floats
    rgb: Floats
    fills: list[int]
    hidden: NDArray[np.bool_]
    unsure: NDArray[np.bool_]  # whether it is there, or whether it is hidden
    balls: bool
    plainness: float  # the share of a unit that usually has its colour


def ways_to_read(strips: Strips) -> list[tuple[float, Contents]]:
    """One for each likely division into slots, with how well the picture's lines support it."""
    steps, marks = steps_of(strips), mark_likeness(strips)
    return [(score, _contents(strips, steps, marks, lines)) for score, lines in slot_lines(strips, steps, marks)]


def _contents(strips: Strips, steps: Floats, marks: Floats, lines: list[int]) -> Contents:
    usual = int(np.median(np.diff(lines)[-3:]))
    while lines[-1] + usual < max(strips.heights):
        lines.append(lines[-1] + usual)
    middles = [slice(round(0.68 * low + 0.32 * high), round(0.18 * low + 0.82 * high)) for low, high in pairwise(lines)]
    lab = np.stack([_main_colour(strips.inner[:, rows]) for rows in middles], 1)
    spread = np.sort(apart(lab[:, 0], np.median(lab[:, 0], axis=0)))[-2:].mean()
    if spread < 3 * _SAME and len(lines) > 3 and marks[:, middles[0]].max() < _MARK:  # a shelf with a pattern
        return _contents(strips, steps, marks, lines[1:])
    ground = np.stack([np.median(strips.outer[:, rows], axis=1) for rows in middles], 1)
    likeness = np.stack([marks[:, rows].max(axis=1) for rows in middles], 1)
    grey = np.hypot(lab[..., 1], lab[..., 2]) < 25
    sure = likeness > np.where(grey, _MARK, _MARK + 0.08)
    like_hidden = _near(lab, lab[sure])
    hidden = sure | (like_hidden & (likeness > _FAINT_MARK))

    inside = np.array([rows.stop for rows in middles]) < np.array(strips.heights)[:, None] - 0.15 * WIDTH
    evidence = unlike_glass(strips, steps, lines, lab, ground)
    # Seen from above, a surface reaches into the slot over it, and gives that a colour which nothing else has.
    upper = np.stack([_main_colour(strips.inner[:, (rows.start + rows.stop) // 2 : rows.stop]) for rows in middles], 1)
    alone = (apart(lab[:, :, None], lab.reshape(-1, 3)) < _SAME).sum(axis=2) == 1
    evidence = np.where(alone, np.minimum(evidence, unlike_glass(strips, steps, lines, upper, ground)), evidence)
    evidence[:, 1:] += 0.6 * sure[:, :-1]  # a hidden unit is seldom on top
    evidence[sure] = 1
    fills = _without_corks(_fills(np.where(inside, evidence, -9)), lab, hidden)
    held = np.arange(lab.shape[1]) < np.array(fills)[:, None]
    unsure = (inside & (np.abs(evidence) < 0.25)) | (held & (evidence < 0) & ~hidden)
    unsure |= held & ~hidden & grey & (likeness > _MARK - 0.1)
    rgb = np.stack([_rgb_of(strips, rows, lab[:, slot]) for slot, rows in enumerate(middles)], 1)
    plain = [
        (apart(strips.inner[:, rows], lab[:, slot, None, None]) < 12).mean(axis=(1, 2))
        for slot, rows in enumerate(middles)
    ]
    plainness = float(np.median(np.transpose(plain)[held])) if held.any() else 0.0
    balls = are_balls(strips, lines, lab, ground, held & ~hidden)
    return Contents(lines, lab, rgb, fills, hidden & held, unsure, balls, plainness)


def _main_colour(patches: Floats) -> Floats:
    """Of each vessel's patch: the middle of the colours that most of it has, leaving out symbols and gloss."""
    colours = patches.reshape(len(patches), -1, 3)
    outer = np.median(patches[:, :, [0, 1, 2, -3, -2, -1]].reshape(len(patches), -1, 3), axis=1)
    weights = 1 / (1 + (apart(colours, outer[:, None]) / 14) ** 4)
    return (colours * weights[..., None]).sum(axis=1) / weights.sum(axis=1)[:, None]


def _rgb_of(strips: Strips, rows: slice, lab: Floats) -> Floats:
    """Each vessel's pixel that is nearest to its colour."""
    nearest = apart(strips.lab[:, rows].reshape(len(lab), -1, 3), lab[:, None]).argmin(axis=1)
    return strips.rgb[:, rows].reshape(len(lab), -1, 3)[np.arange(len(lab)), nearest]


def _near(lab: Floats, others: Floats, within: float = _SAME) -> NDArray[np.bool_]:
    return apart(lab[:, :, None], others).min(axis=2, initial=np.inf) < within


def _fills(evidence: Floats) -> list[int]:
    """Units stand on each other, so a plain one vouches for a faint one under it."""
    sums = np.cumsum(np.where(evidence < 0, 0.7 * evidence, evidence), axis=1)
    return np.pad(sums, ((0, 0), (1, 0))).argmax(axis=1).tolist()


def _without_corks(fills: list[int], lab: Floats, hidden: NDArray[np.bool_]) -> list[int]:
    """What few vessels have above all others is a cork if it stands on one colour, or has a colour of its own."""
    top = max(fills)
    highest = lab[np.array(fills) == top, :top]
    if top > 2 and 2 * len(highest) < np.sum(np.array(fills) >= top - 1) + 1:
        finished = apart(highest[:, 1:-1], highest[:, :-2]).max() < 2 * _SAME
        corked = finished and apart(highest[:, -1], highest[:, -2]).min() > _SAME
        foreign = not _near(
            highest[:, -1:], lab[np.arange(lab.shape[1]) < np.minimum(fills, top - 1)[:, None]], 9
        ).any()
        if (corked and not hidden[np.array(fills) == top].any()) or (foreign and not hidden.any()):
            return [min(fill, top - 1) for fill in fills]
    return fills
