"""A quick random level, with no aim but to be winnable."""

import time
from collections.abc import Mapping
from typing import Any

from ...core.game.interface import AnyGame
from ...core.runtime.rng import Rng
from ..analysis import solve
from ..search.budget import Budget, Watcher

_EACH = Budget(nodes=100_000, ms=200, weight=3)
_PATIENCE = 1.5  # seconds


def shuffle_winnable(game: AnyGame, like: Any, knobs: Mapping[str, Any], seed: int, watch: Watcher) -> Any:
    """The first shuffle that wins with no booster; when patience runs out, the best one seen."""
    rng, deadline = Rng(seed), time.monotonic() + _PATIENCE
    best, best_worth = None, (False, -float("inf"))
    while True:
        puzzle = game.editing.shuffle(like, knobs, rng)
        verdict = solve(game, puzzle, _EACH, watch)
        if (worth := (verdict.solvable, -verdict.boosters)) > best_worth:
            best, best_worth = puzzle, worth
        if best_worth == (True, 0) or time.monotonic() > deadline:
            return best
