"""Edits of a Rinse level that need the solver: the editor's tasks, and the small changes that tuning tries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...core.game.editing import Spot
from ...core.game.verdict import Status, Verdict
from ...core.rinse.edits import cleaned, with_cells
from ...core.rinse.generate import with_grime
from ...core.rinse.level import AIR, GRIMY, MUD, TILE, TILES, RinseLevel, cells_of
from ...core.rinse.problems import faults, sealed_grime
from ...core.rinse.rules import grime_on, start
from ...core.rinse.tools import MOST_POURS
from ...core.runtime.errors import Refusal
from ...core.runtime.rng import Rng
from ...core.runtime.words import count
from ..search.budget import Meter, OutOfBudget
from ..strategy import Task
from ..tuning.edits import Change, Costs, Edit, Edits
from .search import RinseSearch
from .solving import solve

_TANK_STEP = 3  # added to the tank or taken from it in one edit
_TIGHT = 2  # spare pours, up to which the tank follows the shortest plan
_POINTS_PER_GRIME, _POINTS_PER_POUR = 2.0, -6.0
_SOIL = str.maketrans(TILE, GRIMY[0])
_SOILINGS, _NODES = 12, 20_000  # tries at scattering grime, and positions to solve each


class RinseEdits(Edits[RinseLevel]):
    """The grime on a tile, a lump of mud, or the tank. Tiles stay, since they may be a picture."""

    costs = Costs(2.5, 1 / 200, 1 / 100)

    def around(self, puzzle: RinseLevel, verdict: Verdict, *, repairing: bool) -> Sequence[Edit]:
        pours = len(verdict.plan) if verdict.shortest and puzzle.tank - len(verdict.plan) <= _TIGHT else None
        return [*_tanks(puzzle, verdict), *_wipes(puzzle, verdict), *_cells(puzzle, pours, repairing)]

    def warnings(self, before: RinseLevel, after: RinseLevel, was: Verdict, now: Verdict) -> list[str]:
        lost = sum(row.count(MUD) for row in before.rows) - sum(row.count(MUD) for row in after.rows)
        return [f"it loses {count(lost, 'lump')} of mud"] if lost else []


def _tanks(level: RinseLevel, verdict: Verdict) -> Iterator[Edit]:
    if not verdict.solvable:
        yield Edit("tank", -100, partial(_enlarge_tank, level))
        return
    least = len(verdict.plan)
    for tank in dict.fromkeys((least, *range(level.tank - _TANK_STEP, level.tank + _TANK_STEP + 1))):
        if least <= tank <= MOST_POURS and tank != level.tank:
            yield Edit(("tank", tank), _POINTS_PER_POUR * (tank - level.tank), partial(_with_tank, level, tank))


def _with_tank(level: RinseLevel, tank: int, _meter: Meter) -> Change:
    return Change(replace(level, tank=tank), f"change the tank from {level.tank} to {count(tank, 'pour')}")


def _enlarge_tank(level: RinseLevel, meter: Meter) -> Change:
    """To the length of the shortest plan. If no tank would do, the level stays as it is."""
    verdict = solve(start(replace(level, tank=MOST_POURS)), meter)
    if verdict.status is Status.UNKNOWN:
        raise OutOfBudget(verdict.reason)
    return _with_tank(level, max(level.tank, len(verdict.plan)), meter)


def _wipes(level: RinseLevel, verdict: Verdict) -> Iterator[Edit]:
    """Clean every cell that the water can't reach at once, or a repair would take an edit for each cell."""
    spots = tuple(sealed_grime(level.rows) or (spot for problem in verdict.problems for spot in problem.spots))
    if len(spots) > 1:
        cleaned = with_cells(level, ((spot, _cleaned(level, spot)) for spot in spots))
        change = Change(cleaned, f"clean the {len(spots):,} cells that the water does not reach", spots)
        yield Edit("wipe", -100, lambda _: change)


def _cleaned(level: RinseLevel, spot: Spot) -> str:
    return AIR if level.rows[spot.row][spot.column] == MUD else TILE


def _cells(level: RinseLevel, pours: int | None, repairing: bool) -> Iterator[Edit]:
    sealed = set(sealed_grime([row.translate(_SOIL) for row in level.rows]))
    for spot in cells_of(level.rows, TILES + MUD):
        if (cell := level.rows[spot.row][spot.column]) == MUD:
            yield Edit(spot, -3 * _POINTS_PER_GRIME, partial(_paint, level, spot, AIR, pours))
            continue
        grime = TILES.index(cell)
        for new in (*range(grime), *range(grime + 1, 0 if repairing or spot in sealed else len(TILES))):
            yield Edit((spot, new), _POINTS_PER_GRIME * (new - grime), partial(_paint, level, spot, TILES[new], pours))


def _paint(level: RinseLevel, spot: Spot, cell: str, pours: int | None, meter: Meter) -> Change:
    """With `pours`, the length of the shortest plan, the tank keeps as many spare ones as it had."""
    old, where = level.rows[spot.row][spot.column], f"at column {spot.column + 1}, row {spot.row + 1}"
    if cell in GRIMY:
        words = f"put {cell} grime {where}" if old == TILE else f"change {old} grime to {cell} {where}"
    else:
        words = f"remove the mud {where}" if old == MUD else f"wipe the grime {where}"
    painted = with_cells(level, [(spot, cell)])
    if pours is not None:
        plan = RinseSearch(start(replace(painted, tank=max(pours + 1, level.tank))), meter).run()
        if plan and len(plan) != pours:
            painted = replace(painted, tank=level.tank + len(plan) - pours)
            words += f", with a tank of {painted.tank} to match"
    return Change(painted, words, (spot,))


def _check_rows(level: RinseLevel) -> None:
    for fault, _ in faults(level.rows):
        raise Refusal(fault)


def _fit_tank(level: RinseLevel, _rng: Rng, meter: Meter) -> RinseLevel:
    _check_rows(level)
    verdict = solve(start(replace(level, tank=MOST_POURS)), meter)
    if not verdict.shortest:
        raise Refusal(verdict.reason)
    return replace(level, tank=len(verdict.plan))


def _add_grime(level: RinseLevel, rng: Rng, meter: Meter) -> RinseLevel:
    """The first try that needs the whole tank, or else the one that needs most of it."""
    _check_rows(level)
    if not 1 <= level.tank <= MOST_POURS:
        raise Refusal(f"the tank must hold from 1 to {MOST_POURS} pours")
    clean, best, most = cleaned(level), None, 0
    for _ in range(_SOILINGS):
        dirty = with_grime(clean, rng, meter.check)
        if dirty and dirty != cleaned(dirty) and (needed := _pours_needed(dirty, meter)) > most:
            best, most = dirty, needed
        if most == level.tank:
            break
    if best is None:
        cause = "cleared the mud and had room for more" if grime_on(clean.rows) else "ran past a tile"
        raise Refusal(f"no plan of {count(level.tank, 'pour')} that was tried {cause}")
    return best


def _pours_needed(level: RinseLevel, meter: Meter) -> int:
    """A level that takes long to solve is assumed to need its whole tank."""
    try:
        return len(RinseSearch(start(level), meter.for_one(_NODES)).run() or ())
    except OutOfBudget:
        return level.tank


TASKS = (
    Task("fit-tank", "Fit the tank to the shortest plan", "Fit tank", "gauge", "K", _fit_tank),
    Task("soil", "Scatter fresh grime that the tank can wash", "Scatter", "blur", "G", _add_grime),
)
