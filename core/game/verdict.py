"""What is known about a level."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .editing import Problem


class Status(StrEnum):
    SOLVABLE = "solvable"
    UNSOLVABLE = "unsolvable"  # proved
    UNKNOWN = "unknown"  # out of budget, or rules that this version lacks
    INVALID = "invalid"


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    reason: str = ""  # why it is not solvable, or why its plan is not proved shortest
    plan: tuple[Any, ...] = ()
    boosters: int = 0
    lower_bound: int = 0  # proved: with these boosters, no win takes fewer moves
    nodes: int = 0
    ms: float = 0.0
    facts: Mapping[str, Any] | None = None  # behind the score; None until rated, empty if out of budget
    problems: tuple[Problem, ...] = ()  # that only a search can find
    work: int = 0  # as the solver's budget counts it

    @property
    def solvable(self) -> bool:
        return self.status is Status.SOLVABLE

    @property
    def shortest(self) -> bool:
        return self.solvable and len(self.plan) == self.lower_bound

    @property
    def searched(self) -> bool:
        """Not where it took no search, as when it comes from a level's stored results."""
        return bool(self.nodes or self.work)

    @property
    def final(self) -> bool:
        """Whether a larger budget could add nothing."""
        return self.shortest or self.status in (Status.UNSOLVABLE, Status.INVALID)
