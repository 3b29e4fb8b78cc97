"""Aequor's solver, as the shell sees it."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from ...core.aequor.level import Chamber
from ...core.aequor.scoring import Lesson, move_range
from ...core.curve.model import Slot
from ...core.game.verdict import Verdict
from ...core.runtime.rng import Rng
from ..generate.proposals import SearchProgress
from ..search.budget import Meter, Sampling
from ..strategy import Strategy
from .edits import TASKS, AequorEdits


class AequorStrategy(Strategy[Chamber, Chamber]):
    tasks = TASKS
    edits = AequorEdits()

    def search(self, position: Chamber, meter: Meter) -> Verdict:
        from .solving import solve

        return solve(position, meter)

    def play_work(self, position: Chamber) -> int:
        return 20_000 + position.width * (500 + sum(position.water))

    def rate(self, puzzle: Chamber, verdict: Verdict, sampling: Sampling, meter: Meter) -> dict[str, Any]:
        from .solving import rate

        return rate(puzzle, verdict, sampling, meter)

    def size(self, slot: Slot) -> Hashable:
        return move_range(slot)

    def propose(self, slot: Slot, progress: SearchProgress[Chamber], rng: Rng, meter: Meter) -> Chamber | None:
        from .proposing import Proposer

        return Proposer(slot, rng, meter).propose(progress)

    def plain(self, puzzle: Chamber) -> Chamber:
        """Another budget does not make a new puzzle."""
        return replace(puzzle, jars=0, chisels=0)

    def advice(self, slot: Slot, gap: float | None) -> str:
        settings, moves = slot.tier.settings, "(movesFrom, movesTo)"
        if gap is None and settings["lesson"] in (Lesson.SPILLS, Lesson.WALLS):
            return (
                f"teaching {settings['lesson']} (lesson) takes two seeds or more (basins, seeds), "
                f"and one or two moves for each {moves}"
            )
        if gap is None:
            return f"match the moves {moves} to the seeds (basins, seeds, drowned): each takes one or two"
        if gap < 0:
            return f"ask for fewer moves {moves} or seeds (seeds, drowned), or aim higher"
        return f"ask for more moves {moves} or drowned seeds (drowned), or aim lower"
