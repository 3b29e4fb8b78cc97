"""The registry of solvers."""

from typing import Any

from .aequor.strategy import AequorStrategy
from .rinse.strategy import RinseStrategy
from .sort.strategy import SortStrategy
from .strategy import Strategy

STRATEGIES: dict[str, Strategy[Any, Any]] = {
    "sort": SortStrategy(),
    "rinse": RinseStrategy(),
    "aequor": AequorStrategy(),
}
