import random

import pytest
from boards import SORT, deal

from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.game.editing import Severity
from pourwright.core.runtime.rng import Rng
from pourwright.core.sort.blockers.base import Draft
from pourwright.core.sort.blockers.registry import QUOTAS
from pourwright.solver.sort.generate.placing import random_placement, with_blockers, without_blockers


@pytest.mark.parametrize("quota", QUOTAS)
def test_a_placed_blocker_is_valid_counted_named_and_can_be_taken_off(quota):
    for seed in range(10):
        bare = deal(random.Random(seed), 6)
        placement = random_placement(quota, Draft(bare, [], 15, Rng(seed)))
        level = with_blockers(bare, [placement])
        assert all(problem.severity is Severity.WARNING for problem in SORT.rules.problems(level, DEFAULT_PALETTE))
        assert {key: n for key, n in SORT.scoring.tier_like(level, 0).items() if key in QUOTAS and n} == {quota: 1}
        assert SORT.wording.features(level)
        assert without_blockers(level) == (bare, [placement])
