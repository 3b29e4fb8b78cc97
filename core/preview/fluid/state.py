"""The arrays that the kernels work on.

Each tube is a world of its own, in its vessel's frame. A stream belongs to its target from the moment it leaves the
lip, so it splashes like any other liquid there, and it can't end up anywhere else.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...runtime.kernels import helper

Record = Any  # one element of an array of records, whose fields kernels read as attributes
Records = Any  # such an array


def record(floats: str, whole: str = "", indices: str = "") -> np.dtype[Any]:
    """Indices are unsigned, which spares numba its test for negative ones."""
    kinds = ((floats, np.float64), (whole, np.int64), (indices, np.uint32))
    return np.dtype([(name, kind) for names, kind in kinds for name in names.split()], align=True)


PARTICLE = record("x y vx vy loose fresh", indices="falling cell")
TUBE = record(
    "x y angle holds"  # as last ordered
    " from_x from_y from_angle from_holds"  # as ordered the time before
    " now_x now_y cos sin due"  # at this step; `due` is `holds` in particles
    " pace credit"  # the particles by which `due` fell in this step, and those that it may let out
    " middle_x middle_y drift_x drift_y"  # the middle of the glass on the board, and its smoothed velocity
    " turn spin"  # its angle at this step, and the smoothed rate of that
    " rising"  # the mean upward speed of its deep liquid
    " up_x up_y level"  # the way up that the liquid feels, and how far along it a flat surface would be
    " urge"  # from 0 when no liquid may leave, to 1 when a pour is far behind its orders
    " queue"  # from 0 to 1: how much of late liquid has had to wait at the mouth
    " aim gathering"  # the x down which a stream falls into it, and the share of its cohesion that the stream has
    " front"  # the greatest y of its particles
    " hush"  # seconds for which its liquid stays thick, so that added particles do not spring out
    " overtime"  # seconds since a pour should have ended
    " unfed"  # seconds since anything poured into it
    " calm",  # seconds for which it has been still and right
    "count falling"  # `count` includes those that are falling
    " target side keeps fed"  # its flow: `side` is 0 unless it pours, and `fed` is 0 unless it is poured into
    " awake rng"
    " kind",  # of its glass
)
# A particle in the middle of a step: where it would go if left alone, what crowds it there, and the answering shove.
PREDICTION = record("x y vx vy loose fresh density near shove_x shove_y gap in_x in_y", indices="falling cell")
PAIR = record("x y closeness", indices="one other")  # x and y: the direction from one to the other


class Scratch(NamedTuple):
    """Shared by all tubes, one after another, so that it stays in the processor's cache."""

    predictions: Records
    pairs: Records
    starts: NDArray[np.uint32]  # where each cell of the grid begins among the predictions


@helper
def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))


@helper
def jitter(tube: Record) -> float:
    """From -1 to 1, and the same on every run."""
    tube.rng = (tube.rng * 1103515245 + 12345) & 0x7FFFFFFF
    return tube.rng / 0x40000000 - 1
