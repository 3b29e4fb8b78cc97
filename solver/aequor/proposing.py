"""Chambers for the generator to try. Each has its exact budget, of the length asked for, and teaches its lesson."""

from dataclasses import replace

from ...core.aequor.flow import JAR
from ...core.aequor.generate import random_chamber
from ...core.aequor.level import Chamber, Move, ToolKind, floors
from ...core.aequor.rules import falls, is_won, play
from ...core.aequor.scoring import Lesson, move_range
from ...core.curve.model import Slot
from ...core.runtime.rng import Rng
from ..generate.proposals import SearchProgress
from ..search.budget import Meter, OutOfBudget
from .edits import with_budget
from .search import AequorSearch, Cuts

_TRIES = 400  # chambers sketched for one proposal
_TOO_SHORT = 6  # sketches in a row, after which these basins are taken not to need that many moves
_FIRST_NODES = 20_000  # doubling as chambers fail. A few large searches would otherwise take most of the time
_USUAL_SCORES = (15, 30, 44, 52, 62, 67, 73, 77, 80, 82, 84, 85)  # by moves, roughly


class AequorProposer:
    def __init__(self, slot: Slot, rng: Rng, meter: Meter) -> None:
        self._slot, self._rng, self._meter = slot, rng, meter
        self._lesson = Lesson(slot.tier.settings["lesson"])

    def propose(self, progress: SearchProgress[Chamber]) -> Chamber | None:
        last = progress.puzzle.jars + progress.puzzle.chisels if progress.puzzle else 0
        moves = progress.next_length(move_range(self._slot), _USUAL_SCORES, self._slot.aim, last, self._rng)
        settings, dry = self._slot.tier.settings, self._lesson in (Lesson.JARS, Lesson.SPILLS)
        drowned = 0 if dry else max(settings["drowned"], self._lesson is not Lesson.ANY)
        seeds = min(settings["seeds"], moves + (self._lesson is Lesson.WALLS))  # one cut can serve both sides of a wall
        basins = min(settings["basins"], moves + 1) if self._slot.targeted else settings["basins"]
        knobs = {"basins": basins, "seeds": seeds, "drowned": drowned}
        too_short = wasted = 0
        for tried in range(_TRIES):
            self._meter.check()
            planned = moves if dry else moves + tried % 2  # one cut often does the work of two
            chamber = random_chamber(knobs, planned, self._rng)
            too_short = too_short + 1 if chamber.jars + chamber.chisels < moves else 0
            if too_short == _TOO_SHORT:
                return None
            nodes = min(_FIRST_NODES << tried // 20, self._meter.budget.nodes)
            try:
                if found := self._budgeted(chamber, moves, nodes):
                    return found
            except OutOfBudget:
                if (wasted := wasted + nodes) >= self._meter.budget.nodes:
                    raise
        return None

    def _budgeted(self, chamber: Chamber, moves: int, nodes: int) -> Chamber | None:
        """The chamber with its exact budget, if it takes just that many moves and teaches the lesson."""
        free = replace(chamber, jars=moves, chisels=moves)
        plan = None if is_won(chamber) else AequorSearch(free, self._meter.for_one(nodes)).run(moves)
        if plan is None or len(plan) != moves:
            return None
        chamber = with_budget(chamber, plan)
        return chamber if self._teaches(chamber, plan, nodes) else None

    def _teaches(self, chamber: Chamber, plan: tuple[Move, ...], nodes: int) -> bool:
        if self._lesson is Lesson.ANY:
            return True
        # The hints should show the plain way, and the canonical solution may as well pour on a wall.
        low = {column for basin in floors(chamber.stone) for column in basin}
        plain = not chamber.chisels and all(column in low for _, column in plan)
        if self._lesson is Lesson.JARS:
            return plain and _jars_apart(chamber) == chamber.jars
        if self._lesson is Lesson.SPILLS:
            return plain and _jars_apart(chamber) > chamber.jars and _overflows(chamber, plan)
        own, other = (Cuts.WALLS, Cuts.FLOORS) if self._lesson is Lesson.WALLS else (Cuts.FLOORS, Cuts.WALLS)
        plans = (AequorSearch(chamber, self._meter.for_one(nodes), cuts=cuts).run() for cuts in (own, other))
        return next(plans) == plan and next(plans) is None


def _jars_apart(chamber: Chamber) -> int:
    """The jars that it would take if none could serve two basins."""
    jars = 0
    for basin in floors(chamber.stone):
        for column, row in chamber.seeds:
            if column in basin:
                lacking = sum(max(0, row + (each == column) - chamber.tops[each]) for each in basin)
                jars += -(-lacking // JAR)
    return jars


def _overflows(chamber: Chamber, plan: tuple[Move, ...]) -> bool:
    """Whether a measure poured into one basin comes to rest in another."""
    for made, move in enumerate(plan):
        basin = next((basin for basin in floors(chamber.stone) if move.column in basin), None)
        rests = [fall.rest for fall in falls(play(chamber, plan[:made]), move)] if move.tool is ToolKind.JAR else []
        if basin and any(rest.row >= 0 and rest.column not in basin for rest in rests):
            return True
    return False
