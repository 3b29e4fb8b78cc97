"""Change over time, which may take no time at all."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import eases
from .vessel import Floats


def ramp(gone: ArrayLike, takes: ArrayLike = 1.0) -> Floats:
    """From 0 to 1, smoothly."""
    share = np.clip(np.asarray(gone) / np.maximum(takes, 1e-9), 0, 1)
    return share * share * (3 - 2 * share)


@dataclass
class AnimatedValue:
    """A number on its way to a target."""

    target: float = 0.0
    start: float = 0.0
    takes: float = 0.0
    gone: float = 0.0

    @property
    def moving(self) -> bool:
        return self.gone < self.takes

    @property
    def share(self) -> float:
        return self.gone / self.takes if self.moving else 1.0

    @property
    def value(self) -> float:
        return eases.mix(self.start, self.target, eases.out_cubic(self.share)) if self.moving else self.target

    def move_to(self, target: float, takes: float) -> None:
        if target != self.target:
            self.start, self.target, self.takes, self.gone = self.value, target, takes, 0.0

    def run(self, takes: float) -> None:
        """As a timer, whose `share` is what counts."""
        self.takes, self.gone = takes, 0.0

    def advance(self, seconds: float) -> None:
        self.gone = min(self.gone + seconds, self.takes)
