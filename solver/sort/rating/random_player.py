"""The moves that the random player picks from: any legal one, except two kinds that never look useful."""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import brief_kernel, helper
from ..standard.stacks import Stacks, carried, pour, room_in


@helper
def picked(stacks: Stacks, giver: int, taker: int) -> int:
    """Like `carried`, but 0 from a complete tube, and from a one-colour tube into an empty one."""
    if giver >> stacks.bits <= stacks.colours and (taker == 0 or room_in(stacks, giver) == 0):
        return 0
    return carried(stacks, giver, taker)


@brief_kernel
def count_choices(stacks: Stacks, codes: NDArray[np.int64], plan: NDArray[np.int64]) -> tuple[int, int]:
    """Play `plan` out on `codes`, adding up the choices before each move. Equal tubes make one choice.

    It also gives how many passes over the tubes that took.
    """
    total = passes = 0
    for step in range(len(plan)):
        for target in range(len(codes)):
            taker = codes[target]
            if room_in(stacks, taker) == 0 or _seen_before(codes, target, -1):
                continue
            passes += 4
            for source in range(len(codes)):
                if source != target and picked(stacks, codes[source], taker):
                    total += not _seen_before(codes, source, target)
                    passes += 1
        pour(stacks, codes, plan[step, 0], plan[step, 1], plan[step, 2])
    return total, passes


@helper
def _seen_before(codes: NDArray[np.int64], tube: int, ignored: int) -> bool:
    earlier = 0
    while earlier < tube and (codes[earlier] != codes[tube] or earlier == ignored):
        earlier += 1
    return earlier < tube
