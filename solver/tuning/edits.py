"""The small edits that tuning is made of. Each game's strategy supplies its own."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from ...core.game.editing import Spot
from ...core.game.verdict import Verdict
from ..search.budget import Meter

P = TypeVar("P", contravariant=True)


class Change(NamedTuple):
    puzzle: Any
    words: str  # in the imperative, with colours by id: "swap colour 1 in tube 3 with colour 2 in tube 7"
    spots: tuple[Spot, ...] = ()


class Edit(NamedTuple):
    """An edit that could be made. Most never are, and making one may take a search, so `make` puts it off."""

    key: Hashable  # equal for the same edit of another board
    gain: float  # the points that it is expected to add. It only decides what is tried first
    make: Callable[[Meter], Change]  # may raise OutOfBudget or Cancelled


class Costs(NamedTuple):
    """Roughly in milliseconds. Effort is counted by these, not timed, so that tuning goes the same way each time."""

    board: float  # to check one, and again to start rating it
    node: float
    played_move: float  # in a rating: for each playout, and each move of the plan


class Edits(Protocol[P]):
    costs: Costs

    def around(self, puzzle: P, verdict: Verdict, *, repairing: bool) -> Sequence[Edit]:
        """The edits that can be made to a valid level, in a fixed order."""
        ...

    def lists_all(self, puzzle: P) -> bool:
        """False for a board so large that `around` gives a sample."""
        return True

    def warnings(self, before: P, after: P, was: Verdict, now: Verdict) -> list[str]:
        """What a designer might mind about the new board, other than its problems and its boosters."""
        return []
