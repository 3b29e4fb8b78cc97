"""What the local search tells a game's proposer, and how a proposer of fresh boards acts on it."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ...core.curve.model import Aim
from ...core.runtime.rng import Rng

P = TypeVar("P")

OWN_NAME = "ownName"  # in a tier's settings, though no knob: boards should be what `Strategy.name` gives this name

_FAR = 6.0  # points


class SearchProgress(NamedTuple, Generic[P]):
    puzzle: P | None  # the best board so far, or one nearly as good; None until there is one
    gap: float  # points that its score must rise; negative if it must fall
    stale: int  # proposals since the last that did better
    notes: dict[P, Any] | None = None  # the proposer's own, on the boards of this climb

    def next_length(self, lengths: range, usual: Sequence[float], aim: Aim, last: int, rng: Rng) -> int:
        """The length of solution to try next, given the usual score of each length from 1, and `puzzle`'s length.

        Scores of one length spread widely, so the best board counts for little unless it is far off. It can't be
        ignored, since `usual` does not hold under a pack's own weights.
        """
        guess = min(lengths, key=lambda each: abs(usual[each - 1] - aim.centre))
        if self.puzzle is None:
            wanted = guess + rng.between(-self.stale, self.stale)
        elif abs(self.gap) > _FAR:
            step = 1 if self.gap > 0 else -1
            wanted = rng.pick((guess, last, last + step, last + step))
        else:
            wanted = rng.pick((guess, guess, guess, last, guess - 1, guess + 1))
        return max(lengths[0], min(wanted, lengths[-1]))
