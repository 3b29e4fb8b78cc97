"""What a generated board must pass: it is dirty enough, needs its whole tank, and needs each of its pieces."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ...core.rinse.assembly import PieceRemoval
from ...core.rinse.edits import with_cells
from ...core.rinse.level import GRIMY, TILE, TILES, RinseLevel
from ...core.rinse.problems import sealed_grime
from ...core.rinse.rules import grime, play, start
from ..search.budget import Meter, OutOfBudget
from .search import RinseSearch

Plan = tuple[int, ...]

# The positions that a search may store at first, and how many boards must prove too large for that to double.
# A few large searches would otherwise take most of the time.
_LIMITS, _SMALL_LIMITS = (3000, 8), (750, 4)


class BoardChecks:
    """The searches of one proposal."""

    def __init__(self, meter: Meter, *, small: bool) -> None:
        """With `small`, they mostly stop a pour short of the plan."""
        self.meter, self._too_large = meter, 0
        self._first_nodes, self._doubling = _SMALL_LIMITS if small else _LIMITS
        self._plans: dict[RinseLevel, Plan | None] = {}

    @property
    def _nodes(self) -> int:
        return min(self._first_nodes << self._too_large // self._doubling, self.meter.budget.nodes)

    @contextmanager
    def unless_too_large(self) -> Iterator[None]:
        """End the block if a search runs out of positions, unless it had the whole budget."""
        try:
            yield
        except OutOfBudget:
            if self._nodes == self.meter.budget.nodes:
                raise
            self._too_large += 1

    def shortest(self, level: RinseLevel, nodes: int = 0) -> Plan | None:
        if level not in self._plans:
            self._plans[level] = RinseSearch(start(level), self.meter.for_one(nodes or self._nodes)).run()
        return self._plans[level]

    def shorter(self, level: RinseLevel) -> Plan | None:
        """A plan that leaves some of the tank."""
        return self.shortest(replace(level, tank=level.tank - 1))

    def depends(self, level: RinseLevel, plan: Plan, removals: Sequence[PieceRemoval]) -> bool:
        """Whether without any one piece the plan, which takes the whole tank, would fail or not be a shortest one."""
        others = (_lacking(level, lack) for lack in removals)
        return all(self.shorter(other) is not None for other in others if washes(other, plan))


def washes(level: RinseLevel, plan: Plan) -> bool:
    return not grime(play(start(level), plan))


def well_soiled(level: RinseLevel, pours: int, setbacks: int) -> bool:
    cells = "".join(level.rows)
    return enough(sum(map(cells.count, GRIMY)), sum(map(cells.count, TILES)), pours, setbacks)


def enough(dirty: int, tiles: int, pours: int, setbacks: int) -> bool:
    """Whether over two tiles for each pour are dirty, or fewer after setbacks, or else half of them."""
    return dirty > (2 * pours, 3 * pours // 2, pours, 0)[min(setbacks, 3)] or 2 * dirty >= tiles


def _lacking(level: RinseLevel, lack: PieceRemoval) -> RinseLevel:
    """The level without one piece. Grime that this buries is wiped off, or the piece would always seem to matter."""
    other = with_cells(level, ((cell, lack.instead) for cell in lack.cells))
    return with_cells(other, ((cell, TILE) for cell in sealed_grime(other.rows)))
