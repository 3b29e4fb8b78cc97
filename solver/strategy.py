"""What the shell needs from a game's solver. Importing a strategy must not load numba."""

from typing import Protocol, TypeVar

from ..core.verdict import Verdict
from .budget import Meter

S = TypeVar("S", contravariant=True)


class Strategy(Protocol[S]):
    def warm_up(self) -> None:
        """Load the kernels, compiling them if the cache lacks them. Costs nothing the second time."""
        ...

    def search(self, position: S, meter: Meter) -> Verdict:
        """Solvable or unsolvable, for a position of a valid level. Raises OutOfBudget or Cancelled."""
        ...
