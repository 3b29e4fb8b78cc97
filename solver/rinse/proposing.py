"""Boards for the generator to try. Each has a shortest plan of the length asked for, and no useless piece."""

from dataclasses import replace

from ...core.curve.model import Slot
from ...core.rinse import silhouettes
from ...core.rinse.edits import with_cells
from ...core.rinse.generate import Assembly, PieceRemoval, lay_out, with_grime, with_mud
from ...core.rinse.level import MAX_SIDE, TILE, RinseLevel
from ...core.rinse.problems import sealed_grime
from ...core.rinse.rules import grime, play, start
from ...core.rinse.scoring import is_silhouette, pour_range
from ...core.runtime.rng import Rng
from ..generate.proposals import SearchProgress
from ..search.budget import Meter, OutOfBudget, Sampling
from .search import RinseSearch
from .solving import failures

_TRIES = 250  # boards laid out for one proposal
_FIRST_NODES = 3000  # doubling as boards fail. A few large searches would otherwise take most of the time
_USUAL_SCORES = (7, 25, 38, 52, 62, 69, 77, 81, 84, 86, 88, 89)  # by pours, roughly


class RinseProposer:
    def __init__(self, slot: Slot, rng: Rng, meter: Meter) -> None:
        self._slot, self._settings, self._rng, self._meter = slot, slot.tier.settings, rng, meter

    def propose(self, progress: SearchProgress[RinseLevel]) -> RinseLevel | None:
        """Always a fresh board: one grime more or less can make a level trivial or unsolvable."""
        last = progress.puzzle.tank - self._settings["slack"] if progress.puzzle else 0
        pours = progress.next_length(pour_range(self._slot), _USUAL_SCORES, self._slot.aim, last, self._rng)
        for tried in range(_TRIES):
            self._meter.check()
            assembly = self._layout(pours, tried)
            planned = pours + tried % 2 if pours > 3 else pours  # a long plan often has a pour to spare
            level = assembly and with_grime(replace(assembly.level, tank=planned), self._rng, self._meter.check)
            nodes = min(_FIRST_NODES << tried // 12, self._meter.budget.nodes)
            try:
                if assembly and level and self._passes(replace(level, tank=pours), assembly.removals, nodes):
                    return replace(level, tank=pours + self._settings["slack"])
            except OutOfBudget:
                if nodes == self._meter.budget.nodes:
                    raise
        return None

    def _layout(self, pours: int, tried: int) -> Assembly | None:
        slot, width, height = self._slot, self._settings["width"], self._settings["height"]
        if not is_silhouette(slot):
            room = pours + tried // 10 if self._settings["shrink"] else MAX_SIDE
            return lay_out(min(width, 4 + room), min(height, 5 + room), self._settings, self._rng)
        names = silhouettes.fitting(width, height)
        if not names:
            return None
        hands = min(slot.tier.levels, len(names))  # dealt out like cards, so that neighbours get different things
        name = self._rng.pick(names[slot.place % hands :: hands])
        return with_mud(Assembly(silhouettes.board_of(name, width, height)), self._settings["mud"], self._rng)

    def _passes(self, level: RinseLevel, removals: tuple[PieceRemoval, ...], nodes: int) -> bool:
        """Whether it needs its whole tank, and would play differently without any one of its pieces."""
        plan = self._shortest(level, nodes)
        if plan is None or len(plan) != level.tank:
            return False
        # Low targets could not be hit if order always had to matter, since that is worth points.
        ordered = len(plan) > 1 and not self._slot.targeted
        if ordered and not any(failures(start(level), plan, Sampling(), self._meter)):
            return False
        others = (_lacking(level, lack) for lack in removals)
        still_washed = [other for other in others if not grime(play(start(other), plan))]
        return all(self._shortest(replace(other, tank=len(plan) - 1), nodes) is not None for other in still_washed)

    def _shortest(self, level: RinseLevel, nodes: int) -> tuple[int, ...] | None:
        return RinseSearch(start(level), self._meter.for_one(nodes)).run()


def _lacking(level: RinseLevel, lack: PieceRemoval) -> RinseLevel:
    """The level without one piece. Grime that this buries is wiped off, or the piece would always seem to matter."""
    other = with_cells(level, ((cell, lack.instead) for cell in lack.cells))
    return with_cells(other, ((cell, TILE) for cell in sealed_grime(other.rows)))
