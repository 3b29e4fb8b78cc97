"""Boards for a target score, made so that few need a search and fewer still a rating.

A board's grime is made for a plan, which therefore wins. That plan is a shortest one if a search with a pour less finds
none, and such a search is several times smaller than the full one. Before even that, a forecast of the score drops
the boards that are unlikely to come near. It only chooses among boards: the one proposed is solved and rated in full.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from ...core.rinse.assembly import Assembly
from ...core.rinse.edits import with_cells
from ...core.rinse.generate import PLANS, Soiler
from ...core.rinse.level import GRIMY, TILES, RinseLevel, cell_at, cells_of
from ...core.rinse.rules import start
from ...core.runtime.rng import Rng
from ..generate.proposals import SearchProgress
from ..search.budget import Sampling
from .board_checks import BoardChecks, Plan, enough, washes, well_soiled
from .solving import failures

_ROUNDS = 2  # of grime for one board
_MOST_THINNED = 0.2  # of a board's grime
_ORDERS = Sampling(playouts=3)  # a dozen
_LEAST_LEEWAY = 5  # points
_FEW_ORDERS = {1: (0,), 2: (0, 0.5)}  # by pours: the shares of a plan's orders that can fail
_MANY_ORDERS = tuple(share / 12 for share in range(11))


class Recipe(NamedTuple):
    """A board that passed, and how it was made."""

    level: RinseLevel  # with no spare pours
    plan: Plan
    assembly: Assembly
    setbacks: int  # after which its layout was chosen
    forecast: float = 0


class Aimer:
    """Makes one proposal's boards. A `leeway` is how many more points than usual a forecast may be off."""

    def __init__(self, target: float, progress: SearchProgress[RinseLevel], checks: BoardChecks, rng: Rng) -> None:
        recipes: dict[RinseLevel, Recipe] = progress.notes or {}
        self._target, self._gap, self._checks, self._rng = target, progress.gap, checks, rng
        self.best = best = recipes.get(progress.puzzle) if progress.puzzle else None
        self._error = target - progress.gap - best.forecast if best else 0  # large under a pack's own weights
        # The same pours on the same layout mostly get the same score again.
        self._rated = {(each.assembly.level, *sorted(each.plan)) for each in recipes.values()}

    def fresh(self, assembly: Assembly, pours: int, setbacks: int, leeway: float) -> Recipe | None:
        blank = Recipe(assembly.level, (), assembly, setbacks)
        return self._soiled(blank, pours, self._target - self._error / 2, leeway)

    def reworked(self, pours: int, boldness: float, leeway: float) -> Recipe | None:
        """The best board with less grime, or its layout with new grime for nearly the same plan."""
        best, wanted = self.best, self._target - self._error
        if best and self._gap < 0 and pours >= len(best.plan) and self._rng.below(2):
            level = _thinned(best.level, boldness * _MOST_THINNED, self._rng)
            found = washes(level, best.plan) and self._promising(best._replace(level=level), wanted, leeway)
            return self._needing_pieces(found) if found and self._checks.shorter(level) is None else None
        return best and self._soiled(best, pours, wanted, leeway)

    def _soiled(self, like: Recipe, pours: int, wanted: float, leeway: float) -> Recipe | None:
        """If a shorter plan washes the board, that plan gets more pours and the board more grime."""
        rng, soiler = self._rng, Soiler(replace(like.assembly.level, tank=pours), self._checks.meter.check)
        plans = (_varied(like.plan, pours, soiler.columns, rng) for _ in range(PLANS))
        for _ in range(_ROUNDS):
            route = soiler.best_route(plans)
            if route and like.plan and (like.assembly.level, *sorted(route.plan)) in self._rated:
                return None
            if not (route and enough(len(route.tiles), len(soiler.tiles), pours, like.setbacks)):
                return None
            made = like._replace(level=soiler.soil(route, rng, retry=False), plan=route.plan)
            if not (found := self._promising(made, wanted, leeway)):
                return None
            if (shorter := self._checks.shorter(found.level)) is None:
                return self._needing_pieces(found)
            plans = [(*shorter, *soiler.random_plan(rng)[len(shorter) :]) for _ in range(2)]
        return None

    def _promising(self, made: Recipe, wanted: float, leeway: float) -> Recipe | None:
        """With its forecast, if it is dirty enough and that is about as near as a plan of its length can come."""
        pours = len(made.plan)
        if not well_soiled(made.level, pours, made.setbacks):
            return None
        forecast = _forecast(pours, fmean(failures(start(made.level), made.plan, _ORDERS, self._checks.meter)))
        shares = _FEW_ORDERS.get(pours, _MANY_ORDERS)
        nearest = min((_forecast(pours, share) for share in shares), key=lambda each: abs(each - wanted))
        near = abs(forecast - nearest) <= _LEAST_LEEWAY + leeway
        return made._replace(forecast=forecast) if near else None

    def _needing_pieces(self, found: Recipe) -> Recipe | None:
        """It is the canonical plan that must depend on them. The plan at hand is tried first, to save its search."""
        checks, level, removals = self._checks, found.level, found.assembly.removals
        if not removals:
            return found
        plan = checks.depends(level, found.plan, removals) and checks.shortest(level, checks.meter.budget.nodes)
        return found if plan and checks.depends(level, plan, removals) else None


def _forecast(pours: int, failing_orders: float) -> float:
    """The score under the usual weights, roughly. Random and greedy players fail more where order matters more."""
    return 45 * math.tanh(pours / 7) + 10 + 38 * failing_orders


def _varied(plan: Plan, pours: int, columns: Sequence[int], rng: Rng) -> Plan:
    """With pours taken out or put in, to that length. If it has that length, half the time one is replaced."""
    kept, varied = min(pours, len(plan) - (len(plan) == pours and rng.below(2))), list(plan)
    while len(varied) > kept:
        del varied[rng.below(len(varied))]
    while len(varied) < pours:
        varied.insert(rng.below(len(varied) + 1), rng.pick(columns))
    return tuple(varied)


def _thinned(level: RinseLevel, share: float, rng: Rng) -> RinseLevel:
    """Without that share of the grime on its tiles."""
    grime = Counter({tile: int(cell_at(level.rows, *tile)) for tile in cells_of(level.rows, GRIMY)})
    rng.shuffle(units := list(grime.elements()))
    grime.subtract(units[: math.ceil(share * len(units))])
    return with_cells(level, ((tile, TILES[amount]) for tile, amount in grime.items()))
