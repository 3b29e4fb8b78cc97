"""Which length of solution to try next, for a generator that makes a fresh board each time."""

from collections.abc import Sequence
from typing import Any

from ...core.curve.model import Aim
from ...core.runtime.rng import Rng
from ..strategy import Lead

_FAR = 6.0  # points


def next_length(lengths: range, usual: Sequence[float], aim: Aim, lead: Lead[Any], led: int, rng: Rng) -> int:
    """`usual` has the usual score of each length from 1, and `led` is the length of the lead's solution, if any.

    Scores of one length spread widely, so the lead may be a freak, and says little unless it is far off. But it is
    all there is to go by under a pack's own weights.
    """
    guess, way = min(lengths, key=lambda length: abs(usual[length - 1] - aim.centre)), 1 if lead.gap > 0 else -1
    if lead.puzzle is None:
        wanted = guess + rng.between(-lead.stale, lead.stale)
    elif abs(lead.gap) > _FAR:
        wanted = rng.pick((guess, led, led + way, led + way))
    else:
        wanted = rng.pick((guess, guess, guess, led, guess - 1, guess + 1))
    return max(lengths[0], min(wanted, lengths[-1]))
