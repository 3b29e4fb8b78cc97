"""Sort's solver, as the shell sees it. Kernels are imported on first use, on the thread that uses them."""

from functools import cache

from ...core.sort.level import SortLevel
from ...core.verdict import Verdict
from ..budget import Meter
from ..strategy import Strategy


@cache
def _warm_up() -> None:
    from . import solving

    solving.warm_up()


class SortStrategy(Strategy[SortLevel]):
    def warm_up(self) -> None:
        _warm_up()

    def search(self, position: SortLevel, meter: Meter) -> Verdict:
        from . import solving

        return solving.solve(position, meter)
