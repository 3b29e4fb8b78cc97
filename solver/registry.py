"""The registry of solvers."""

from typing import Any

from ..core.game.interface import AnyGame
from .aequor.strategy import AequorStrategy
from .rinse.strategy import RinseStrategy
from .sort.strategy import SortStrategy
from .strategy import Strategy

STRATEGIES: dict[str, Strategy[Any, Any]] = {
    "sort": SortStrategy(),
    "rinse": RinseStrategy(),
    "aequor": AequorStrategy(),
}


def strategy_of(game: AnyGame) -> Strategy[Any, Any]:
    return STRATEGIES[game.key].under(game)
