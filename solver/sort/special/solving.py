"""The verdict on a position with special tubes or custom rules."""

from ....core.game.verdict import Status, Verdict
from ....core.runtime.errors import RulesFailed
from ....core.sort import rules
from ....core.sort.blockers.feasibility import sizes, why_never_sorted
from ....core.sort.blockers.registry import blockers_on, plain_level
from ....core.sort.level import SortLevel
from ...search.budget import Meter
from ..standard import solving as standard
from ..standard.stacks import encode
from .profile_checks import audit
from .search import Search


def is_relaxable(level: SortLevel) -> bool:
    """Whether every win is also one under the standard rules, a unit at a time. If so, the border table applies."""
    return not (level.own_win or sizes(level))


def _plays_as_standard(level: SortLevel) -> bool:
    changing = (blocker.changes_play(level, tube) for tube in level.tubes for blocker in blockers_on(tube))
    return not (level.profile or any(changing))


def solve(level: SortLevel, meter: Meter) -> Verdict:
    """Raises OutOfBudget or RulesFailed."""
    if not level.own_win and (why := why_never_sorted(level)):
        return Verdict(Status.UNSOLVABLE, why)
    if _plays_as_standard(level):
        return standard.solve(plain_level(level), meter)
    audit(level, meter)
    allowed = rules.boosters_left(level)
    relaxed = standard.fewest_boosters(*encode(level), allowed, meter) if is_relaxable(level) else (0,)
    for extra in range(relaxed[0], allowed + 1) if relaxed else ():
        meter.spend(0)
        meter.check()
        search = Search(level, extra, meter)
        plan, reason = search.best(meter)
        if plan is not None:
            if level.profile and rules.boosters_for(level, plan) < extra:
                name = level.profile.name
                raise RulesFailed(f'under the profile "{name}", the win needs an extra tube that no move uses')
            return standard.solvable(plan, extra, search.lower_bound, reason)
    return standard.unsolvable(f"no order of moves {'wins' if level.own_win else 'sorts the tubes'}", allowed)
