"""What the shell needs from a game's solver. Importing a strategy must not load numba."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from ..core.curve.facts import HIDDEN_SHARE
from ..core.curve.model import Slot
from ..core.game.fairness import Fairness
from ..core.game.interface import AnyGame
from ..core.game.verdict import Status, Verdict
from ..core.pack.model import Pack
from ..core.players.audience import Player
from ..core.players.simulation import Games
from ..core.runtime.rng import Rng
from .generate.proposals import SearchProgress
from .search.budget import Meter, OutOfBudget, Sampling, Trial
from .tuning.edits import Edits

P = TypeVar("P")
S = TypeVar("S", contravariant=True)

UNWEIGHTED_FACTS = "shortest", "winChance", "winChanceExact"  # every other fact of a rating has a weight knob
OCCASIONAL_FACTS = "shortest", HIDDEN_SHARE  # a rating that leaves one out says that it does not apply


def with_common_facts(own: Mapping[str, Any], verdict: Verdict, win_chance: float, *, exact: bool) -> dict[str, Any]:
    """A game's own facts among those that every rating gives, in the order that files have them."""
    return {
        "optimalLength": len(verdict.plan),
        **({} if verdict.shortest else {"shortest": False}),
        **own,
        "winChance": float(f"{win_chance:.4g}"),
        "winChanceExact": exact,
    }


@dataclass(frozen=True)
class Task(Generic[P]):
    """An edit that needs the solver, and so runs in the background. It may raise Refusal, OutOfBudget or Cancelled."""

    key: str
    label: str
    short: str  # the label on its button
    icon: str
    shortcut: str
    apply: Callable[[P, Rng, Meter], P]


class Strategy(Protocol[P, S]):
    tasks: Sequence[Task[P]] = ()
    edits: Edits[P]  # the small changes that tuning tries
    longest_shared_plan: float = math.inf  # moves, in a solution that two generated levels may both have

    def under(self, game: AnyGame) -> "Strategy[P, S]":
        """The strategy for this game under its rule profile."""
        return self

    def prepare(self, position: S) -> None:
        """Compile the position's custom rules, if it has any. Raises RulesFailed."""

    def search(self, position: S, meter: Meter) -> Verdict:
        """Solvable or unsolvable, for a position of a valid level. Raises OutOfBudget or Cancelled."""
        ...

    def checked_verdict(self, puzzle: P, meter: Meter) -> Verdict | None:
        """Like `search`, where the game has a quicker way to also check the puzzle's validity and to replay the plan.

        None leaves all three to the caller, as it must for an invalid puzzle.
        """
        return None

    def wins_unaided(self, puzzle: P, plan: Sequence[Any]) -> bool:
        """A quicker proof that the puzzle is valid and that the plan wins it with no booster. False proves nothing."""
        return False

    def can_win(self, position: S, meter: Meter) -> bool:
        """Like `search`, where the plan does not matter. It raises OutOfBudget wherever the answer stays unknown."""
        verdict = self.search(position, meter)
        if verdict.status is Status.UNKNOWN:
            raise OutOfBudget(verdict.reason)
        return verdict.solvable

    def play_work(self, position: S) -> int:
        """What it costs to play one move on a board of this size outside a search, and to take its signature."""
        ...

    def rate(self, puzzle: P, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
        """The facts that a solvable level's score is made from. Raises OutOfBudget or Cancelled."""
        ...

    def play_games(self, puzzle: P, player: Player, games: int, seed: int, meter: Meter) -> Games:
        """Attempts at a playable level, alike for a seed. Raises OutOfBudget, RulesFailed or Cancelled."""
        ...

    def hides(self, puzzle: P) -> bool:
        """Whether a playable level starts with something that the player can't see. It loads nothing."""
        return False

    def fairness(self, puzzle: P, verdict: Verdict, trial: Trial, meter: Meter) -> Fairness | None:
        """For a solvable level; None if it hides nothing. Raises OutOfBudget, RulesFailed or Cancelled."""
        return None

    def fairness_advice(self, slot: Slot) -> str:
        """Which knob to turn so that levels are fairer."""
        return ""

    def size(self, slot: Slot) -> Hashable:
        """Equal for those slots of a tier that choose from the same boards."""
        ...

    def varied(self, pack: Pack, pattern: int, seed: int) -> Callable[[Slot], Sequence["Strategy[P, S]"]]:
        """For each slot, strategies whose boards suit the pack and differ from the neighbours'.

        The preferred one is first, and the last may use every board that the tier allows. `pattern` is the seed of
        whatever neighbours must agree on, and so stays the same when one of them is re-rolled.
        """
        return lambda _: [self]

    def propose(self, slot: Slot, progress: SearchProgress[P], rng: Rng, meter: Meter) -> P | None:
        """A winnable board for the slot, fresh or a small change to the best so far; None if it finds none."""
        ...

    def teaches(self, slot: Slot, puzzle: P, meter: Meter) -> bool:
        """Whether a proposed board is proved to be the tutorial or introduction that it is for. Raises OutOfBudget."""
        return False

    def finished(self, slot: Slot, puzzle: P, verdict: Verdict) -> P:
        """The chosen board, with whatever else the tier asks for that changes neither its verdict nor its score."""
        return puzzle

    def plain(self, puzzle: P) -> P:
        """The puzzle without whatever does not make it a new one for a player."""
        ...

    def name(self, puzzle: P) -> str:
        """What to call a generated level, if anything."""
        return ""

    def advice(self, slot: Slot, gap: float | None) -> str:
        """Which knob to turn so that scores move by `gap`; with None, so that there are boards at all."""
        ...
