"""The registry of solvers."""

from operator import call
from typing import Any

from ..core.game.interface import AnyGame
from ..core.runtime.lazy_registry import LazyRegistry
from .strategy import Strategy

STRATEGIES = LazyRegistry[Strategy[Any, Any]](
    {
        "sort": "pourwright.solver.sort.strategy:SortStrategy",
        "rinse": "pourwright.solver.rinse.strategy:RinseStrategy",
        "aequor": "pourwright.solver.aequor.strategy:AequorStrategy",
    },
    call,
)


def strategy_of(game: AnyGame) -> Strategy[Any, Any]:
    return STRATEGIES[game.key].under(game)
